import { describe, expect, test } from 'vitest';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import { parseFieldKey } from '../../../server/src/summary/value-fields.ts';
import { hashText } from '../../../server/src/summary/value-hash.ts';
import { MAX_DOCUMENT_FIELD_COUNT, MAX_VALUE_LENGTH } from '../../../server/src/summary/value-parameters.ts';
import { ValueReader } from '../../../server/src/summary/value-summary.ts';
import { getMaskType, getTextConstraintMask, isPlaceholder } from '../../../server/src/summary/value-types.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';

function createReader(text: string): ValueReader {
  return new ValueReader(new Summarizer().summarizeText(text).values);
}

function listValues(text: string): string[] {
  const reader = createReader(text);
  return reader.fields.flatMap((field) => {
    const { element, attribute } = parseFieldKey(field);
    return reader.getFieldTexts(field).map((value) => `${element}${attribute}=${value}`);
  });
}

test('groups decoded values by field, with their source spans and hashes', () => {
  const text = '<a x="1"><b y="é &amp; z">\n  one\n</b><b y="2"> two</b><c/></a>';
  expect(listValues(text)).toEqual(['a@x=1', 'b@y=é & z', 'b@y=2', 'b=one', 'b= two', 'c=']);
  const reader = createReader(text);
  const { start, end } = reader.getSpan(1);
  expect(text.slice(start, end)).toBe('é &amp; z');
  expect(reader.getHash(1)).toBe(hashText('é & z'));
  expect(reader.getHash(3)).toBe(hashText('one'));
});

test('keeps no text of long values, prose, entities, templates and CDATA', () => {
  const long = 'x'.repeat(MAX_VALUE_LENGTH + 1);
  const text = `<a x="${long}" y="&e;" z="{{ v }}"><b>${'word '.repeat(20)}</b><c><![CDATA[v]]></c></a>`;
  expect(listValues(text)).toEqual([]);
  expect(createReader(text).valueCount).toBe(5);
});

test('a scan and a tree walk give the same summary, whatever was summarized before', () => {
  const text = '<a id="1">text <b>bold</b><c k="v"><d>1</d></c><b>x</b> tail</a>';
  const summarizer = new Summarizer();
  summarizer.summarizeText('<a><c k="other"><d>2</d></c></a>');
  expect(summarizer.summarizeDocument(parseDocument(text)).values).toEqual(new Summarizer().summarizeText(text).values);
});

test('an edit to a value leaves the structural summary equal', () => {
  const summarizer = new Summarizer();
  expect(summarizer.summarizeText('<a x="1">b</a>').summary).toEqual(
    summarizer.summarizeText('<a x="two">c</a>').summary,
  );
});

test('bounds the number of fields of one document', () => {
  const children = Array.from({ length: MAX_DOCUMENT_FIELD_COUNT + 10 }, (_, index) => `<e${index}>v</e${index}>`);
  expect(createReader(`<a>${children.join('')}</a>`).fields).toHaveLength(MAX_DOCUMENT_FIELD_COUNT);
});

describe('secrets', () => {
  test.each([
    '<db password="hunter2"/>',
    '<db accessToken="hunter2"/>',
    '<db API_KEY="hunter2"/>',
    '<db><client-secret>hunter2</client-secret></db>',
    '<credentials><user><value>hunter2</value></user></credentials>',
    '<secret value="hunter2"/>',
    '<add value="hunter2" key="Smtp.Password"/>',
    '<entry name="db.passwd">hunter2</entry>',
    '<property name="authToken"><value>hunter2</value></property>',
    '<property><name>db.password</name><final>true</final><value>hunter2</value></property>',
    '<property><value>hunter2</value><name>db.password</name></property>',
    '<dict><key>Password</key><string>hunter2</string></dict>',
    '<db url="postgres://admin:hunter2@localhost/db"/>',
    '<db>{"password": "hunter2"}</db>',
    '<db options="Server=a;Password=hunter2"/>',
  ])('%s is not kept', (text) => {
    expect(createReader(text).bytes.toString()).not.toContain('hunter2');
  });

  test('the values around a secret are kept', () => {
    const text =
      '<a><add key="password" value="s"/><add key="host" value="h"/><key>token</key><b>s</b><c>kept</c><tokenizer>t</tokenizer></a>';
    expect(listValues(text)).toEqual([
      'add@key=password',
      'add@key=host',
      'add@value=h',
      'key=token',
      'c=kept',
      'tokenizer=t',
    ]);
  });
});

test.each([
  ['-12', 'integer'],
  ['1.5e-3', 'decimal'],
  ['.5', 'decimal'],
  ['1.', 'decimal'],
  ['1t', 'string'],
  ['1,5', 'string'],
  ['1e', 'string'],
  ['-', 'string'],
  ['True', 'boolean'],
  ['2020-02-29T10:00:00Z', 'date'],
  ['2020-13-01', 'string'],
  ['https://example.org', 'url'],
  ['https:/example.org', 'string'],
])('the type of %s is %s', (value, type) => {
  expect(getMaskType(getTextConstraintMask(value))).toBe(type);
});

test('recognizes placeholders', () => {
  expect(
    ['${x}', 'a-$(x)', '{x}', '@X@', '%X%', '@string/x', '__X__'].filter((value) => !isPlaceholder(value)),
  ).toEqual([]);
  expect(['5%', 'a@example.org', 'a_b'].filter(isPlaceholder)).toEqual([]);
});
