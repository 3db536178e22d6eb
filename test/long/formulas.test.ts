import { beforeAll, describe, expect, it } from 'vitest';
import { lacksDate } from '../../src/core/formulas/failures.ts';
import { FormulaFault, orFault } from '../../src/core/formulas/faults.ts';
import { parseFormula } from '../../src/core/formulas/parse.ts';
import { tokensOf } from '../../src/core/formulas/tokens.ts';
import { translateFor } from '../../src/core/formulas/translate.ts';
import { printTree } from '../../src/core/formulas/tree.ts';
import { recomputed } from '../formulas/libreoffice.ts';
import { EARLIER, letterOf, makeFormulas, makeRows, overCells, TABLES } from '../formulas/random-workbook.ts';
import { sheetOf } from '../formulas/sheet.ts';
import { definition, load } from '../support/app.ts';
import { findProgram } from '../support/programs.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 15);
const ROUNDS = Math.ceil(Number(process.env.NINEFOLD_TEST_RUNS ?? 600) / 100);
const ROWS = 24;

const soffice = findProgram('soffice');
if (!soffice && process.env.NINEFOLD_TEST_NO_SKIP)
  throw new Error('LibreOffice (soffice) is not on the PATH.');
if (!soffice) console.warn('Skipping the comparison with LibreOffice, since soffice is not on the PATH.');

const rows = makeRows(SEED, ROWS - 1);
const OTHER_WEEKENDS = ['2', '7', '11', '16', '"0101001"'].flatMap((weekend) => [
  `NETWORKDAYS.INTL(Begun, Due, ${weekend}, [All Rates].Holiday)`,
  `WORKDAY.INTL(Due, Qty + 0, ${weekend}, [All Rates].Holiday)`,
  `WORKDAY.INTL(Due, -9, ${weekend})`,
]);
const formulas = [...makeFormulas(SEED, ROUNDS), ...OTHER_WEEKENDS];

/** The app, in which the earlier columns have these expressions. */
function sheetWith(expressions) {
  const fields = (columns) =>
    Object.entries(columns).map(([name, [field]]) => {
      const keys = field.startsWith('{') ? field.slice(1, -1) : `type: ${field}`;
      return `      ${name}: { ${keys}${expressions[name] ? `, formula: ${JSON.stringify(expressions[name])}` : ''} }`;
    });
  const lines = ['entities:', '  rate:', '    fields:', ...fields(TABLES.rate), '  job:', '    fields:'];
  return sheetOf(
    load(definition([...lines, ...fields({ ...TABLES.job, ...EARLIER })].join('\n'))),
    'job',
    rows,
  );
}

const earlier = new Map();
const context = { ...sheetWith({}).context, workbook: { resultOf: ({ name }) => earlier.get(name) } };
/** The builder's parser takes no dot in a function's name, so that is put back afterwards. */
const dotted = (node) => ({
  ...node,
  value: node.value.replace(/INTL$/, '.INTL'),
  args: node.args.map(dotted),
});
const translated = (formula) =>
  translateFor(dotted(parseFormula(tokensOf(formula.replace('.INTL', 'INTL'), 'en'), context)), context);
for (const [name, [, formula]] of Object.entries(EARLIER)) earlier.set(name, translated(formula));
const sheet = sheetWith(Object.fromEntries([...earlier].map(([name, { tree }]) => [name, printTree(tree)])));

/** A value as a spreadsheet holds it. */
function asCell(value, field = '') {
  if (typeof value !== 'string') return value;
  if (field === 'date') return Date.parse(value) / 86_400_000 + 25_569;
  if (field === 'time') return Date.parse(`1970-01-01T${value}Z`) / 86_400_000;
  if (field.includes('choice')) return { open: 'Open', paid: 'Paid in full' }[value];
  return field.includes('decimal') ? Number(value) / (field.includes('%') ? 100 : 1) : value;
}

/** For each formula and row: null for an error, and otherwise the text or the number. */
async function resultsOfLibreOffice() {
  const cellsOf = (table, row) =>
    Object.entries(TABLES[table]).map(([name, [field]]) => asCell(row[name], field));
  const all = [...Object.values(EARLIER).map(([, formula]) => formula), ...formulas];
  const width = Object.keys(TABLES.job).length + Object.keys(EARLIER).length;
  const jobs = rows.job.map((row, index) => [
    ...cellsOf('job', row),
    ...all.map((formula) => ({ formula: overCells(formula, index + 2, ROWS + 1) })),
  ]);
  const told = (cell) =>
    `IF(ISERROR(${cell}),"E",IF(ISTEXT(${cell}),"T"&${cell},"N"&TEXT(${cell}*1,"0.000000000")))`;
  const results = formulas.map((_, index) =>
    jobs.map((_, row) => ({ formula: told(`Jobs!${letterOf(width + index)}${row + 2}`) })),
  );
  const sheets = {
    Results: results,
    Jobs: [[], ...jobs],
    Rates: rows.rate.map((row) => cellsOf('rate', row)),
  };
  return (await recomputed(soffice, sheets)).map((line) =>
    line.map((text) => (text === 'E' ? null : text.startsWith('N') ? Number(text.slice(1)) : text.slice(1))),
  );
}

function agrees(ours, theirs, value): boolean {
  // A blank cell shows as 0 where a formula only hands it on.
  if (ours === null) return theirs === null || theirs === '' || (theirs === 0 && value.mayBeEmpty === true);
  const cell = asCell(ours, value.like?.values ? 'choice' : value.kind);
  if (typeof cell === 'string' || typeof theirs !== 'number') return cell === theirs;
  return Math.abs(Number(cell) - theirs) <= 1e-8 * Math.max(1, Math.abs(theirs));
}

describe.skipIf(!soffice)('random formulas over random rows', () => {
  let theirs;
  beforeAll(async () => void (theirs = await resultsOfLibreOffice()), 300_000);

  /** `changed` may plant a fault in each expression. Then only the expressions that it changes are compared. */
  async function compare(changed?) {
    const found = { differences: [], refused: [], cells: 0 };
    for (const [index, formula] of formulas.entries()) {
      const value = orFault(() => translated(formula));
      if (value instanceof FormulaFault) {
        found.refused.push(`${formula}: ${value.code}`);
        continue;
      }
      const written = printTree(value.tree);
      const expression = changed?.(written) ?? written;
      if (changed && expression === written) continue;
      const undated = lacksDate(value);
      const excused = undated ? await sheet.results(printTree(undated)) : [];
      const ours = await sheet.results(expression);
      const wrong = ours.findIndex((one, row) => !excused[row] && !agrees(one, theirs[index][row], value));
      found.cells += ours.filter((_, row) => !excused[row]).length;
      if (wrong < 0) continue;
      const cells = Object.entries(rows.job[wrong]).filter(([name]) => expression.includes(name));
      const results = [ours[wrong], theirs[index][wrong]].map((one) => JSON.stringify(one));
      found.differences.push(
        `=${formula} is ${results.join(', not ')} for ${cells.join(' ')}: ${expression}`,
      );
      if (changed) break;
    }
    return found;
  }

  it('give what LibreOffice gives', { timeout: 600_000 }, async () => {
    const { differences, refused, cells } = await compare();
    expect([...differences, ...refused]).toEqual([]);
    expect(cells).toBeGreaterThan(formulas.length * ROWS * 0.85);
  });

  it.each([
    ['a blank is not 0', /coalesce\((\w+), 0\)/g, '$1'],
    ['text is compared in its case', /\.lower\(\) ==/g, ' =='],
    ['an error does not spread', /^rate == null \? null : /, ''],
    ['rounding up goes towards zero', /round_up/g, 'round_down'],
    ['a band starts after its bound', /r\.bound <=/g, 'r.bound <'],
    ['holidays are worked', /, db\.rate\.map\(r, r\.holiday\)/g, ''],
  ])('differ if %s', async (_, pattern, replacement) => {
    const { differences } = await compare((expression) => expression.replace(pattern, replacement));
    expect(differences).not.toEqual([]);
  });

  it('open in the builder as formulas, nearly all', { timeout: 600_000 }, () => {
    const sample = formulas
      .slice(0, formulas.length / ROUNDS)
      .map((formula) => printTree(translated(formula).tree));
    const asCode = sample.filter((expression) => sheet.show(expression) === null);
    expect(asCode.length, asCode.join('\n')).toBeLessThan(sample.length * 0.1);
  });
});
