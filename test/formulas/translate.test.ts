import { describe, expect, it } from 'vitest';
import { plainField, withItem } from '../../src/core/conditions/vocabulary.ts';
import { completionsAt, functionAt } from '../../src/core/formulas/complete.ts';
import { orFault } from '../../src/core/formulas/faults.ts';
import { FUNCTIONS } from '../../src/core/formulas/functions.ts';
import { linkedRecordsOf, readTotal, TOTAL_OPERATIONS, writeTotal } from '../../src/core/formulas/totals.ts';
import german from '../../src/locales/de/builder-formulas.json';
import english from '../../src/locales/en/builder-formulas.json';
import { definition, load } from '../support/app.ts';
import { sheetOf } from './sheet.ts';

const app = load(
  definition(`
entities:
  customer:
    fields:
      name: text
      post_code: text
  order:
    fields:
      name: { type: text, label: "Owner's [note]" }
      city: text
      customer: { type: ref, to: customer }
      qty: integer
      boxes: { type: integer, required: true }
      unit_price: { type: decimal, currency: EUR }
      discount: { type: decimal, unit: '%' }
      paid: boolean
      ordered: date
      due: date
      opens: time
      status: { type: choice, values: { new: {}, review: { label: In review } } }
      tags: { type: choice, values: [red, blue], multiple: true }
  line:
    fields:
      order: { type: ref, to: order, inverse: lines }
      kind: { type: choice, values: [travel, food] }
      note: text
      amount: decimal
`),
);

/** The first order is filled in, and the second is as empty as it can be. */
const rows = {
  customer: [{ id: 'c', name: 'Acme', post_code: 'N1' }],
  order: [
    {
      ...{ id: 'a', name: 'Rush', city: 'Berlin', customer: 'c', qty: 3, boxes: 2, unit_price: '2.50' },
      ...{ discount: '10.00', paid: true, ordered: '2026-01-31', due: '2026-03-01', opens: '09:00:00' },
      ...{ status: 'review', tags: ['red'] },
    },
    {
      ...Object.fromEntries([...app.entities.get('order').fields.keys()].map((name) => [name, null])),
      ...{ id: 'b', boxes: 1, tags: [] },
    },
  ],
  line: [
    { id: 'l1', order: 'a', kind: 'travel', note: 'Car park', amount: '100.00' },
    { id: 'l2', order: 'a', kind: 'food', note: null, amount: '20.00' },
    { id: 'l3', order: 'a', kind: 'travel', note: 'Train', amount: null },
  ],
};
const sheet = sheetOf(app, 'order', rows);
const functionNames = Object.fromEntries(
  Object.entries(german.functions).map(([key, { name }]) => [key, name]),
);
const inGerman = sheetOf(app, 'order', rows, { locale: 'de-DE', functionNames });

describe('a formula gives what a spreadsheet would', () => {
  it.each([
    ['=IF(Qty > 0, [Unit price] * Qty, 0)', 7.5, 0],
    ['unit PRICE * qty + Boxes', 9.5, 1],
    ['=[@[Unit price]] × {Qty}', 7.5, 0],
    ['=Qty < 5', true, true],
    ['=Qty = 0', false, true],
    ['=Qty <> 0', true, false],
    ['=Qty <> 3', false, true],
    ['=Qty = ""', false, true],
    ['=Boxes / Qty + 1', 1.666666666667, null],
    ['=iferror(Boxes / Qty, -1)', 0.666666666667, -1],
    ['=-2^2 + Qty^2 + 2^-1', 13.5, 4.5],
    ['=Qty * 15%', 0.45, 0],
    ['=[Unit price] * (1 - Discount)', 2.25, 0],
    ['=Discount > 5%', true, false],
    ['=Discount + Qty', 3.1, 0],
    ['=ROUND(-2.5, 0) + ROUND(1250, -2)', 1297, 1297],
    ['=ROUNDUP(-Qty / 7, 1) & "|" & ROUNDDOWN(Qty / 7, 2)', '-0.5|0.42', '0|0'],
    ['=MOD(-Qty, 5) + INT(-0.5) + ABS(-1) + CEILING(7, 5)', 12, 10],
    ['=MIN(Qty, 2) + MAX(Qty, -1)', 5, 1],
    ['=AVERAGE(Qty, Boxes)', 2.5, 1],
    ['=SUM(Qty, Boxes, Paid) + COUNT(Qty, Boxes)', 8, 2],
    ['=City = “BERLIN”', true, false],
    ['=EXACT(City, "BERLIN")', false, false],
    ['=City <> "berlin"', false, true],
    ['=Customer = "acme"', true, false],
    ['=Status = "in REVIEW"', true, false],
    ['=Status & ": " & Qty', 'In review: 3', ': '],
    ['=CONCAT(UPPER(City), LOWER("X""Y"), LEN(City))', 'BERLINx"y6', 'x"y0'],
    ['=Customer.[Post code] & Customer[Name]', 'N1Acme', null],
    ["=[Owner's '[note']]", 'Rush', null],
    ['=Paid = FALSE', false, true],
    ['=AND(Qty, OR(Paid, FALSE()), NOT(ISBLANK(Due)))', true, false],
    ['=IFS(Qty > 5, "many"; Qty > 0, "some"; TRUE, "none")', 'some', 'none'],
    ['=SWITCH(Status, "New", 1, "In review", 2, 0)', 2, 0],
    ['=IF(Paid, Qty, "n/a")', '3', 'n/a'],
    ['=IF(Paid, Qty, "")', 3, null],
    ['=CONTAINS(Tags, "Red")', true, false],
    ['=Ordered + 30', '2026-03-02', null],
    ['=Due - Ordered + DAYS(Due, Ordered)', 58, null],
    ['=TODAY() - Due', 14, null],
    ['=Due > "28/02/2026"', true, false],
    ['=EDATE(Ordered, 1)', '2026-02-28', null],
    ['=EOMONTH(Due, -1)', '2026-02-28', null],
    ['=DATE(YEAR(Due), MONTH(Due) + 10, DAY(Due) - 1)', '2026-12-31', null],
    ['=WEEKDAY(Due) * 10 + WEEKDAY(Due, 2)', 17, null],
    ['=DATEDIF(DATE(1990, 3, 2), Due, "y")', 35, null],
    ['=(TIME(17, 15, 0) - Opens) * 24', 8.25, null],
    ['=SUM(Lines.Amount)', 120, 0],
    ['=AVERAGE(Lines.Amount)', 60, null],
    ['=COUNT(Lines) * 10 + COUNT(Lines.Amount)', 32, 0],
    ['=SUMIF(Lines.Kind, "Travel", Lines.Amount)', 100, 0],
    ['=COUNTIF(Lines.Amount, "<50")', 1, 0],
    ['=COUNTIF(Lines.Note, "*PARK*") + COUNTIF(Lines.Note, "")', 2, 0],
    ['=SUMIF(Lines.Amount, ">" & AVERAGE(Lines.Amount))', 100, 0],
    ['=COUNTIFS(Lines.Kind, "<>Food", Lines.Note, "<>")', 2, 0],
    ['=SUM(Lines.Amount * Boxes) + MAX(FILTER(Lines.Amount, Lines.Kind = "Food"))', 260, 0],
    ['=COUNTIF(Lines.Note, "c?r*k")', 1, 0],
    ['=LARGE(Lines.Amount, 2) + SMALL(Lines.Amount, 2)', 120, null],
    ['=IF(Boxes / Qty > 1, "over", "fine")', 'fine', null],
    ['=IFERROR(Boxes / Qty & " each", "none")', '0.666666666667 each', 'none'],
    ['=ISERROR(Boxes / Qty)', false, true],
    ['=City & " " & Due & " " & [Unit price] & " " & Paid', 'Berlin 03/01/2026 2.5 TRUE', '   '],
    ['=TEXT(Due, "ddd d mmm yy") & TEXT(Discount, " 0.0%")', 'Sun 1 Mar 26 10.0%', ' 0.0%'],
    ['=IFERROR(LEFT(City, SEARCH("L", City) - 1), "?") & RIGHT(City, 2)', 'Berin', '?'],
    [
      '=PROPER(TRIM(" a  b")) & REPLACE(City, 2, 3, "-") & SUBSTITUTE("aXa", "a", Qty)',
      'A BB-in3X3',
      'A B-X',
    ],
    ['=NETWORKDAYS(Due, Ordered, DATE(2026, 2, 2))', -19, null],
    ['=WORKDAY(Ordered, Qty, [All Orders].Due)', '2026-02-04', null],
    ['=(TIME(17, 0, 0) - Opens) * 24 >= 8', true, false],
    ['=MOD(Opens - TIME(22, 40, 0), 1) * 24 * 3 > 30.99', true, false],
    ['=HOUR(Opens + Qty / 24)', 12, null],
    ['=LET(net, Qty * 2, net + net) + CHOOSE(Boxes, 10, 20)', 32, 10],
    ['=ROUND(PMT(5% / 12, 360, 100000 * Boxes), 2)', -1073.64, -536.82],
    ['=SQRT(Boxes * 8) + Qty ^ 4', 85, 2.828427124746],
    ['=SUM([Orders so far].Boxes) * 10 + [Previous Order].Boxes', 20, 32],
    ['=RANK(Boxes, [All Orders].Boxes) * 10 + RANK(Qty, [All Orders].Qty, 1)', 11, null],
    ['=LOOKUP(Qty * 10, [All Lines].Amount, [All Lines].Kind)', 'food', null],
    ['=XLOOKUP(City & "", [All Lines].Note, [All Lines].Amount, 7)', 7, 20],
    ['=TEXTJOIN(", ", TRUE, Lines.Kind)', 'Travel, Food, Travel', null],
  ])('%s', async (formula, filled, empty) => {
    const expression = sheet.write(formula);
    expect(await sheet.results(expression)).toEqual([filled, empty]);
    expect(sheet.show(expression), expression).toMatchObject({ emptyIsZero: true });
  });

  it('in German, with semicolons and a decimal comma', async () => {
    const expression = inGerman.write('=wenn(Qty > 2,5; RUNDEN(Qty * 1,19; 1); 0)');
    expect(await inGerman.results(expression)).toEqual([3.6, 0]);
    expect(inGerman.show(expression).text).toBe('=WENN(Qty > 2,5; RUNDEN(Qty * 1,19; 1); 0)');
    expect(inGerman.write('=TEXT(Due; "TT.MM.JJJJ") & TEXT(Boxes; "#.##0,00")')).toBe(
      "format(due, 'dd.MM.yyyy') + format(boxes, '#,##0.00')",
    );
    expect(inGerman.write('=IF(Paid, 1.5, 2)')).toBe('paid ? 1.5 : 2');
  });

  it('as the field that it goes into needs it', () => {
    const percent = { field: plainField('decimal', { unit: '%' }) };
    expect(sheet.write('=Boxes / 8', percent)).toBe('boxes / 8 * 100');
    expect(sheet.write('=15%', percent)).toBe('15');
    const status = { field: sheet.entity.fields.get('status') };
    expect(sheet.write('=IF(Paid, "In review", "New")', status)).toBe("paid ? 'review' : 'new'");
    expect(sheet.show("paid ? 'review' : 'new'", status).text).toBe('=IF(Paid, "In review", "New")');
    expect(sheet.write('=NOW()', { field: plainField('date') })).toBe('date(now)');
  });
});

describe('what is written, and how it opens again', () => {
  it.each([
    ['=IF(Qty > 0, [Unit price] * Boxes, 0)', 'qty > 0 ? coalesce(unit_price, 0) * boxes : 0'],
    ['=Status = "In review"', "status == 'review'"],
    ['=Boxes * (100% - Discount)', 'boxes * (100 - coalesce(discount, 0)) / 100'],
    ['=Due - Ordered', 'days_between(ordered, due)'],
    ['=Customer.Name & " #" & Boxes', "customer.name + ' #' + string(boxes)"],
    ['=SUMIF(Lines.Kind, "Travel", Lines.Amount)', "lines.filter(l, l.kind == 'travel').sum(l, l.amount)"],
    ['=COUNTIF(Lines.Amount, ">5")', 'lines.filter(l, l.amount > 5).size()'],
    ['=AVERAGE(Lines.Amount)', 'lines.sum(l, l.amount) / lines.filter(l, l.amount != null).size()'],
    ['=IFS(Paid, 1, Boxes > 2, 2, Boxes > 1, 3, TRUE, 4)', 'paid ? 1 : boxes > 2 ? 2 : boxes > 1 ? 3 : 4'],
    ['=WEEKDAY(Due)', 'weekday(due) % 7 + 1'],
    ['=UPPER(LEFT(City, 3))', 'city.left(3).upper()'],
    ['=TEXT(Due, "yyyy-mm")', "format(due, 'yyyy-mm')"],
    ['=EOMONTH(Due, 0)', "end_of(due, 'month')"],
    ['=NETWORKDAYS(Ordered, Due)', 'net_workdays(ordered, due)'],
    ['=(TIME(17, 0, 0) - Opens) * 24', "hours_between(opens, time('17:00'))"],
    ['=IF(Qty = 0, FALSE, Boxes / Qty > 1)', 'coalesce(qty, 0) == 0 ? false : boxes / qty > 1'],
    ['=Boxes / Qty > 1', 'coalesce(qty, 0) == 0 ? null : boxes / qty > 1'],
    ['=SUM([Orders so far].Qty)', 'rows_so_far.sum(r, r.qty)'],
    ['=RANK(Qty, [All Orders].Qty)', 'qty == null ? null : db.order.filter(o, o.qty > qty).size() + 1'],
    [
      '=LOOKUP(Boxes, [All Lines].Amount, [All Lines].Note)',
      'db.line.filter(l, l.amount <= boxes).sort_by(l, l.amount).last().note',
    ],
  ])('%s', (formula, expression) => {
    expect(sheet.write(formula)).toBe(expression);
    expect(sheet.show(expression).text).toBe(formula);
  });

  it('keeps the meaning of what a programmer wrote', () => {
    expect(sheet.show('qty * unit_price')).toEqual({ text: '=Qty * [Unit price]', emptyIsZero: false });
    expect(sheet.show("city == 'Berlin'").text).toBe('=EXACT(City, "Berlin")');
    expect(sheet.show('weekday(due)').text).toBe('=WEEKDAY(Due, 2)');
    expect(sheet.show('boxes % 2')).toBeNull();
    expect(sheet.show('boxes // per pallet')).toBeNull();
  });
});

describe('a fault names its cause', () => {
  const faultOf = (formula, { write } = sheet) => orFault(() => write(formula));

  it.each([
    ['=B2 * C2', 'cell'],
    ['=SUM($B$2:B10)', 'cell'],
    ['=VLOOKUP(A2, Sheet2!A:B', 'lookUp'],
    ['=NPV(1, 2)', 'unknownFunction'],
    ['=constructor(1)', 'unknownFunction'],
    ['=Banana', 'unknownName'],
    ['=Qty > 1 AND Paid', 'infix'],
    ['=Qty *', 'unfinished'],
    ['="abc', 'unclosedText'],
    ['=[Qty', 'unclosedName'],
    ['=IF(Qty)', 'arguments'],
    ['=ROUND(Qty, Boxes)', 'arguments'],
    ['=TEXT(Qty, "0.0E+00")', 'format'],
    ['=TEXT(Due, City)', 'arguments'],
    ['=LET(1, 2, 3)', 'arguments'],
    [`=LET(a, Qty, ${'a, a + a, '.repeat(99)} a)`, 'tooLong'],
    ['=SEARCH("a*b", City)', 'wildcard'],
    ['=Lines.Amount', 'needsTotal'],
    ['=COUNTIF(Qty, ">1")', 'needsList'],
    ['=COUNTIF(Lines.Note, "a~*b")', 'wildcard'],
    ['=City.Name', 'notLink'],
    ['=Status > "New"', 'choiceOrder'],
    ['=Due > 5', 'mismatch'],
    ['=Due * 2', 'wrongKind'],
    ['=Due + Ordered', 'wrongKind'],
    ['=Due > "soon"', 'notDate'],
    ['=MAX(Qty, 1,000)', 'thousands'],
    ['=Qty * 1,5', 'separators'],
    [`=${'('.repeat(100)}1`, 'tooLong'],
    [`=Qty${'^3'.repeat(12)}`, 'tooLong'],
  ])('%s', (formula, code) => expect(faultOf(formula).code).toBe(code));

  it('refuses a number that a German reader could take in two ways', () => {
    expect(faultOf('=Qty * 1.000', inGerman).code).toBe('thousands');
    expect(faultOf('=MAX(Qty, 1,5)', inGerman).code).toBe('separators');
  });

  it.each([
    ['=Unit prise * 2', '=[Unit price] * 2'],
    ['=Post code & City', '=Customer.[Post code] & City'],
    ['=Customer.Nmae', '=Customer.Name'],
    ['=ROUND(ABS(Qty', '=ROUND(ABS(Qty))'],
    ['=Qty)', '=Qty'],
    ['=RUOND(Qty)', '=ROUND(Qty)'],
    ['=(City) + 1', '=(City) & 1'],
    ['=Status = "In reveiw"', '=Status = "In review"'],
  ])('and mends %s', (formula, mended) => {
    const { start, end, text } = faultOf(formula).details.fix;
    expect(formula.slice(0, start) + text + formula.slice(end)).toBe(mended);
  });
});

describe('while typing', () => {
  const offered = (text) =>
    completionsAt(text, text.length, sheet.context).options.map((option) => option.text);

  it('completes labels, also through links, then functions and choices', () => {
    expect(offered('=2 * unit p')).toEqual(['[Unit price]']);
    expect(offered('=[pri')).toEqual(['[Unit price]']);
    expect(offered('=Customer.po')).toEqual(['[Post code]']);
    expect(offered('=SUM(Lines.a')[0]).toBe('Amount');
    expect(offered('=da').slice(0, 2)).toEqual(['DATE(', 'DATEDIF(']);
    expect(offered('=Status = "')).toEqual(['"New"', '"In review"']);
    expect(functionAt('=if(ABS(1) > (', 14, sheet.context)).toBe('IF');
  });

  it('tells a record’s own field from its item’s of the same label', () => {
    const vocabulary = withItem(sheet.context.vocabulary, 'db.order', 'o');
    const inside = sheetOf(app, 'order', rows, { vocabulary });
    const texts = completionsAt('=cit', 4, inside.context).options.map(({ text }) => text);
    expect(texts.map((text) => inside.write(text))).toEqual(['o.city', 'city']);
    expect(inside.show('city + o.city').text).toBe('=[This Order].City & City');
  });

  it('has words for every function', () => {
    for (const { functions } of [english, german])
      expect(Object.keys(functions).toSorted()).toEqual(Object.keys(FUNCTIONS).toSorted());
  });
});

describe('a total', () => {
  it.each(TOTAL_OPERATIONS)('is read as it was written: %s', (operation) => {
    const field = operation === 'count' ? undefined : 'amount';
    for (const where of ['', "it.kind == 'food' || it.amount > qty"]) {
      const total = { list: 'lines', operation, field, where };
      const formula = writeTotal(sheet.entity, total);
      expect(sheet.check(formula).type.kind).toBe('number');
      expect(readTotal(sheet.entity, formula)).toEqual(total);
    }
  });

  it('is not seen in another formula', () => {
    for (const formula of [
      'city.size()',
      'lines.sum(l, l.amount * 2)',
      'lines.sum(l, l.amount) / lines.size()',
    ])
      expect(readTotal(sheet.entity, formula)).toBeNull();
  });

  it('can run over a link that has no list yet', () => {
    expect(linkedRecordsOf(app.entities.get('customer'))).toMatchObject([{ name: 'orders', isNew: true }]);
  });
});
