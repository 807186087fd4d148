import { expect, test } from 'vitest';
import { decodeText } from '../../../server/src/indexing/decoding.ts';
import { encodeEditedText } from '../../../server/src/indexing/encoding.ts';

const declareEncoding = (label: string) => `<?xml version="1.0" encoding="${label}"?>`;
const encodeLatin1 = (text: string) => Buffer.from(text, 'latin1');
const encodeUtf16 = (text: string) => Buffer.from(text, 'utf16le');

test.each([
  [`${declareEncoding('UTF-8')}<html><meta charset="iso-8859-1"/>ö</html>`, 'utf8'],
  [`${declareEncoding('ISO-8859-1')}<html><meta charset="utf-8"/>ö</html>`, 'latin1'],
  ['<?xml version="1.0"?><meta charset="iso-8859-1">ö</meta>', 'utf8'],
  ['<meta charset="iso-8859-1">ö</meta>', 'utf8'],
  [`<?xml version="1.0"${' '.repeat(200)}encoding="ISO-8859-1"?><a>ö</a>`, 'latin1'],
] as const)('%s is decoded as %s', (text, encoding) => {
  expect(decodeText(Buffer.from(text, encoding))).toBe(text);
});

test.each<[string, (body: string) => Buffer]>([
  ['UTF-8', (body) => Buffer.from(`${body}😀\r\n`)],
  ['UTF-8 with a byte order mark', (body) => Buffer.from(`\uFEFF${body}ö`)],
  ['UTF-16LE', (body) => encodeUtf16(`\uFEFF${body}😀`)],
  ['UTF-16BE', (body) => encodeUtf16(`\uFEFF${body}😀`).swap16()],
  ['UTF-16LE without a byte order mark', (body) => encodeUtf16(declareEncoding('UTF-16') + body)],
  ['ISO-8859-1', (body) => encodeLatin1(`${declareEncoding('ISO-8859-1')}${body}\xf6\x81\x92`)],
  ['KOI8-R', (body) => encodeLatin1(`${declareEncoding('KOI8-R')}${body}\xc1\xc2`)],
  ['Shift_JIS', (body) => encodeLatin1(`${declareEncoding('Shift_JIS')}${body}\x83\x5c\x93\xfa`)],
])('an edit of a file in %s changes no other byte', (_, encodeFile) => {
  const bytes = encodeFile('<titel/>');
  const editedBytes = encodeEditedText(decodeText(bytes).replace('titel', 'title'), bytes);
  expect(Buffer.from(editedBytes)).toEqual(encodeFile('<title/>'));
});

test.each([
  ['ISO-8859-1', 'ö', '\xf6'],
  ['windows-1252', '€', '\x80'],
])('%s represents the new character %s', (label, character, expectedBytes) => {
  const text = declareEncoding(label);
  expect(Buffer.from(encodeEditedText(text + character, encodeLatin1(text)))).toEqual(
    encodeLatin1(text + expectedBytes),
  );
});

test.each([
  ['ISO-8859-1', '日'],
  ['ISO-8859-1', '€'],
  ['US-ASCII', 'ö'],
  ['IBM437', 'ö'],
])('%s does not represent the new character %s', (label, character) => {
  const text = declareEncoding(label);
  expect(() => encodeEditedText(text + character, encodeLatin1(text))).toThrow(`${label} cannot represent`);
});

test('a file with invalid bytes is not re-encoded', () => {
  const bytes = encodeLatin1('<a>größe</a>');
  expect(() => encodeEditedText(decodeText(bytes), bytes)).toThrow('decoded and encoded as UTF-8');
});
