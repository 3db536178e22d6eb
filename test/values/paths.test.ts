import Big from 'big.js';
import Papa from 'papaparse';
import { describe, expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { typedEntry } from '../../src/client/fields/read-entry.ts';
import { pastedEntry } from '../../src/client/screens/table/clipboard/cell-text.ts';
import { parseFieldValue } from '../../src/core/fields/field-types.ts';
import { inferOne } from '../sheets/infer.ts';
import { load, startApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { importing } from '../import-export/support.ts';

const TIMEZONE = 'Europe/Berlin';
const NUMBER = { type: 'decimal' };
const EUROS = { type: 'decimal', currency: 'EUR' };
const PERCENT = { type: 'decimal', unit: '%' };
const KILOS = { type: 'decimal', unit: 'kg' };
const [DATE, DATETIME, TIME, BOOLEAN] = ['date', 'datetime', 'time', 'boolean'].map((type) => ({ type }));
const COLOURS = { type: 'choice', values: ['red', 'dark blue'], multiple: true };

/** Texts that say by themselves what they are, so that `init` finds their field too. */
const PLAIN = [
  [NUMBER, '1,200.50', '1200.50'],
  [NUMBER, '1.200,50', '1200.50'],
  [NUMBER, '1\u202f200,5', '1200.50'],
  [NUMBER, "1'200.5", '1200.50'],
  [NUMBER, '12,5', '12.50'],
  [NUMBER, '(3.50)', '-3.50'],
  [NUMBER, '−３.５', '-3.50'],
  [NUMBER, '1.25E+01', '12.50'],
  [NUMBER, '\u00a07.5\u200b', '7.50'],
  [{ type: 'integer' }, '12,345,678', 12345678],
  [EUROS, '€40', '40.00'],
  [EUROS, '40,- €', '40.00'],
  [EUROS, 'EUR 40', '40.00'],
  [PERCENT, '15%', '15.00'],
  [PERCENT, '7,5 %', '7.50'],
  [KILOS, '3.5 kg', '3.50'],
  [DATE, '2024-01-05', '2024-01-05'],
  [DATE, '25/03/2024', '2024-03-25'],
  [DATE, '3/25/24', '2024-03-25'],
  [DATE, '03.04.2024', '2024-04-03'],
  [DATE, 'Monday, March 25th, 2024', '2024-03-25'],
  [DATE, '25. März 2024', '2024-03-25'],
  [DATE, '2024年3月25日', '2024-03-25'],
  [DATE, '2024-03-25 00:00:00', '2024-03-25'],
  [DATETIME, '25/03/2024 14:30', '2024-03-25T13:30:00.000Z'],
  [DATETIME, 'Jan 5 2024 10 pm', '2024-01-05T21:00:00.000Z'],
  [DATETIME, '2024-07-01T08:30:00-04:00', '2024-07-01T12:30:00.000Z'],
  [TIME, '2:30 pm', '14:30:00'],
  [BOOLEAN, 'Oui', true],
  [BOOLEAN, 'unchecked', false],
];

/** Texts that need their field in order to be read. */
const IN_A_FIELD = [
  [NUMBER, '15%', '0.15'],
  [NUMBER, '$30', '30.00'],
  [NUMBER, '3.33333333333333', '3.33'],
  [{ type: 'integer', label: 'Done (%)' }, '15%', 15],
  [PERCENT, '0.15', '0.15'],
  [KILOS, '3.5kg', '3.50'],
  [{ type: 'decimal', unit: 'pcs' }, '12 pcs', '12.00'],
  [{ type: 'decimal', currency: 'CAD' }, '$5', '5.00'],
  [DATE, '20240325', '2024-03-25'],
  [DATE, '8.12.85', '1985-12-08'],
  [DATE, 'Jan 5 10', '2010-01-05'],
  [DATETIME, '5-Jan-10', '2010-01-04T23:00:00.000Z'],
  [COLOURS, 'Dark\u00a0Blue | RED ', ['red', 'dark blue']],
];

const REFUSED = [
  [NUMBER, 'ask', /must be a number|muss eine Zahl/],
  [EUROS, '£40', /in EUR/],
  [EUROS, '40 CHF', /in EUR/],
  [EUROS, '15%', /in EUR/],
  [{ type: 'decimal', currency: 'CAD' }, 'US$5', /in CAD/],
  [{ type: 'decimal', label: 'Price (€)' }, '£40', /in €/],
  [PERCENT, '$15', /in %/],
  [KILOS, '40 lb', /in kg/],
  [KILOS, '40g', /in kg/],
  [{ type: 'integer' }, '100%', /100 (or|oder) 1\b/],
  [{ type: 'decimal', label: 'Discount %' }, '15%', /15 (or|oder) 0[.,]15/],
  [DATE, '20024-01-01', /must be a date|muss ein Datum/],
  [DATE, '30/02/2024', /must be a date|muss ein Datum/],
  [DATETIME, 'Jan 5 10', /a year or a time|ein Jahr oder eine Uhrzeit/],
  [DATETIME, 'Jan 5 1030', /a year or a time|ein Jahr oder eine Uhrzeit/],
  [DATETIME, '0001-01-01 00:00:00', /years 1 to 9999|Jahre 1 bis 9999/],
  [DATETIME, '9999-12-31T23:59:59-14:00', /years 1 to 9999|Jahre 1 bis 9999/],
  [TIME, '25:00', /must be a time|muss eine Uhrzeit/],
  [BOOLEAN, 'maybe', /yes or no|ja oder nein/],
];

const READ = [...PLAIN, ...IN_A_FIELD];
const CASES = [...READ, ...REFUSED];
const nameOf = (index: number) => `f${index}`;
const rowOf = (cases) => Object.fromEntries(cases.map(([, text], index) => [nameOf(index), text]));

/** `read` has a field for each case, and `kept` has text fields unless it is `converted`. */
function sourceOf(locale: string, converted = false) {
  const fields = (specOf) => Object.fromEntries(CASES.map(([spec], index) => [nameOf(index), specOf(spec)]));
  const entities = {
    read: { fields: fields((spec) => spec) },
    kept: { fields: fields((spec) => (converted ? spec : 'text')) },
  };
  const app = { name: 'Test', locale, timezone: TIMEZONE };
  return stringify({ format: 1, app, entities }, { aliasDuplicateObjects: false });
}

/** Each answer is a value, or the message that refuses its text. */
function expectAnswers(answers: unknown[]) {
  const expected = CASES.map(([, text, answer]) => [
    text,
    answer instanceof RegExp ? expect.stringMatching(answer) : answer,
  ]);
  expect(answers.map((answer, index) => [CASES[index][1], answer])).toEqual(expected);
}

describe.each(['en-US', 'de-DE'])('in an app for %s, a text gives the same value or refusal', (locale) => {
  it.each([
    ['typed', typedEntry],
    ['pasted', pastedEntry],
  ])('when it is %s', (_, entryOf) => {
    const { fields } = load(sourceOf(locale)).entities.get('read');
    expectAnswers(
      CASES.map(([, text], index) => {
        const field = fields.get(nameOf(index));
        const entry = entryOf(field, text, { locale, timezone: TIMEZONE });
        return entry.fault ?? parseFieldValue(field, entry.value).value;
      }),
    );
  });

  onBothDatabases('on the server', (kind) => {
    it('when it is imported, and when its field is converted', async () => {
      const app = await startApp(kind, sourceOf(locale));
      onTestFinished(() => app.stop());
      const { refused } = await importing(app.admin, 'read', Papa.unparse([rowOf(CASES)]), { header_row: 1 });
      await importing(app.admin, 'read', Papa.unparse([rowOf(READ)]), { header_row: 1 });
      const [imported] = await app.admin.list('read');
      const refusalOf = (name) => refused.find(({ field }) => field === name)?.message;
      expectAnswers(CASES.map((_, index) => refusalOf(nameOf(index)) ?? imported[nameOf(index)]));

      await app.admin.create('kept', rowOf(CASES));
      const next = load(sourceOf(locale, true));
      const { findings } = await app.instance.changes.apply(next, { allowDataLoss: true });
      const [converted] = await app.admin.list('kept');
      const lossOf = (name) =>
        findings.find(({ kind, subject }) => kind === 'not_converted' && subject === `kept.${name}`)?.message;
      expectAnswers(CASES.map((_, index) => lossOf(nameOf(index)) ?? converted[nameOf(index)]));
    });
  });
});

it.each(PLAIN)('init finds %j in %j, and reads the same value', async (spec, text, value) => {
  const { table, rows } = await inferOne(Papa.unparse([{ Name: 'Ann', Value: text }]), {
    timezone: TIMEZONE,
  });
  expect(table.columns[1]).toMatchObject(spec);
  expect(spec.type === 'decimal' ? new Big(rows[0][1]).toFixed(2) : rows[0][1]).toEqual(value);
});
