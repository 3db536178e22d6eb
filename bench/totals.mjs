// Times reads of a table whose formulas have a running total, a rank and the row before, with the built command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from './data.mjs';
import { describeMachine, environmentFor, ninefold, scratchIn, serve } from './harness.mjs';
import { send } from './http.mjs';
import { median, millisecondsOf } from './load.mjs';
import { commandOnSizes } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { shown, table } from './report.mjs';

const APP = `format: 1
app: { name: Ledger }
entities:
  entry:
    fields:
      amount: decimal
      balance: { type: decimal, formula: "rows_so_far.sum(r, r.amount)" }
      rank: { type: integer, formula: "db.entry.filter(e, e.amount > amount).size() + 1" }
      change: { type: decimal, formula: amount - row_before.amount }
`;

const command = commandOnSizes('node bench/totals.mjs', [10_000, 100_000])
  .option('--postgres', 'use PostgreSQL')
  .parse();
const options = command.opts();
const postgres = options.postgres && (await startPostgres(options.cache));

async function timesFor(rows) {
  await postgres?.query(`DROP DATABASE IF EXISTS ledger_${rows}`);
  const env = environmentFor(postgres?.urlOf(`ledger_${rows}`));
  const { folder } = scratchIn(options.cache);
  const file = join(folder, 'entries.csv');
  writeFileSync(join(folder, 'app.yaml'), APP);
  writeCsv(file, rows, (number) => ({ amount: (((number * 7919) % 100_003) / 100).toFixed(2) }));
  await ninefold(['import', folder, 'entry', file], env);
  await ninefold(['user', 'add', folder, '--email', 'admin@example.com', '--role', 'admin'], env);
  const token = await ninefold(['token', folder, '--email', 'admin@example.com'], env);
  const server = await serve(folder, env);
  async function typical(path, request = {}) {
    const once = async () => {
      const response = await send(server.url, { path: `/api${path}`, token, ...request });
      const text = await response.text();
      if (response.status >= 300) throw new Error(text);
    };
    return median([await millisecondsOf(once), await millisecondsOf(once), await millisecondsOf(once)]);
  }
  try {
    return [
      rows,
      await typical('/records/entry?limit=100&sort=-id'),
      await typical('/records/entry', { method: 'POST', body: { amount: '1.00' } }),
      await typical('/export/entry?format=csv'),
    ];
  } finally {
    await server.stop();
  }
}

const times = [];
for (const rows of command.processedArgs[0]) times.push(await timesFor(rows));
console.log(`${postgres ? `PostgreSQL ${postgres.version}` : 'SQLite'}; ${describeMachine()}.\n`);
console.log(
  table(
    ['Rows', 'Last page, ms', 'Create, ms', 'Export, ms'],
    times.map((row) => row.map(shown)),
  ),
);
