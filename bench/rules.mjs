// Times writes that three rules over sibling records judge, on tables of different sizes, with the built command.
// Usage: node bench/rules.mjs [ROWS...]. With NINEFOLD_DATABASE_URL, it makes and leaves a database NAME_ROWS for each size.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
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

async function serve(folder, rows) {
  const database = process.env.NINEFOLD_DATABASE_URL?.replace(/(?<=.)(?=\?|$)/, `_${rows}`) ?? '';
  const env = { ...process.env, NINEFOLD_DATABASE_URL: database };
  const run = (...args) => execFileSync(process.execPath, [MAIN, ...args], { env, encoding: 'utf8' });
  const file = join(folder, 'bookings.csv');
  writeFileSync(join(folder, 'app.yaml'), APP);
  writeFileSync(file, `${Object.keys(booking(0))}\n`);
  for (let done = 0; done < rows; done += 10_000) {
    const line = (_, index) => `${Object.values(booking(done + index))}\n`;
    appendFileSync(file, Array.from({ length: Math.min(10_000, rows - done) }, line).join(''));
  }
  run('import', folder, 'booking', file, '--historical');
  run('user', 'add', folder, '--email', 'admin@example.com', '--role', 'admin');
  const token = run('token', folder, '--email', 'admin@example.com').trim();
  const child = spawn(process.execPath, [MAIN, 'serve', folder, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
  return { rows, child, url, token, accepted: [], refused: [] };
}

async function time({ url, token }, values, status) {
  const started = performance.now();
  const response = await fetch(`${url}/api/records/booking`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(values),
  });
  const text = await response.text();
  if (response.status !== status) throw new Error(`Expected ${status}: ${text}`);
  return performance.now() - started;
}

function median(times) {
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  return Number(sorted[REQUESTS / 2].toFixed(1));
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 1_000_000];
const scratch = mkdtempSync(join(tmpdir(), 'ninefold-bench-'));
const servers = [];
try {
  for (const rows of sizes) servers.push(await serve(mkdtempSync(join(scratch, 'app-')), rows));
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
} finally {
  await Promise.all(servers.map(({ child }) => child.kill() && once(child, 'close')));
  rmSync(scratch, { recursive: true, force: true });
}
console.log(
  `${process.env.NINEFOLD_DATABASE_URL ? 'PostgreSQL' : 'SQLite'}, Node ${process.version}, ${availableParallelism()} cores (${cpus()[0].model}), load ${loadavg()[0].toFixed(1)}`,
);
console.table(
  servers.map(({ rows, accepted, refused }) => ({
    rows,
    'accepted, median ms': median(accepted),
    'refused, median ms': median(refused),
  })),
);
