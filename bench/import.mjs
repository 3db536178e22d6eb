// Times `init --from` and `import` on generated CSV files of 10 columns, with the built command.
// Usage: node bench/import.mjs [ROWS...]. It uses SQLite, whatever NINEFOLD_DATABASE_URL says.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const MEGABYTE = 1024 * 1024;
const ROWS_AT_ONCE = 10_000;

function writeOrders(file, rows) {
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const line = (number) => {
    const at = new Date(Date.UTC(2018, 0, 1) + random(200_000_000) * 1000).toISOString();
    return [
      number,
      `Customer ${random(50_000)}`,
      `person${number}@example.com`,
      ['new', 'paid', 'sent', 'lost'][random(4)],
      random(500),
      (random(10_000_000) / 100).toFixed(2),
      at.slice(0, 10).split('-').reverse().join('/'),
      at.slice(0, 19).replace('T', ' '),
      ['yes', 'no'][random(2)],
      `"Leave at door ${random(1_000_000)}, ring twice"\n`,
    ].join(',');
  };
  writeFileSync(file, 'Order ID,Customer,Email,Status,Quantity,Amount,Ordered,Updated,Paid,Note\n');
  for (let done = 0; done < rows; done += ROWS_AT_ONCE) {
    const lines = Array.from({ length: Math.min(ROWS_AT_ONCE, rows - done) }, (_, index) =>
      line(done + index + 1),
    );
    appendFileSync(file, lines.join(''));
  }
}

function measure(args, loadedOf, rows) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, MAIN, ...args, '--json'],
    {
      encoding: 'utf8',
      env: { ...process.env, NINEFOLD_DATABASE_URL: '' },
    },
  );
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 || loadedOf(JSON.parse(stdout)) !== rows) throw new Error(`${args[0]} failed:\n${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
  return {
    command: args[0],
    rows,
    seconds: Number(seconds.toFixed(1)),
    'CPU seconds': Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    'peak MB': Math.round(maxRSS / 1024),
  };
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [250_000, 500_000, 1_000_000];
const results = [];
for (const rows of sizes) {
  const folder = mkdtempSync(join(tmpdir(), 'ninefold-bench-'));
  try {
    const [file, first, second] = ['orders.csv', 'first', 'second'].map((name) => join(folder, name));
    writeOrders(file, rows);
    const size = { 'file MB': Math.round(statSync(file).size / MEGABYTE) };
    const init = ['init', first, '--from', file, '--timezone', 'Europe/Berlin'];
    results.push({ ...measure(init, ({ tables }) => tables[0].rows, rows), ...size });
    mkdirSync(second);
    copyFileSync(join(first, 'app.yaml'), join(second, 'app.yaml'));
    results.push({ ...measure(['import', second, 'order', file], ({ created }) => created, rows), ...size });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(
  `Node ${process.version}, ${availableParallelism()} cores (${cpus()[0].model}), load ${loadavg()[1].toFixed(1)}`,
);
console.table(results);
