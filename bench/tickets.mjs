// Times a page under a row grant, and `plan`, on a table of tickets, with the built command.
// Usage: node bench/tickets.mjs [ROWS]. With NINEFOLD_DATABASE_URL, it fills that database, which must be empty.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeMachine, inScratch, median, ninefold, serve } from './harness.mjs';

const ROWS = Number(process.argv[2] ?? 100_000);
const [USERS, CUSTOMERS, WARM_UP, REQUESTS] = [100, 10_000, 50, 300];
const STATUSES = ['new', 'open', 'pending', 'solved', 'closed'];

const APP = `format: 1
app: { name: Tickets }
entities:
  customer:
    key: name
    fields: { name: { type: text, required: true, unique: true } }
  ticket:
    fields:
      title: { type: text, required: true }
      status: { type: choice, values: [${STATUSES.join(', ')}] }
      priority: integer
      amount: decimal
      due: date
      owner: { type: ref, to: user }
      customer: { type: ref, to: customer }
rules:
  ticket: []
roles:
  agent:
    grants:
      - { entity: ticket, can: [read, create, update], where: owner == me }
      - { entity: customer, can: [read] }
screens:
  open: { type: table, entity: ticket, where: status == 'open', sort: [due] }
`;

const CHANGES = {
  'rename a field, drop one, add a required one': [
    ['title: { type', 'subject: { was: title, type'],
    ['priority: integer', 'channel: { type: text, required: true, default: mail }'],
  ],
  'convert a field, and remove a choice': [
    ['amount: decimal', 'amount: integer'],
    [', closed]', ']'],
  ],
  'add a unique and an always rule': [
    ['ticket: []', "ticket: [{ unique: [title] }, { always: amount >= 0 && customer.name != 'x' }]"],
  ],
  'narrow the grant of 100 people': [['owner == me', "owner == me && status != 'closed'"]],
};

function load(folder, entity, header, count, line) {
  const file = join(folder, `${entity}.csv`);
  writeFileSync(file, `${header}\n`);
  for (let done = 0; done < count; done += 10_000)
    appendFileSync(
      file,
      Array.from({ length: Math.min(10_000, count - done) }, (_, index) => `${line(done + index)}\n`).join(
        '',
      ),
    );
  ninefold(['import', folder, entity, file]);
}

function fill(folder) {
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  writeFileSync(join(folder, 'app.yaml'), APP);
  load(
    folder,
    'user',
    'name,email,roles',
    USERS,
    (number) => `User ${number},user${number}@example.com,agent`,
  );
  load(folder, 'customer', 'name', CUSTOMERS, (number) => `Customer ${number}`);
  load(folder, 'ticket', 'title,status,priority,amount,due,owner,customer', ROWS, (number) =>
    [
      `Late invoice ref${number}`,
      STATUSES[random(5)],
      1 + random(5),
      (random(1_000_000) / 100).toFixed(2),
      new Date(Date.UTC(2026, 0, 1 + random(730))).toISOString().slice(0, 10),
      `user${number % USERS}@example.com`,
      `Customer ${random(CUSTOMERS)}`,
    ].join(),
  );
}

async function timePages(folder) {
  const headers = {
    authorization: `Bearer ${ninefold(['token', folder, '--email', 'user7@example.com']).trim()}`,
  };
  const server = await serve(folder);
  const query = new URLSearchParams({ filter: "status == 'open'", sort: 'due', expand: 'customer' });
  const times = [];
  try {
    for (let turn = 0; turn < WARM_UP + REQUESTS; turn++) {
      const started = performance.now();
      const { items } = await (await fetch(`${server.url}/api/records/ticket?${query}`, { headers })).json();
      times.push(performance.now() - started);
      if (
        items.length !== 50 ||
        items.some((item) => item.status !== 'open' || item.owner !== items[0].owner)
      )
        throw new Error('Wrong page.');
    }
  } finally {
    await server.stop();
  }
  console.log(`a page of 50, sorted, with the customer: ${median(times.slice(WARM_UP))} ms`);
}

function timePlans(folder) {
  for (const [name, edits] of Object.entries(CHANGES)) {
    writeFileSync(
      join(folder, 'app.yaml'),
      edits.reduce((text, [old, fresh]) => text.replace(old, fresh), APP),
    );
    const started = performance.now();
    const { verdict, access } = JSON.parse(ninefold(['plan', folder, '--json']));
    const uncounted = Math.max(0, ...access.map((change) => change.uncounted));
    console.log(
      `plan, ${name}: ${((performance.now() - started) / 1000).toFixed(1)} s (${verdict}; ${uncounted} people uncounted)`,
    );
  }
}

await inScratch(async (folder) => {
  fill(folder);
  console.log(`${ROWS.toLocaleString('en')} tickets`);
  await timePages(folder);
  timePlans(folder);
  console.log(describeMachine());
});
