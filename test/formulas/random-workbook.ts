/** A workbook with random rows and formulas, in two spellings: over labels, as the translator takes them, and over cells. */
import fc from 'fast-check';

const maybe = <T>(...values: T[]) => fc.option(fc.constantFrom(...values), { freq: 5 });

const WORDS = ['ab', 'AB', 'Ab cd', ' two  words ', 'banana', 'mcDONALD-smith', 'Öl', 'x1', 'b'];
const DAYS = [
  '2024-02-29',
  '2024-01-31',
  '2025-02-28',
  '2025-12-31',
  '2026-01-01',
  '2026-03-01',
  '2026-03-31',
];
const MORE_DAYS = [
  ...DAYS,
  '2023-01-01',
  '2026-05-30',
  '2026-06-06',
  '2026-08-15',
  '2026-09-30',
  '2027-01-03',
];
const TIMES = ['00:00:00', '06:20:00', '08:00:00', '09:10:30', '14:20:00', '16:00:00', '22:45:00'];

/** For each table, its columns in order, each with its field and its values. */
export const TABLES = {
  job: {
    qty: ['integer', maybe(0, 1, 2, 3, 7, -1, -12, 40)],
    price: ['decimal', maybe('0.00', '0.50', '-0.50', '1.25', '2.50', '-7.75', '100.00', '1234.50')],
    hours: ['integer', maybe(0, 1, 2, 5, 8)],
    share: ["{ type: decimal, unit: '%' }", maybe('0.00', '12.50', '25.00', '100.00', '-50.00')],
    name: ['text', maybe(...WORDS)],
    word: ['text', maybe(...WORDS)],
    status: ['{ type: choice, values: { open: {}, paid: { label: Paid in full } } }', maybe('open', 'paid')],
    done: ['boolean', maybe(true, false)],
    begun: ['date', maybe(...MORE_DAYS)],
    due: ['date', maybe(...MORE_DAYS)],
    opens: ['time', maybe(...TIMES)],
    closes: ['time', maybe(...TIMES)],
    digits: ['text', maybe('A007', 'A12', 'B-3', 'Cx', 'D')],
    rate: ['{ type: ref, to: rate }', maybe('r0', 'r1', 'r2', 'r3', 'r4')],
  },
  rate: {
    code: ['text', ['r0', 'r1', 'r2', 'r3', 'r4']],
    bound: ['integer', [0, 2, 5, 40, 100]],
    fee: ['decimal', ['1.50', '0.00', null, '-4.25', '80.00']],
    title: ['text', ['ab', 'Banana', 'x1', 'Top', 'B']],
    holiday: ['date', ['2026-01-01', '2026-03-31', '2026-03-31', '2026-06-06', '2024-02-29']],
  },
};

/** Columns that are formulas themselves, so that errors and `""` reach the next formula. */
export const EARLIER = {
  ratio: ['{ type: decimal, scale: 12 }', 'Price / Qty'],
  doubled: ['decimal', 'IF(Qty = "", "", Qty * 2)'],
  charge: ['decimal', 'Rate.Fee'],
  remark: ['text', 'IF(Qty > 1, Name & "", "")'],
  found: ['text', 'IFERROR(Rate.Bound, "Not found")'],
};

export function makeRows(seed: number, count: number) {
  const columns = Object.entries(TABLES.job).map(([name, [, values]]) => [name, values]);
  const jobs = fc.sample(fc.record(Object.fromEntries(columns)), { seed, numRuns: count });
  // The last row is as a person finds it who has just added one.
  jobs.push(Object.fromEntries(columns.map(([name]) => [name, null])));
  return {
    job: jobs.map((row, index) => ({ ...row, id: `j${String(index).padStart(3, '0')}` })),
    rate: TABLES.rate.code[1].map((id, index) => ({
      ...Object.fromEntries(Object.entries(TABLES.rate).map(([name, [, values]]) => [name, values[index]])),
      id,
    })),
  };
}

const each = (names: string, args: string) => names.split(' ').map((name) => `${name}(${args})`);
const compare = (...kinds: string[]) =>
  kinds.flatMap((kind) => ['=', '<>', '<', '<=', '>', '>='].map((sign) => `(<${kind}> ${sign} <${kind}>)`));

/**
 * For each kind, its plain values and then its forms, in which `<kind>` is a formula of that kind. A `plain` number has
 * no quotient in it, whose last digits depend on how numbers are held. Where LibreOffice and Excel differ, the
 * translation follows Excel, and that case is not drawn: a yes or no in a total, the rank of a blank, the week around New Year.
 */
const GRAMMAR = {
  whole: [
    ['Qty', 'Hours', '0', '1', '2', '3', '-1'],
    [
      '(<whole> + <whole>)',
      '(<whole> - 1)',
      'LEN(<text>)',
      'SIGN(<plain>)',
      'FIND("b", <text>)',
      'MONTH(<date>)',
    ],
  ],
  plain: [
    ['Qty', 'Price', 'Share', 'Rate.Fee', 'Charge', '2', '-0.5', '25%', '[Previous Job].Price'],
    [
      ...['+', '-', '*'].map((sign) => `(<plain> ${sign} <plain>)`),
      ...each('ROUND ROUNDUP ROUNDDOWN TRUNC', '<number>, 1'),
      ...each('ROUND ROUNDUP', '<number>, -1'),
      ...each('INT TRUNC', '<number>'),
      ...each('MIN MAX SUM PRODUCT MOD QUOTIENT', '<plain>, <plain>'),
      ...['-<plain>', 'ABS(<plain>)', '<plain>^2', '(Doubled * 1)', '(Found + 0)', '<whole>'],
    ],
  ],
  number: [
    ['Qty', 'Price', 'Ratio', 'Charge', 'Rate.Bound', '3', '0'],
    [
      ...['+', '-', '*'].map((sign) => `(<number> ${sign} <number>)`),
      ...[
        '(<number> / <plain>)',
        '(<plain> / 3 * 3)',
        '<plain>',
        '<number>%',
        'SQRT(<plain>)',
        '(1.5 ^ <whole>)',
      ],
      ...each('MIN MAX SUM AVERAGE IFERROR IFNA', '<number>, <number>'),
      ...each('SUM AVERAGE MIN MAX COUNT COUNTA COUNTBLANK', 'ARRAY(Qty, Price, Hours)'),
      ...[
        'SUM(Name, Qty, Doubled)',
        'COUNT(Name, Due, Doubled, Found)',
        'COUNTA(Remark, Word)',
        'N(Name) + N(Qty)',
      ],
      ...['COUNTIF(ARRAY(Qty, Price, Hours), ">1")', 'LARGE(ARRAY(Qty, Price, Hours), 2)'],
      ...[
        'CEILING(<plain>, 0.5)',
        'FLOOR(<plain>, 2)',
        'MROUND(ABS(<plain>), 5)',
        'CEILING(ABS(<plain>), Hours)',
      ],
      ...[
        'IF(<test>, <number>, <number>)',
        'IFS(<test>, <number>, <test>, 5)',
        'CHOOSE(<whole>, 10, <number>)',
      ],
      ...[
        'SWITCH(Status, "open", <number>, "Paid in full", 2, 0)',
        'SWITCH(Name, "aB", 1, "b", 2)',
        '(<test> * 2)',
      ],
      ...[
        'SEARCH("B", <text>)',
        'FIND("a", <text>, 2)',
        'VALUE(MID(Digits & "x", 2, 2))',
        '(RIGHT(Digits & "", 1) * 2)',
      ],
      ...each('YEAR MONTH DAY WEEKDAY ISOWEEKNUM', '<date>'),
      ...['WEEKDAY(<date>, 2)', 'WEEKDAY(<date>, 3)', 'WEEKDAY(<date>, 16)', 'WEEKNUM(<date>, 21)'],
      ...[
        'WEEKNUM(MIN(Due + 0, DATE(YEAR(Due), 12, 20)))',
        'WEEKNUM(MIN(Due + 0, DATE(YEAR(Due), 12, 20)), 2)',
      ],
      ...['(<date> - <date>)', 'DAYS(<date>, <date>)', 'NETWORKDAYS(<date>, <date>)'],
      ...['Y', 'M', 'D', 'YM', 'MD'].map((unit) => `DATEDIF(<date>, <date>, "${unit}")`),
      ...['', ', 1', ', 2', ', 3', ', 4'].map((basis) => `YEARFRAC(<date>, <date>${basis})`),
      'NETWORKDAYS(<date>, <date>, [All Rates].Holiday)',
      ...['(<span> * 24)', '(<span> * 24 * Price)', '(<span> * 1440)', '<span>', 'INT(<span> * 24 * 60)'],
      ...each('HOUR MINUTE SECOND', 'MOD(<span>, 1)'),
      ...[
        'PMT(Share / 12, 24, <plain>)',
        'PMT(0.01, Hours + 1, 500, <plain>, 1)',
        'FV(Share / 4, 8, <plain>, 100)',
      ],
      'PV(0.05, Hours, <plain>, 10, 1)',
      ...each('SUM AVERAGE MIN MAX COUNT COUNTA COUNTBLANK', '[All Jobs].Price'),
      ...each('SUM MAX COUNT', '[Jobs so far].Qty'),
      ...['SUM([Earlier Jobs].Price)', 'COUNTIF([Jobs so far].Name, Name)', 'COUNTA([All Jobs].Doubled)'],
      ...[
        'IF(Hours = "", 0, RANK(Hours, [All Jobs].Hours))',
        'IF(Price = "", 0, RANK(Price, [All Jobs].Price, 1))',
      ],
      ...[
        'LARGE([All Jobs].Price, Hours)',
        'SMALL([All Jobs].Qty, 3)',
        'LOOKUP(<whole> + 0, [All Rates].Bound, [All Rates].Bound)',
      ],
      ...each('SUMIF AVERAGEIF', '<pair>, [All Jobs].Price'),
      ...each('SUMIFS AVERAGEIFS MINIFS MAXIFS', '[All Jobs].Qty, <pair>, <pair>'),
      ...[
        'COUNTIF(<pair>)',
        'COUNTIFS([All Jobs].Hours, ">=0", <pair>)',
        'SUMPRODUCT([All Jobs].Qty, [All Jobs].Price)',
      ],
      'SUMPRODUCT(([All Jobs].Name = Word) * ([All Jobs].Qty < 3) * [All Jobs].Price)',
      'SUMPRODUCT(--([All Jobs].Due <= Due))',
    ],
  ],
  span: [
    ['(Closes - Opens)', '(Closes - Opens)', 'Opens', 'TIME(0, 20, 0)', '(Hours / 24)'],
    [
      ...['(<span> + <span>)', '(<span> - <span>)', 'MOD(<span>, 1)', 'MAX(<span>, 0)', 'ABS(<span>)'],
      ...[
        'IF(Closes < Opens, Closes + 1 - Opens, Closes - Opens)',
        'TIME(Hours, 90, 0)',
        'TIME(0, Hours, 0)',
      ],
      'CEILING(ABS(<span>), TIME(0, 15, 0))',
    ],
  ],
  pair: [
    [
      ...[
        '"AB"',
        '"<>ab"',
        '"a*"',
        '"*A*"',
        '"<>*b"',
        '"?b*"',
        '"*"',
        '"<>"',
        '""',
        'Word',
        '"*" & Word & "*"',
      ].map((criterion) => `[All Jobs].Name, ${criterion}`),
      ...['0', '">1"', '"<=0"', '"<>0"', '"=2"', '"<" & Hours + 0', 'Hours + 0'].map(
        (criterion) => `[All Jobs].Qty, ${criterion}`,
      ),
      ...['[All Jobs].Status, "paid in full"', '[All Jobs].Status, "<>Open"', '[All Jobs].Share, ">20%"'],
      ...['[All Jobs].Due, ">=" & DATE(2026, 1, 1)', '[All Jobs].Done, TRUE'],
    ],
    [],
  ],
  test: [
    [
      'Done',
      'TRUE',
      'Status = "OPEN"',
      'Done = FALSE',
      'Due = ""',
      'Remark = ""',
      'Doubled <> ""',
      'Due > 0',
    ].map((test) => (test.includes(' ') ? `(${test})` : test)),
    [
      ...compare('plain', 'date', 'span'),
      ...[
        '(<text> = <text>)',
        '(<text> <> <text>)',
        '(LEFT(Digits, 1) < "b")',
        '(Digits >= "B")',
        '(Opens < Closes)',
      ],
      ...[
        '(Ratio > 1)',
        '(Doubled > <plain> + 0)',
        '(Doubled > Price)',
        '(Price <= Doubled)',
        '(Doubled <= 2)',
        '(Doubled = 0)',
        '(Found > 3)',
        '(Due < 46000)',
      ],
      ...[
        'AND(<test> = TRUE, <number> + 0)',
        'OR(<test> = TRUE, <test> = FALSE)',
        'NOT(<test>)',
        'IF(<test>, <test> = TRUE)',
      ],
      ...each('ISERROR ISNA ISNUMBER', '<number> + 0'),
      ...each('ISBLANK ISNUMBER ISTEXT', 'Name'),
      ...each('ISBLANK ISNUMBER ISTEXT', 'Doubled'),
      ...each('ISNUMBER ISTEXT', 'Found'),
      ...[
        'ISBLANK(Qty)',
        'ISERROR(<text>)',
        'ISNUMBER(SEARCH("A", <text>))',
        'EXACT(<text>, <text>)',
        'ISODD(<plain> + 0)',
      ],
    ],
  ],
  text: [
    ['Name', 'Word', '(Status & "")', 'Remark', 'Rate.Title', '"Ab"', '"b"'],
    [
      ...[
        '(<text> & <text>)',
        '(<plain> & "|" & Due)',
        'CONCATENATE(<text>, "-", <whole>)',
        'CONCAT(Name, Price)',
      ],
      ...each('UPPER LOWER PROPER TRIM LEFT', '<text>'),
      ...each('LEFT RIGHT REPT', '<text>, <whole> + 0'),
      ...[
        'MID(<text>, <whole> + 0, 2)',
        'REPLACE(<text>, <whole> + 0, 1, "__")',
        'TEXTJOIN("/", TRUE, Name, <text>, Qty)',
      ],
      ...[
        'SUBSTITUTE(<text>, "a", <text>)',
        'SUBSTITUTE(<text>, "a", "", 2)',
        'LEFT(Name, FIND(" ", Name) - 1)',
      ],
      ...[
        'IF(<test>, <text>, <text>)',
        'IF(<test>, "", <text>)',
        'IFERROR(<text>, "none")',
        'IFNA(<text>, "")',
      ],
      ...['0', '0.00', '#,##0.0', '000', '0.0%', '$#,##0.00', '0.0;(0.0)'].map(
        (code) => `TEXT(<plain> + 0, "${code}")`,
      ),
      ...['yyyy-mm', 'dd/mm/yy', 'mmm d, yyyy', 'dddd', 'ddd mmmm'].map((code) => `TEXT(<date>, "${code}")`),
      ...['hh:mm', 'h:mm:ss AM/PM', '[h]:mm'].map((code) => `TEXT(ABS(<span>), "${code}")`),
      ...[
        'LOOKUP(<whole> + 0, [All Rates].Bound, [All Rates].Title)',
        'XLOOKUP(Name & "", [All Rates].Title, [All Rates].Code)',
      ],
    ],
  ],
  date: [
    ['Begun', 'Due', 'Due', 'DATE(2026, 3, 1)', 'Rate.Holiday'],
    [
      ...[
        '(<date> + <whole>)',
        '(<date> - 30)',
        'DATE(YEAR(<date>), <whole> + 0, <whole> + 0)',
        'EOMONTH(<date>, 0)',
      ],
      ...each('EDATE EOMONTH WORKDAY', '<date>, <whole> + 0'),
      ...[
        'WORKDAY(<date>, <whole> + 0, [All Rates].Holiday)',
        'MAX(Begun, Due, DATE(2025, 1, 1))',
        'MIN([All Jobs].Due)',
      ],
      ...['IF(<test>, <date>, <date>)', 'IFERROR(<date>, DATE(2020, 1, 1))'],
    ],
  ],
};

function randomFormula(
  kind: string,
  depth: number,
  choose: (count: number) => number,
  form?: string,
): string {
  const [plain, forms] = GRAMMAR[kind];
  const options = depth > 0 && forms.length > 0 && choose(4) > 0 ? forms : plain;
  return (form ?? options[choose(options.length)]).replace(/<([a-z]+)>/g, (_, inner) =>
    randomFormula(inner, depth - 1, choose),
  );
}

/** Every form so many times, with random formulas in its holes. */
export function makeFormulas(seed: number, rounds: number): string[] {
  const numbers = fc.sample(fc.noBias(fc.nat(99_999)), { seed, numRuns: 99_991 });
  let used = 0;
  const choose = (count: number) => numbers[used++ % numbers.length] % count;
  const formulas = Array.from({ length: rounds }, (_, round) =>
    Object.entries(GRAMMAR).flatMap(([kind, [, forms]]) =>
      forms.map((form) => randomFormula(kind, 1 + (round % 3), choose, form)),
    ),
  );
  return [...new Set(formulas.flat())];
}

export const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

const JOB_COLUMNS = [...Object.keys(TABLES.job), ...Object.keys(EARLIER)];
const RATE_COLUMNS = Object.keys(TABLES.rate);

/** The formula as it stands in a row of the sheet of jobs, whose first row is blank. */
export function overCells(formula: string, row: number, lastRow: number): string {
  const job = (label: string) => letterOf(JOB_COLUMNS.indexOf(label.toLowerCase()));
  const rate = (label: string) => RATE_COLUMNS.indexOf(label.toLowerCase());
  const rates = (label: string) => `Rates!${letterOf(rate(label))}1:${letterOf(rate(label))}5`;
  const rowsOf = { 'All Jobs': [2, lastRow], 'Jobs so far': [2, row], 'Earlier Jobs': [1, row - 1] };
  return formula
    .replace(/ARRAY\((\w+), \w+, (\w+)\)/g, '$1:$2')
    .replace(/XLOOKUP\(([^,]+), ([^,]+), ([^)]+)\)/g, 'INDEX($3, MATCH($1, $2, 0))')
    .replace(/"[^"]*"|\[([\w ]+)\]\.(\w+)|Rate\.(\w+)|\b[A-Z][a-z]+\b/g, (found, list, column, linked) => {
      if (linked) return `VLOOKUP(${job('rate')}${row}&"", Rates!A1:E5, ${rate(linked) + 1}, FALSE)`;
      if (list === 'All Rates') return rates(column);
      if (list === 'Previous Job') return `${job(column)}${row - 1}`;
      if (list) return rowsOf[list].map((end) => job(column) + end).join(':');
      return found.startsWith('"') ? found : job(found) + row;
    })
    .replace(/\b(IFS|IFNA|SWITCH|CONCAT|TEXTJOIN|MINIFS|MAXIFS|DAYS|ISOWEEKNUM)\(/g, '_xlfn.$1(');
}
