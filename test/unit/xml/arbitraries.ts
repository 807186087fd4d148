import * as fc from 'fast-check';

const qualifiedName = fc.constantFrom('a', 'b', 'größe', 'p:a', 'q:b', 'script', 'title', 'x-1.y', '__proto__', '名');
const whitespace = fc.constantFrom('', ' ', '\n', '\r\n\t');
const attribute = fc.tuple(
  fc.constantFrom('a', 'b', 'p:c', 'xml:lang', 'xmlnsx'),
  whitespace,
  fc.constantFrom('""', '"/>"', `'"'`, '"&amp;{{x}}"'),
);
const declaration = fc.constantFrom(
  ...['', '', ' xmlns="urn:d"', ' xmlns=""', ' xmlns:p="urn:other"', " xmlns:q='urn:p'", ' xmlns="urn:&#100;&amp;"'],
);
const nonElementContent = fc.constantFrom(
  ...['text', ' > ', '&lt;c/&gt;', '😀\u2028', '\u013c', '{%', '%}'],
  ...['<!-- <c> -->', '<!---->', '<![CDATA[<c>]] ]]>', '<?pi <c/> ?>'],
);
const { element } = fc.letrec<{ element: string }>((tie) => ({
  element: fc
    .tuple(
      qualifiedName,
      declaration,
      fc.uniqueArray(attribute, { selector: ([name]) => name }),
      whitespace,
      fc.array(fc.oneof({ maxDepth: 3 }, nonElementContent, tie('element')), { maxLength: 4 }),
    )
    .map(([tagName, xmlns, attributes, space, content]) => {
      const assignments = attributes.map(([name, padding, value]) => ` ${name}${padding}=${padding}${value}`);
      const start = `<${tagName}${xmlns}${assignments.join('')}${space}`;
      return content.length > 0 ? `${start}>${content.join('')}</${tagName}${space}>` : `${start}/>`;
    }),
}));
const prolog = fc.constantFrom(
  '',
  '<?xml version="1.0"?>\n',
  '<!DOCTYPE r SYSTEM "a>b">',
  `<!-- <!DOCTYPE --><!DOCTYPE r [<!ENTITY e "<i/>'"><!-- " -->]>`,
);

export const wellFormedText = fc
  .tuple(prolog, element)
  .map(([head, body]) => `${head}<r xmlns:p="urn:p" xmlns:q="urn:q">${body}</r>`);

const fragment = fc.constantFrom(
  ...['', '<', '>', '</', '"', '=', '/', '&', '\0', '<!', '<!--', '<?', '<![CDATA[', '<%', '{{'],
  ...['\n<<<<<<< HEAD\n', '<!DOCTYPE ['],
);
const mutation = fc.tuple(fc.nat(), fc.oneof(fc.nat(3), fc.nat()), fragment);

/** Well-formed text in which up to three ranges are replaced by fragments of markup. */
export const mutatedText = fc
  .tuple(wellFormedText, fc.array(mutation, { minLength: 1, maxLength: 3 }))
  .map(([text, mutations]) =>
    mutations.reduce((edited, [position, length, insertion]) => {
      const offset = position % (edited.length + 1);
      return edited.slice(0, offset) + insertion + edited.slice(offset + length);
    }, text),
  );
