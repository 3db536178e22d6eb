// Times `plan` for several changes to the benchmark's app, with the built command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOfApp, DEFINITION } from './contenders/ninefold-data.mjs';
import { describeMachine, ninefold } from './harness.mjs';
import { commandOnTickets } from './options.mjs';
import { startPostgres } from './postgres.mjs';

const CHANGES = {
  'rename a field, drop one, add a required one': [
    ['title: { type', 'subject: { was: title, type'],
    ['[title, status, priority,', '[subject, status,'],
    [/priority: .*/, 'channel: { type: text, required: true, default: mail }'],
    [/.*check: priority.*\n/, ''],
  ],
  'convert a field, and remove a choice': [
    ['amount: { type: decimal', 'amount: { type: integer'],
    [', closed]', ']'],
  ],
  'add a unique and an always rule': [
    [/rules:\n {2}ticket:\n/, "$&    - unique: [title]\n    - always: amount >= 0 && customer.name != 'x'\n"],
  ],
  'narrow the grant of 100 people': [['owner == me', "owner == me && status != 'closed'"]],
};

const options = commandOnTickets('node bench/plan.mjs').option('--postgres', 'use PostgreSQL').parse().opts();

function edited(text, [old, fresh]) {
  const result = text.replace(old, fresh);
  if (result === text) throw new Error(`app.yaml does not have ${old}.`);
  return result;
}

const postgres = options.postgres && (await startPostgres(options.cache));
const { folder, env } = await copyOfApp({ ...options, postgres, people: [] });
for (const [name, edits] of Object.entries(CHANGES)) {
  writeFileSync(join(folder, 'app.yaml'), edits.reduce(edited, DEFINITION));
  const started = performance.now();
  const { verdict, access } = JSON.parse(await ninefold(['plan', folder, '--json'], env));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const uncounted = Math.max(0, ...access.map((change) => change.uncounted));
  console.log(`${name}: ${seconds} s (${verdict}; ${uncounted} people uncounted)`);
}
console.log(describeMachine());
