// Times writes that three rules over sibling records judge, on tables of different sizes, with the built command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from './data.mjs';
import { describeMachine, environmentFor, ninefold, scratchIn, serve } from './harness.mjs';
import { send } from './http.mjs';
import { median, millisecondsOf } from './load.mjs';
import { commandOnSizes } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { shown, table } from './report.mjs';

const [ROOMS, GUESTS, WARM_UP, REQUESTS] = [100, 1000, 50, 300];
const HOUR = 3_600_000;

const APP = `format: 1
app: { name: Rooms }
entities:
  booking:
    fields: { code: text, room: integer, guest: integer, starts: datetime, ends: datetime }
rules:
  booking:
    - unique: [code]
    - no_overlap: { from: starts, to: ends, per: [room] }
    - check: others.filter(o, o.guest == guest && o.starts >= starts && o.starts < starts + days(1)).size() < 20
`;

/** The rooms and the guests stay the same, so each has a hundred times the bookings in a table a hundred times the size. */
function booking(number) {
  const starts = Date.UTC(2020, 0, 1) + Math.floor(number / ROOMS) * 2 * HOUR;
  return {
    code: `B${number}`,
    room: number % ROOMS,
    guest: number % GUESTS,
    starts: new Date(starts).toISOString(),
    ends: new Date(starts + HOUR).toISOString(),
  };
}

async function serveBookings(rows, cache, postgres) {
  await postgres?.query(`DROP DATABASE IF EXISTS bookings_${rows}`);
  const env = environmentFor(postgres?.urlOf(`bookings_${rows}`));
  const { folder } = scratchIn(cache);
  const file = join(folder, 'bookings.csv');
  writeFileSync(join(folder, 'app.yaml'), APP);
  writeCsv(file, rows, (number) => booking(number - 1));
  await ninefold(['import', folder, 'booking', file, '--historical'], env);
  await ninefold(['user', 'add', folder, '--email', 'admin@example.com', '--role', 'admin'], env);
  const token = await ninefold(['token', folder, '--email', 'admin@example.com'], env);
  return { rows, token, accepted: [], refused: [], ...(await serve(folder, env)) };
}

const time = ({ url, token }, body, status) =>
  millisecondsOf(async () => {
    const response = await send(url, { method: 'POST', path: '/api/records/booking', token, body });
    const text = await response.text();
    if (response.status !== status) throw new Error(`Expected ${status}: ${text}`);
  });

const command = commandOnSizes('node bench/rules.mjs', [10_000, 1_000_000])
  .option('--postgres', 'use PostgreSQL')
  .parse();
const options = command.opts();
const postgres = options.postgres && (await startPostgres(options.cache));
const servers = [];
for (const rows of command.processedArgs[0]) servers.push(await serveBookings(rows, options.cache, postgres));

// The sizes take turns, so whatever else the machine does slows them alike.
for (let turn = 0; turn < WARM_UP + REQUESTS; turn++) {
  for (const server of servers) {
    // Each goes into the free hour after a booking, anywhere in the table.
    const taken = booking(Math.floor((turn * server.rows) / (WARM_UP + REQUESTS)));
    const ends = new Date(Date.parse(taken.ends) + HOUR).toISOString();
    const free = {
      ...taken,
      code: `N${turn}`,
      guest: (taken.guest + turn) % GUESTS,
      starts: taken.ends,
      ends,
    };
    server.accepted.push(await time(server, free, 201));
    server.refused.push(await time(server, taken, 422));
  }
}
await Promise.all(servers.map((server) => server.stop()));

const typical = (times) => median(times.slice(WARM_UP));
console.log(`${postgres ? `PostgreSQL ${postgres.version}` : 'SQLite'}; ${describeMachine()}.\n`);
console.log(
  table(
    ['Rows', 'Accepted, ms', 'Refused, ms'],
    servers.map(({ rows, accepted, refused }) => [rows, typical(accepted), typical(refused)].map(shown)),
  ),
);
