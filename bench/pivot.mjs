// Compares pivots of the benchmark's tickets with their plain total, with the built command.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOfApp, DEFINITION } from './contenders/ninefold-data.mjs';
import { centsOf, numbers, PEOPLE } from './data.mjs';
import { describeMachine, ninefold, serve } from './harness.mjs';
import { ask } from './http.mjs';
import { median, millisecondsOf } from './load.mjs';
import { commandOnTickets, multipleOf } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { shown, table } from './report.mjs';

const MOST_TIMES_THE_TOTAL = 2;
const ROUNDS = 3;
const MS_PER_TICK = 10;

const SCREENS = `screens:
  by_month: { type: pivot, entity: ticket, rows: status, columns: "start_of(due, 'month')", sum: amount }
  by_owner: { type: pivot, entity: ticket, rows: owner, columns: status, sum: amount }
`;

const wholeOf = ({ rows }) => rows.at(-1).cells.at(-1).value;
const CASES = [
  {
    name: 'plain total',
    path: '/aggregate/ticket?sum=amount',
    totalIn: ({ groups }) => groups[0].sum.amount,
  },
  {
    name: 'pivot screen, status by month',
    path: '/pivot/ticket?screen=by_month',
    totalIn: wholeOf,
    isTarget: true,
  },
  {
    name: 'pivot screen, owner by status',
    path: '/pivot/ticket?screen=by_owner',
    totalIn: wholeOf,
    isTarget: true,
  },
  {
    name: 'pivot of a view, with no index',
    path: '/pivot/ticket?rows=priority&columns=status&sum=amount',
    totalIn: wholeOf,
  },
];

const options = commandOnTickets('node bench/pivot.mjs')
  .option('--postgres', 'use PostgreSQL')
  .option('--repeats <number>', 'how often each is asked in a round', multipleOf(1), 10)
  .parse()
  .opts();

/** The CPU time of these processes and of all that they have started, from Linux's /proc. */
function cpuMilliseconds(roots) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);
        return { pid: Number(pid), parent: stat[1], ticks: stat[11] + stat[12] + stat[13] + stat[14] };
      } catch {
        // It has just ended, and its parent has its time.
        return [];
      }
    });
  const ticksOf = ({ pid, ticks }) =>
    all.filter(({ parent }) => parent === pid).reduce((sum, child) => sum + ticksOf(child), ticks);
  return (
    MS_PER_TICK * all.filter(({ pid }) => roots.includes(pid)).reduce((sum, one) => sum + ticksOf(one), 0)
  );
}

const postgres = options.postgres && (await startPostgres(options.cache));
const { folder, env, tokens } = await copyOfApp({ ...options, postgres, people: [PEOPLE.admin] });
writeFileSync(join(folder, 'app.yaml'), DEFINITION.replace('screens:\n', SCREENS));
await ninefold(['apply', folder], env);
const server = await serve(folder, env);
const roots = [server.pid];
if (postgres) roots.push(parseInt(readFileSync(join(options.cache, 'postgres/data/postmaster.pid'), 'utf8')));

let cents = 0;
for (const ticket of numbers(1, options.rows)) cents += centsOf(ticket);

async function round({ path, totalIn }) {
  const check = (answer) => assert.equal(totalIn(answer), (cents / 100).toFixed(2));
  const once = () => ask(server.url, { path: `/api${path}`, token: tokens[PEOPLE.admin], check });
  await once();
  const [before, times] = [cpuMilliseconds(roots), []];
  while (times.length < options.repeats) times.push(await millisecondsOf(once));
  return { time: median(times), cpu: (cpuMilliseconds(roots) - before) / options.repeats };
}

const rounds = CASES.map(() => []);
for (let done = 0; done < ROUNDS; done++)
  for (const [index, one] of CASES.entries()) rounds[index].push(await round(one));
await server.stop();

const typical = (index, figure) => median(rounds[index].map((one) => one[figure]));
const ratio = (index, figure) => typical(index, figure) / typical(0, figure);
const isMissed = (index) => CASES[index].isTarget && ratio(index, 'time') > MOST_TIMES_THE_TOTAL;
console.log(
  `${shown(options.rows)} tickets; ${postgres ? `PostgreSQL ${postgres.version}` : 'SQLite'}; ${describeMachine()}.\n`,
);
console.log(
  table(
    ['', 'Time, ms', '× the total', 'CPU, ms', '× the total', `At most ${MOST_TIMES_THE_TOTAL} × the time`],
    CASES.map(({ name, isTarget }, index) => [
      name,
      ...['time', 'cpu'].flatMap((figure) => [typical(index, figure), ratio(index, figure)].map(shown)),
      isTarget ? (isMissed(index) ? 'missed' : 'met') : '',
    ]),
  ),
);
process.exitCode = Number(CASES.some((_, index) => isMissed(index)));
