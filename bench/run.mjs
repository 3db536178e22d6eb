// `npm run bench`. docs/contributing/speed.md describes the method.
import { loadavg } from 'node:os';
import { duringExport, duringQuery } from './cases/busy.mjs';
import { grants } from './cases/grants.mjs';
import { importing } from './cases/import.mjs';
import { create, get, list, update } from './cases/records.mjs';
import { start } from './cases/start.mjs';
import { listenersOf, streams } from './cases/streams.mjs';
import { search, sum } from './cases/whole-table.mjs';
import { startBaseline } from './contenders/baseline.mjs';
import { joinDirectus } from './contenders/directus.mjs';
import { startNinefold } from './contenders/ninefold.mjs';
import { PEOPLE } from './data.mjs';
import { describeMachine, remark } from './harness.mjs';
import { CONNECTIONS } from './load.mjs';
import { commandOnTickets, multipleOf, positive, someOf } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { LABELS, report, shown } from './report.mjs';
import { Rounds } from './rounds.mjs';
import { DATABASES } from './targets.mjs';
import { requireGuards } from './workload.mjs';

/** In the order in which they run. Those that write come last, since the others' checks expect the data as generated. */
const CASES = {
  ...{ start, list, get, search, sum, grants, 'during-query': duringQuery, 'during-export': duringExport },
  ...{ create, update, import: importing, streams },
};

const command = commandOnTickets('npm run bench --')
  .option('--cases <names>', `some of ${Object.keys(CASES)}`, someOf(Object.keys(CASES)))
  .option('--contenders <names>', `some of ${Object.keys(LABELS)}`, someOf(Object.keys(LABELS)))
  .option('--rounds <number>', 'how often the contenders take turns', multipleOf(1), 3)
  .option('--seconds <number>', 'the length of a turn', positive, 3)
  .option('--no-smaller', 'leave out the comparison with a tenth of the rows')
  .option('--import-rows <number>', 'the rows of the imported file', multipleOf(1), 20_000)
  .option('--query-seconds <number>', 'how long the slow query should take', positive, 5)
  .option('--streams <number>', 'how many event streams are open', multipleOf(1), 1000)
  .option('--directus <url>', 'the address of a Directus 11 that serves nothing else')
  .option('--directus-token <token>', "its admin's static token")
  .option('--directus-database <url>', 'its PostgreSQL database')
  .parse();
const options = command.opts();
const cases = options.cases ?? Object.keys(CASES);
const names =
  options.contenders ?? Object.keys(LABELS).filter((name) => name !== 'directus' || options.directus);
if (names.includes('directus') && !(options.directus && options.directusToken && options.directusDatabase))
  command.error('Directus needs --directus, --directus-token and --directus-database.');

const loadBefore = loadavg()[0];
const postgres = names.includes('postgres') ? await startPostgres(options.cache) : undefined;
const people = [
  ...(cases.includes('grants') ? Object.values(PEOPLE) : [PEOPLE.agent, PEOPLE.admin]),
  ...(cases.includes('streams') ? listenersOf(options.streams) : []),
];
const STARTERS = {
  sqlite: (changes) => startNinefold({ ...options, people, ...changes }),
  postgres: (changes) => startNinefold({ ...options, people, postgres, ...changes }),
  baseline: () => startBaseline(options),
  directus: () => joinDirectus(options),
};

async function startAll(some, changes) {
  const started = [];
  for (const name of some) {
    const contender = Object.assign(await STARTERS[name](changes), { added: 0, updated: 0 });
    await requireGuards(contender);
    remark(
      `${LABELS[name]} serves ${shown(contender.data.rows)} tickets at ${contender.url}${contender.pid ? ` (process ${contender.pid})` : ''}`,
    );
    started.push(contender);
  }
  return started;
}

const contenders = await startAll(names);
const wantsSmaller = options.smaller && cases.some((name) => CASES[name].bySize);
const smaller = await startAll(wantsSmaller ? names.filter((name) => DATABASES.includes(name)) : [], {
  rows: options.rows / 10,
  people: [PEOPLE.agent],
});

const rounds = new Rounds(options);
for (const name of cases) {
  remark(`${Math.round(process.uptime())} s: ${name}`);
  await CASES[name].run({ ...options, rounds, contenders, smaller });
}
await Promise.all([...contenders, ...smaller].map((contender) => contender.stop?.()));

const directus = contenders.find(({ name }) => name === 'directus');
const facts = [
  `${shown(options.rows)} tickets, ${CONNECTIONS} connections, ${options.rounds} × ${options.seconds} s`,
  cases.includes('import') && `imports of ${shown(options.importRows)} rows`,
  cases.includes('streams') && `${shown(options.streams)} streams`,
  describeMachine(),
  postgres && `PostgreSQL ${postgres.version}`,
  directus && `Directus ${directus.version}`,
  `load ${loadBefore.toFixed(1)} before the run, which took ${Math.round(process.uptime())} s`,
];
console.log(`${facts.filter(Boolean).join('; ')}.\n`);
console.log(
  report(
    rounds,
    cases.flatMap((name) => CASES[name].targets),
    names,
  ),
);
process.exitCode = rounds.failures.length > 0 ? 1 : 0;
