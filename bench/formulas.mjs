// For a folder of workbooks: the share of their formula columns that `init` carries over, and why the others are not.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { environmentFor, MAIN, run, scratchIn } from './harness.mjs';
import { commandWithCache } from './options.mjs';
import { table } from './report.mjs';

const command = commandWithCache('node bench/formulas.mjs')
  .argument('<folder>', 'a folder of .xlsx, .xlsm and .ods files')
  .option('--columns', 'list each column that is not carried')
  .parse();
const [source] = command.args;
const share = (carried, all) => [
  `${all}`,
  `${carried}`,
  all > 0 ? `${Math.round((100 * carried) / all)}%` : '',
];

const { folder, remove } = scratchIn(command.opts().cache);
const [workbooks, columns] = [[], []];
for (const [index, name] of readdirSync(source)
  .filter((one) => /\.(xlsx|xlsm|ods)$/i.test(one))
  .entries()) {
  const init = [
    MAIN,
    'init',
    join(folder, `app${index}`),
    '--from',
    join(source, name),
    '--dates',
    'dmy',
    '--json',
  ];
  try {
    const { tables } = JSON.parse(
      (await run(process.execPath, init, { env: environmentFor(), maxBuffer: 1e8 })).stdout,
    );
    const own = tables.flatMap(({ sheet, columns: all }) =>
      all.flatMap(({ header, formula }) => (formula ? [{ name, sheet, header, ...formula }] : [])),
    );
    columns.push(...own);
    workbooks.push([name, ...share(own.filter(({ carried }) => carried).length, own.length)]);
  } catch (error) {
    workbooks.push([
      name,
      '',
      '',
      `not loaded: ${(error.stderr || error.stdout || error.message).trim().split('\n')[0]}`,
    ]);
    process.exitCode = 1;
  }
}
remove();

const left = columns.filter(({ carried }) => !carried);
const reasons = new Map();
for (const { reason } of left) {
  // Reasons that differ only in the cells that they name are counted together.
  const kind = reason
    .replace(/^(It (?:reads|copied|names)) .*?(,| in another| by its| row by)/, '$1 …$2')
    .replace(/^(Worked out again|Row).*/, 'It disagrees with the workbook.');
  reasons.set(kind, (reasons.get(kind) ?? 0) + 1);
}
const all = ['All', ...share(columns.length - left.length, columns.length)];
console.log(table(['Workbook', 'Formula columns', 'Carried', 'Share'], [...workbooks, all]));
console.log(
  `\n${table(
    ['Why a column is not carried', 'Columns'],
    [...reasons].sort((a, b) => b[1] - a[1]).map((row) => row.map(String)),
  )}`,
);
for (const { name, sheet, header, source: formula, reason } of command.opts().columns ? left : [])
  console.log(`\n${name}, ${sheet}, ${header}: ${formula.replace(/\s+/g, ' ').slice(0, 300)}\n  ${reason}`);
