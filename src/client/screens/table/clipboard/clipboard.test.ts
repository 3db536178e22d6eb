import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipboardText, pastedEntry, pastedReader } from './cell-text.ts';
import { readTsv, writeTsv } from './tsv.ts';

const BERLIN = { locale: 'de-DE', timezone: 'Europe/Berlin' };
const NEW_YORK = { locale: 'en-US', timezone: 'America/New_York' };
const field = (type, more = {}) => ({ name: 'x', label: 'X', required: false, type, ...more });
const awkward = fc.string({ unit: fc.constantFrom('a', ' ', '"', '\t', '\n', "'", '=', '-', '@') });

test('any block of text survives the clipboard', () => {
  const block = fc.array(fc.array(awkward, { minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(block, (rows) => void expect(readTsv(writeTsv(rows))).toEqual(rows)),
    { seed: 5 },
  );
});

test.each([
  [
    'a\tb\r\nc\td\r\n',
    [
      ['a', 'b'],
      ['c', 'd'],
    ],
  ],
  ['"one\r\ntwo"\t"say ""hi"""', [['one\ntwo', 'say "hi"']]],
  [
    '5" nail\t"Big" box\n"open\tb',
    [
      ['5" nail', '"Big" box'],
      ['"open', 'b'],
    ],
  ],
  ['a\t\n\n\tb', [['a', ''], [''], ['', 'b']]],
])('%j is read as spreadsheets mean it', (text, rows) => expect(readTsv(text)).toEqual(rows));

test('text never leaves as a formula, and comes back as it was', () => {
  const check = (value) => {
    const copied = clipboardText(field('text'), { value }, BERLIN);
    expect(copied).not.toMatch(/^\s*[=+\-@]|^\t/);
    expect(pastedEntry(field('longtext'), copied, BERLIN)).toEqual({ value });
    expect(pastedEntry(field('text'), copied, BERLIN)).toEqual({ value: value.trim() });
  };
  fc.assert(
    fc.property(
      awkward.filter((text) => text.trim() !== ''),
      check,
    ),
    { seed: 5 },
  );
});

test.each([
  [field('decimal', { currency: 'EUR' }), '1.234,50 EUR', BERLIN, '1234.50'],
  [field('decimal', { currency: 'USD' }), '($1,234.50)', NEW_YORK, '-1234.50'],
  [field('decimal', { unit: 'kg' }), '100 kg', NEW_YORK, '100'],
  [field('integer'), '1,200.00', NEW_YORK, '1200.00'],
  [field('date'), '3/1/2026 0:00', NEW_YORK, '2026-03-01'],
  [field('date'), '3.1.2026', BERLIN, '2026-01-03'],
  [field('datetime'), '7/1/2026 9:30:00 PM', NEW_YORK, '2026-07-02T01:30:00.000Z'],
  [field('boolean'), 'FALSE', NEW_YORK, false],
  [field('choice', { values: [{ value: 'on_hold', label: 'On hold' }] }), 'on_hold', BERLIN, 'on_hold'],
])('%#: a value is read in the locale of the app', (spec, text, region, value) => {
  expect(pastedEntry(spec, text, region)).toEqual({ value });
});

test.each([
  [field('decimal'), '1.5.1', 'X must be a number, such as 1234.'],
  [field('boolean'), 'maybe', 'X must be yes or no.'],
  [field('choice', { values: [{ value: 'a', label: 'A' }] }), 'A, B', 'X has no option “A, B”.'],
  [field('choice', { multiple: true, values: [{ value: 'a', label: 'A' }] }), 'A; B', 'X has no option “B”.'],
  [
    field('choice', { values: ['a', 'b'].map((value) => ({ value, label: 'Same' })) }),
    'same',
    'X has several options called “same”.',
  ],
])('%#: text that is no value is kept, with the reason', (spec, typed, fault) => {
  expect(pastedEntry(spec, typed, NEW_YORK)).toEqual({ value: null, typed, fault });
});

test.each([
  [field('date'), ['03/04/2026', '25/03/2026'], ['2026-04-03', '2026-03-25']],
  [field('date'), ['03/04/2026', '03/25/2026', '25/03/2026'], [null, '2026-03-25', '2026-03-25']],
  [field('decimal'), ['1.250', '0,5'], ['1250', '0.5']],
  [field('decimal'), ['$5', '€6', '7'], [null, null, '7']],
  [field('date'), ['5-Jan'], [null]],
])('%#: a pasted column is read as a whole', (spec, column, values) => {
  expect(column.map(pastedReader(spec, column, NEW_YORK)).map(({ value }) => value)).toEqual(values);
});
