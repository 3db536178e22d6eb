// The baseline: what a programmer would write by hand for this one table, with the rules of app.yaml.
// Usage: node baseline-server.mjs DATABASE_FILE
import { createHash, randomUUID } from 'node:crypto';
import { serve } from '@hono/node-server';
import Database from 'better-sqlite3';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';

const db = new Database(process.argv[2]);
db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');

const userOfToken = db.prepare(
  'SELECT users.id, role FROM tokens JOIN users ON users.id = user_id WHERE hash = ? AND active',
);
const ownTicket = db.prepare('SELECT * FROM tickets WHERE id = ? AND owner = ?');
const ownPage = db.prepare(`
  SELECT tickets.*, c.name, c.version AS c_version, c.created_at AS c_created_at, c.created_by AS c_created_by,
    c.updated_at AS c_updated_at, c.updated_by AS c_updated_by
  FROM tickets LEFT JOIN customers c ON c.id = customer
  WHERE owner = ? AND status = ? ORDER BY due, tickets.id LIMIT 51`);
const insertTicket = db.prepare(`
  INSERT INTO tickets VALUES (:id, :title, :status, :priority, :amount, :due, :owner, :customer,
    :version, :created_at, :created_by, :updated_at, :updated_by)`);
const insertHistory = db.prepare('INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)');
const historyOf = db.prepare('SELECT * FROM history WHERE record_id = ? ORDER BY version DESC LIMIT 50');

/** Naming only the changed columns spares SQLite the indexes of the others. */
const updaters = new Map();
function updaterOf(columns) {
  const assignments = columns.map((column) => `${column} = :${column}`).join();
  if (!updaters.has(assignments))
    updaters.set(assignments, db.prepare(`UPDATE tickets SET ${assignments} WHERE id = :id`));
  return updaters.get(assignments);
}

const EMPTY = { priority: null, amount: null, due: null, owner: null, customer: null };
const Status = z.enum(['new', 'open', 'pending', 'solved', 'closed']);
const Cents = z
  .string()
  .regex(/^\d{1,13}(\.\d\d?)?$/)
  .transform((text) => Math.round(text * 100));
const NewTicket = z.strictObject({
  title: z.string().trim().min(1).max(200),
  status: Status,
  priority: z.int().min(1).max(5).nullish(),
  amount: Cents.nullish(),
  due: z.iso.date().nullish(),
  owner: z.string().nullish(),
  customer: z.string().nullish(),
});
const Changes = NewTicket.partial();

function refuse(status, message) {
  throw new HTTPException(status, { message });
}

function parse(shape, input) {
  const { data, error } = shape.safeParse(input);
  return error ? refuse(422, z.prettifyError(error)) : data;
}

function judge(ticket, me) {
  if (ticket.owner !== me) refuse(403, 'That would not be your ticket.');
  if (ticket.priority === 5 && ticket.due === null) refuse(422, 'An urgent ticket needs a due date.');
  if (ticket.amount !== null && ticket.customer === null) refuse(422, 'An amount needs a customer.');
}

const toJson = (row) => ({
  id: row.id,
  title: row.title,
  status: row.status,
  priority: row.priority,
  amount: row.amount === null ? null : (row.amount / 100).toFixed(2),
  due: row.due,
  owner: row.owner,
  customer: row.customer,
  version: row.version,
  created_at: row.created_at,
  created_by: row.created_by,
  updated_at: row.updated_at,
  updated_by: row.updated_by,
});

function withCustomer(row) {
  const ticket = toJson(row);
  ticket.customer &&= {
    id: row.customer,
    name: row.name,
    version: row.c_version,
    created_at: row.c_created_at,
    created_by: row.c_created_by,
    updated_at: row.c_updated_at,
    updated_by: row.c_updated_by,
  };
  return ticket;
}

const create = db.transaction((values, me) => {
  const at = new Date().toISOString();
  const id = Date.now().toString(32).padStart(10, '0') + randomUUID().replaceAll('-', '').slice(-16);
  const stamps = { version: 1, created_at: at, created_by: me, updated_at: at, updated_by: me };
  const ticket = { id, ...EMPTY, ...values, ...stamps };
  judge(ticket, me);
  insertTicket.run(ticket);
  insertHistory.run(id, 1, at, me, 'create', JSON.stringify(values));
  return ticket;
});

const update = db.transaction((id, values, me) => {
  const old = ownTicket.get(id, me) ?? refuse(404, 'There is no such ticket.');
  const stamps = { version: old.version + 1, updated_at: new Date().toISOString(), updated_by: me };
  const ticket = { ...old, ...values, ...stamps };
  judge(ticket, me);
  updaterOf(Object.keys({ ...values, ...stamps })).run(ticket);
  const changes = Object.entries(values).map(([field, value]) => [field, [old[field], value]]);
  insertHistory.run(
    id,
    ticket.version,
    ticket.updated_at,
    me,
    'update',
    JSON.stringify(Object.fromEntries(changes)),
  );
  return ticket;
});

function callerOf(c) {
  const token = c.req.header('authorization')?.replace('Bearer ', '') ?? '';
  return userOfToken.get(createHash('sha256').update(token).digest('hex')) ?? refuse(401, 'Sign in.');
}

const answer = (c, ticket, status) => c.json(toJson(ticket), status, { etag: `"${ticket.version}"` });

const app = new Hono().basePath('/tickets');
app.get('/', (c) => {
  const rows = ownPage.all(callerOf(c).id, parse(Status, c.req.query('status')));
  const next = rows.length > 50 ? btoa(JSON.stringify([rows[49].due, rows[49].id])) : null;
  return c.json({ items: rows.slice(0, 50).map(withCustomer), next });
});
app.get('/:id', (c) => {
  const ticket = ownTicket.get(c.req.param('id'), callerOf(c).id);
  return answer(c, ticket ?? refuse(404, 'There is no such ticket.'), 200);
});
app.get('/:id/history', (c) => {
  if (callerOf(c).role !== 'admin') refuse(403, 'Only an admin may read this.');
  return c.json({ items: historyOf.all(c.req.param('id')) });
});
app.post('/', async (c) => {
  const me = callerOf(c).id;
  return answer(c, create.immediate(parse(NewTicket, await c.req.json()), me), 201);
});
app.patch('/:id', async (c) => {
  const me = callerOf(c).id;
  return answer(c, update.immediate(c.req.param('id'), parse(Changes, await c.req.json()), me), 200);
});

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
);
