import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FormulaFault, orFault } from '../../src/core/formulas/faults.ts';
import { randomExpression } from '../expressions/random-expression.ts';
import { makeRows, WORLD } from '../expressions/world.ts';
import { load } from '../support/app.ts';
import { sheetOf } from './sheet.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 14);
const RUNS = Number(process.env.NINEFOLD_TEST_RUNS ?? 300);

const choosers = fc
  .infiniteStream(fc.noBias(fc.nat()))
  .map((numbers) => (count) => numbers.next().value % count);

/** For each kind, its plain values and then the forms that make one. `<kind>` stands for a formula of that kind. */
const GRAMMAR = {
  number: [
    [
      'Count',
      'Price',
      'Rate',
      'Total',
      'Parent.Price',
      '0',
      '2',
      '-3',
      '15%',
      'COUNT(Parts)',
      'SUM(Parts.Cost)',
    ],
    [
      ...['+', '-', '*', '/'].map((sign) => `(<number> ${sign} <number>)`),
      ...['MIN', 'MAX', 'SUM', 'AVERAGE', 'MOD', 'IFERROR', 'CEILING'].map(
        (name) => `${name}(<number>; <number>)`,
      ),
      ...[
        '-<number>',
        '<number>^2',
        'ABS(<number>)',
        'INT(<number>)',
        'ROUND(<number>; 1)',
        'ROUNDUP(<number>; 2)',
      ],
      ...['IF(<test>; <number>; <number>)', 'IF(<test>; <number>)', 'SWITCH(Size; "S"; <number>; "M"; 2; 0)'],
      ...[
        '(<date> - <date>)',
        'WEEKDAY(<date>)',
        'YEAR(<date>)',
        'DATEDIF(<date>; <date>; "M")',
        'LEN(<text>)',
      ],
      ...[
        'SUMIF(Parts.Pieces; ">" & <number>; Parts.Cost)',
        'COUNTIF(Parts.Label; "a*")',
        'AVERAGE(Parts.Cost)',
      ],
      ...['COUNTIFS(Parts.Pieces; "<2"; Parts.Made; "<>")', 'SUMPRODUCT(Parts.Cost; Parts.Pieces)'],
      ...[
        'SQRT(<number>)',
        'SIGN(<number>)',
        'FIND(<text>; <text>)',
        'VALUE(<text>)',
        'HOUR(Opens + <number>)',
      ],
      ...['NETWORKDAYS(<date>; <date>; Parts.Made)', 'YEARFRAC(<date>; <date>; 1)', 'WEEKNUM(<date>)'],
      ...['LOOKUP(<number>; Parts.Cost; Parts.Pieces)', 'XLOOKUP(<text>; Parts.Label; Parts.Cost; <number>)'],
      ...['RANK(<number>; Parts.Cost)', 'LARGE(Parts.Cost; <number>)', 'COUNTIF(Parts.Label; "?b*")'],
      ...['MAX(FILTER(Parts.Cost; <test>))', 'AVERAGEIF(Children.Size; "L"; Children.Price)'],
    ],
  ],
  test: [
    [
      'Done',
      'Late',
      'TRUE',
      'Size = "M"',
      'Done = FALSE',
      'Owner = Me',
      'ISBLANK(Tags)',
      'CONTAINS(Tags; "Red")',
    ],
    [
      ...['=', '<>', '<', '>='].flatMap((sign) =>
        ['number', 'text', 'date'].map((kind) => `(<${kind}> ${sign} <${kind}>)`),
      ),
      ...['AND(<test>; <test>)', 'OR(<test>; <test>; <number>)', 'NOT(<test>)', 'ISBLANK(<text>)'],
      ...['ISERROR(<number>)', 'ISNUMBER(SEARCH("b"; <text>))', 'ISEVEN(<number>)'],
      ...['EXACT(<text>; <text>)', 'CONTAINS(<text>; <text>)', 'IF(<test>; <test>)'],
    ],
  ],
  text: [
    ['Name', 'Mail', 'Parent.Word', '"Ab"', '"o\'k ""x"""', '"10"'],
    [
      ...['(<text> & <text>)', '(<number> & <date>)', '(Size & <text>)', 'CONCAT(Parent; <test>)'],
      ...['UPPER(<text>)', 'LOWER(<text>)', 'IFS(<test>; <text>; <test>; <number>; TRUE; "z")'],
      ...[
        'MID(<text>; <number>; 2)',
        'TRIM(<text>)',
        'SUBSTITUTE(<text>; "a"; <text>)',
        'TEXT(<number>; "0.0")',
      ],
      ...['TEXT(<date>; "d mmm")', 'TEXTJOIN("-"; TRUE; <text>; <number>)', 'REPLACE(<text>; 2; 1; "x")'],
      ...['TEXTJOIN("-"; TRUE; Parts.Label)', 'IFBLANK(<text>; <text>)'],
    ],
  ],
  date: [
    ['Due', 'Seen', 'TODAY()', 'DATE(2026; 3; 29)', 'MAX(Parts.Made)'],
    [
      '(<date> + <number>)',
      '(<date> - 7)',
      'EDATE(<date>; <number>)',
      'EOMONTH(<date>; 0)',
      'MIN(<date>; <date>)',
      'WORKDAY(<date>; <number>)',
    ],
  ],
};

function randomFormula(kind, depth, choose) {
  const forms = GRAMMAR[kind][depth > 0 && choose(5) > 0 ? 1 : 0];
  return forms[choose(forms.length)].replace(/<(\w+)>/g, (_, inner) =>
    randomFormula(inner, depth - 1, choose),
  );
}

describe('in a world of every type', () => {
  const [app, rows] = [load(WORLD), makeRows(SEED, ['ann', 'bob'])];
  const sheets = ['en-GB', 'de-DE'].map((locale) => sheetOf(app, 'thing', rows, { locale }));

  it('any formula opens again in spreadsheet spelling, and means the same', async () => {
    const property = fc.asyncProperty(choosers, fc.boolean(), async (choose, emptyIsZero) => {
      const sheet = sheets[choose(2)];
      const formula = randomFormula(Object.keys(GRAMMAR)[choose(4)], 3, choose);
      const written = sheet.write(formula, undefined, emptyIsZero);
      const shown = sheet.show(written);
      expect(shown, `${formula}\n${written}`).not.toBeNull();
      const again = sheet.write(shown.text, undefined, shown.emptyIsZero);
      expect(await sheet.results(again), `${formula}\n${shown.text}`).toEqual(await sheet.results(written));
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  it('any expression that is shown as a formula means the same when that is written', async () => {
    let shownCount = 0;
    const property = fc.asyncProperty(choosers, async (choose) => {
      const sheet = sheets[choose(2)];
      const expression = randomExpression(['boolean', 'number', 'text', 'date'][choose(4)], 2, choose);
      const expected = await sheet.results(expression).catch(() => null);
      const shown = expected && sheet.show(expression);
      if (!shown) return;
      shownCount++;
      const again = sheet.write(shown.text, undefined, shown.emptyIsZero);
      expect(await sheet.results(again), `${expression}\n${shown.text}`).toEqual(expected);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
    expect(shownCount).toBeGreaterThan(RUNS / 5);
  });

  it('whatever is left of a formula gives a fault or an expression that checks', () => {
    const property = fc.property(choosers, (choose) => {
      const sheet = sheets[choose(2)];
      const whole = randomFormula('number', 2, choose).replace(/Price|Due|Name|Done/g, () =>
        randomFormula(Object.keys(GRAMMAR)[choose(4)], 0, choose),
      );
      const cut = choose(whole.length);
      const written = orFault(() => sheet.write(whole.slice(0, cut) + whole.slice(cut + choose(3))));
      if (!(written instanceof FormulaFault)) expect(() => sheet.check(written), written).not.toThrow();
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS * 3 });
  });
});
