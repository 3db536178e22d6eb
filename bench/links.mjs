// Times reads and writes of a multiple ref, on tables of different sizes, with the built command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from './data.mjs';
import { describeMachine, environmentFor, ninefold, scratchIn, serve } from './harness.mjs';
import { send } from './http.mjs';
import { median, millisecondsOf } from './load.mjs';
import { commandOnSizes } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { shown, table } from './report.mjs';

const [WARM_UP, REQUESTS] = [10, 50];
/** However large the table, a tool is on about three times this many jobs, and a person watches twice as many. */
const JOBS_EACH = 100;

const APP = `format: 1
app: { name: Jobs }
entities:
  tool:
    key: code
    fields: { code: { type: text, unique: true } }
  job:
    fields:
      name: text
      owner: { type: ref, to: user }
      tools: { type: ref, to: tool, multiple: true, inverse: jobs }
      watchers: { type: ref, to: user, multiple: true }
roles:
  worker:
    grants:
      - { entity: job, can: [read, update], where: owner == me || me in watchers }
      - { entity: tool, can: [read] }
      - { entity: user, can: [read] }
`;

async function serveJobs(rows, cache, postgres) {
  await postgres?.query(`DROP DATABASE IF EXISTS jobs_${rows}`);
  const env = environmentFor(postgres?.urlOf(`jobs_${rows}`));
  const { folder } = scratchIn(cache);
  writeFileSync(join(folder, 'app.yaml'), APP);
  const others = Math.ceil(rows / JOBS_EACH);
  const [tool, person] = [(n) => `T${n % others}`, (n) => `p${n % others}@example.com`];
  const job = (n) => ({
    name: `Job ${n}`,
    owner: person(n + 1),
    tools: [n, n + 7, n + 19].map(tool).join('; '),
    watchers: [n, n + 3].map(person).join('; '),
  });
  for (const [entity, count, row] of [
    ['user', others, (n) => ({ name: `Person ${n}`, email: person(n), roles: 'worker' })],
    ['tool', others, (n) => ({ code: tool(n) })],
    ['job', rows, job],
  ]) {
    const file = join(folder, `${entity}.csv`);
    writeCsv(file, count, row);
    await ninefold(['import', folder, entity, file, '--historical'], env);
  }
  const token = await ninefold(['token', folder, '--email', person(1)], env);
  return { rows, token, ...(await serve(folder, env)) };
}

async function ask({ url, token }, path, method = 'GET', body) {
  const response = await send(url, { method, path: `/api/records/${path}`, token, body });
  const text = await response.text();
  if (response.status !== 200) throw new Error(text);
  return JSON.parse(text);
}

async function measure(server) {
  const [{ id, tools }] = (await ask(server, 'job?limit=1')).items;
  const filter = encodeURIComponent(`'${tools[0]}' in tools`);
  const cases = [
    () => ask(server, 'job?titles=true&count=true'),
    () => ask(server, `job?count=true&filter=${filter}`),
    () => ask(server, `tool/${tools[0]}?expand=jobs`),
    (turn) => ask(server, `job/${id}`, 'PATCH', { tools: tools.slice(0, 2 + (turn % 2)) }),
  ];
  const medians = [];
  for (const request of cases) {
    const times = [];
    for (let turn = 0; turn < WARM_UP + REQUESTS; turn++)
      times.push(await millisecondsOf(() => request(turn)));
    medians.push(median(times.slice(WARM_UP)));
  }
  return medians;
}

const command = commandOnSizes('node bench/links.mjs', [10_000, 1_000_000]);
const { cache, postgres: onPostgres } = command.option('--postgres', 'use PostgreSQL').parse().opts();
const postgres = onPostgres && (await startPostgres(cache));
const results = [];
for (const rows of command.processedArgs[0]) {
  const server = await serveJobs(rows, cache, postgres);
  results.push([rows, ...(await measure(server))].map(shown));
  await server.stop();
}
console.log(`${postgres ? `PostgreSQL ${postgres.version}` : 'SQLite'}; ${describeMachine()}.\n`);
console.log(table(['Rows', 'Own jobs, ms', 'Filter, ms', 'Inverse list, ms', 'Change, ms'], results));
