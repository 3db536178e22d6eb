// Times `init --from` and `import` into SQLite on generated CSV files of 10 columns, with the built command.
import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { draw, writeCsv } from './data.mjs';
import { describeMachine, environmentFor, MAIN, run, scratchIn } from './harness.mjs';
import { commandOnSizes } from './options.mjs';
import { shown, table } from './report.mjs';

const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const MEGABYTE = 1024 * 1024;

function order(number) {
  const at = new Date(Date.UTC(2018, 0, 1) + draw(number, 0, 200_000_000) * 1000).toISOString();
  return {
    'Order ID': number,
    Customer: `Customer ${draw(number, 1, 50_000)}`,
    Email: `person${number}@example.com`,
    Status: ['new', 'paid', 'sent', 'lost'][draw(number, 2, 4)],
    Quantity: draw(number, 3, 500),
    Amount: (draw(number, 4, 10_000_000) / 100).toFixed(2),
    Ordered: at.slice(0, 10).split('-').reverse().join('/'),
    Updated: at.slice(0, 19).replace('T', ' '),
    Paid: ['yes', 'no'][draw(number, 5, 2)],
    Note: `"Leave at door ${draw(number, 6, 1_000_000)}, ring twice"`,
  };
}

async function measure(args, loadedOf, rows, file) {
  const started = performance.now();
  const { stdout, stderr } = await run(
    process.execPath,
    ['--import', REPORT_USAGE, MAIN, ...args, '--json'],
    {
      env: environmentFor(),
    },
  );
  const seconds = (performance.now() - started) / 1000;
  if (loadedOf(JSON.parse(stdout)) !== rows)
    throw new Error(`${args[0]} did not load ${rows} rows:\n${stdout}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
  const figures = [
    rows,
    statSync(file).size / MEGABYTE,
    seconds,
    (userCPUTime + systemCPUTime) / 1e6,
    maxRSS / 1024,
  ];
  return [args[0], ...figures.map(shown)];
}

const command = commandOnSizes('node bench/import.mjs', [250_000, 500_000, 1_000_000]).parse();
const results = [];
for (const rows of command.processedArgs[0]) {
  const { folder, remove } = scratchIn(command.opts().cache);
  const [file, first, second] = ['orders.csv', 'first', 'second'].map((name) => join(folder, name));
  writeCsv(file, rows, order);
  const init = ['init', first, '--from', file, '--timezone', 'Europe/Berlin'];
  results.push(await measure(init, ({ tables }) => tables[0].rows, rows, file));
  mkdirSync(second);
  copyFileSync(join(first, 'app.yaml'), join(second, 'app.yaml'));
  results.push(await measure(['import', second, 'order', file], ({ created }) => created, rows, file));
  remove();
}
console.log(`${describeMachine()}.\n`);
console.log(
  table(['Command', 'Rows', 'File, MB', 'Time, s', 'Processor time, s', 'Peak memory, MB'], results),
);
