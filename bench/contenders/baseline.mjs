// Loads the baseline's database once, and serves a copy of it.
import { createHash } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { createdAt, customerName, dataset, numbers, PEOPLE, roleOf } from '../data.mjs';
import { remark, scratchCopyOf, scratchIn, startServer } from '../harness.mjs';
import { IDS } from './ninefold-data.mjs';
import { NINEFOLD_API } from './ninefold.mjs';

const SERVER = fileURLToPath(new URL('baseline-server.mjs', import.meta.url));
const FILE = 'tickets.sqlite';
const TOKENS = { [PEOPLE.agent]: 'agent', [PEOPLE.admin]: 'admin' };

const STAMPS = 'version INTEGER NOT NULL, created_at TEXT, created_by TEXT, updated_at TEXT, updated_by TEXT';
const TABLES = `
  CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, active INTEGER NOT NULL);
  CREATE TABLE tokens (hash TEXT PRIMARY KEY, user_id TEXT NOT NULL REFERENCES users);
  CREATE TABLE customers (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, ${STAMPS});
  CREATE TABLE tickets (id TEXT PRIMARY KEY, title TEXT NOT NULL, status TEXT NOT NULL, priority INTEGER,
    amount INTEGER, due TEXT, owner TEXT REFERENCES users, customer TEXT REFERENCES customers, ${STAMPS});
  CREATE TABLE history (record_id TEXT, version INTEGER, at TEXT NOT NULL, user_id TEXT, kind TEXT NOT NULL,
    changes TEXT NOT NULL, PRIMARY KEY (record_id, version))`;
const INDEXES = `
  CREATE INDEX tickets_by_owner ON tickets (owner, status, due, id);
  CREATE INDEX tickets_by_status ON tickets (status, due);
  CREATE INDEX tickets_by_customer ON tickets (customer);
  ANALYZE`;

const API = {
  ...NINEFOLD_API,
  tickets: '/tickets',
  ticket: (number) => `/tickets/${IDS.ticket(number)}`,
  history: (number) => `/tickets/${IDS.ticket(number)}/history`,
  page: '/tickets?status=open',
};

function load(file, { rows, customers, ticket }) {
  const db = new Database(file).exec(`BEGIN; ${TABLES}`);
  const insertAll = (table, keys, rowOf) => {
    const insert = db.prepare(`INSERT INTO ${table} VALUES (${rowOf(keys[0]).map(() => '?')})`);
    for (const key of keys) insert.run(rowOf(key));
  };
  const upTo = (count) => [...numbers(1, count)];
  const timeOf = (number) => new Date(createdAt(number)).toISOString();
  const stamps = (number) => [1, timeOf(number), null, timeOf(number), null];
  const stored = (number) => {
    const values = API.valuesOf(ticket(number));
    return { ...values, amount: Math.round(values.amount * 100) };
  };
  const hashOf = (person) => createHash('sha256').update(TOKENS[person]).digest('hex');

  insertAll('users', upTo(PEOPLE.admin), (n) => [IDS.user(n), `User ${n}`, roleOf(n), 1]);
  insertAll('tokens', [PEOPLE.agent, PEOPLE.admin], (n) => [hashOf(n), IDS.user(n)]);
  insertAll('customers', upTo(customers), (n) => [IDS.customer(n), customerName(n), ...stamps(n)]);
  insertAll('tickets', upTo(rows), (n) => [IDS.ticket(n), ...Object.values(stored(n)), ...stamps(n)]);
  insertAll('history', upTo(rows), (n) => [
    IDS.ticket(n),
    1,
    timeOf(n),
    null,
    'create',
    JSON.stringify(stored(n)),
  ]);
  db.exec(`${INDEXES}; COMMIT`).close();
}

export async function startBaseline({ rows, cache }) {
  const data = dataset(rows);
  const prepared = join(cache, `baseline-${rows}`);
  if (!existsSync(prepared)) {
    remark(`Loading ${prepared}`);
    const { folder } = scratchIn(cache);
    load(join(folder, FILE), data);
    renameSync(folder, prepared);
  }
  const copy = join(scratchCopyOf(prepared, cache).folder, FILE);
  const server = await startServer([SERVER, copy], process.env, `${prepared}.log`);
  return { name: 'baseline', api: API, data, tokens: TOKENS, ...server };
}
