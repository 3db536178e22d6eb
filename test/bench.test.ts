import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { rateOf } from '../bench/load.mjs';
import { report } from '../bench/report.mjs';

const TINY =
  '--rows 3000 --rounds 1 --seconds 0.05 --no-smaller --import-rows 20 --streams 10 --query-seconds 0.05'.split(
    ' ',
  );

const cache = mkdtempSync(join(inject('scratch'), 'bench-'));
const bench = (...args) =>
  promisify(execFile)(process.execPath, ['bench/run.mjs', '--cache', cache, ...TINY, ...args]);

let printed;
beforeAll(async () => {
  printed = (await bench('--contenders', 'sqlite,baseline')).stdout;
});

test('the benchmark measures every case, and judges every target but those that need Directus', () => {
  const [, figures, targets] = printed.split('\n\n').map((table) => table.trim().split('\n').slice(2));
  expect(figures).toHaveLength(24);
  for (const row of figures) expect(row.split('|')[2]).toMatch(/\d/);
  expect(targets).toHaveLength(26);
  for (const row of targets)
    expect(row).toMatch(/Directus|a tenth/.test(row) ? /not measured/ : /, (met|\*\*missed)/);
});

test('wrong answers fail their cases and the run', async () => {
  const database = new Database(join(cache, 'baseline-3000', 'tickets.sqlite'));
  database.exec('UPDATE tickets SET amount = amount + 1').close();
  const failed = await bench('--contenders', 'baseline', '--cases', 'list,get,create').catch(
    (error) => error,
  );
  expect(failed.code).toBe(1);
  expect(failed.stdout).toMatch(/Failed on Baseline: list.* as amount/);
  expect(failed.stdout).toMatch(/Failed on Baseline: get.* as amount/);
  expect(failed.stdout).toMatch(/create, a second +\| \d/);
});

test('one refusal among good answers fails a measurement', async () => {
  let answers = 0;
  const server = createServer((_, response) => response.writeHead(++answers === 7 ? 503 : 200).end('{}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const next = () => ({ path: '/', token: 'any', check: () => undefined });
  await expect(rateOf(`http://127.0.0.1:${server.address().port}`, next, 0.5)).rejects.toThrow(
    'answered 503',
  );
});

test('a verdict follows from the medians and the bound of each database', () => {
  const samples = new Map([
    ['get', new Map(Object.entries({ sqlite: [90, 40, 30], postgres: [30], directus: [10] }))],
  ]);
  const of = (median, database) => median('get', database) / median('get', 'directus');
  const targets = [{ what: 'get', of, least: { sqlite: 5, postgres: 3 } }];
  const text = report({ samples, failures: [] }, targets, ['sqlite', 'postgres', 'directus']);
  expect(text).toContain('40 (30–90)');
  expect(text).toMatch(/\| 4 ×, \*\*missed\*\* +\| 3 ×, met/);
});
