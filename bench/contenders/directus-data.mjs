// Sets up a freshly bootstrapped Directus through its API. The rows go in by SQL, since its import would take an hour.
import {
  batches,
  createdAt,
  customerName,
  emailOf,
  numbers,
  ownerOf,
  OWNERS,
  PEOPLE,
  STATUSES,
} from '../data.mjs';
import { remark } from '../harness.mjs';
import { withConnection } from '../postgres.mjs';

/** The note on the collections, by which the benchmark knows them for its own. */
const MARK = 'Ninefold benchmark';

const uuid = (kind, number) => `0000000${kind}-0000-4000-8000-${String(number).padStart(12, '0')}`;
const [ROLE, POLICY] = [uuid(2, 1), uuid(3, 1)];

export const userId = (person) => uuid(1, person);
export const valuesOf = ({ number: _number, ...values }) => ({ ...values, owner: userId(values.owner) });

const ID = { field: 'id', type: 'integer', schema: { is_primary_key: true, has_auto_increment: true } };
const valid = (field, condition) => ({ validation: { _and: [{ [field]: condition }] } });
const FIELDS = {
  customers: [ID, { field: 'name', type: 'string', schema: { is_nullable: false } }],
  tickets: [
    ID,
    { field: 'title', type: 'string', schema: { is_nullable: false, max_length: 200 } },
    {
      ...{ field: 'status', type: 'string', schema: { is_nullable: false, max_length: 16 } },
      meta: valid('status', { _in: STATUSES }),
    },
    { field: 'priority', type: 'integer', meta: valid('priority', { _between: [1, 5] }) },
    {
      ...{ field: 'amount', type: 'decimal', schema: { numeric_precision: 10, numeric_scale: 2 } },
      meta: valid('amount', { _gte: 0 }),
    },
    { field: 'due', type: 'date' },
    { field: 'owner', type: 'uuid' },
    { field: 'customer', type: 'integer' },
    { field: 'created', type: 'timestamp', meta: { special: ['date-created'] } },
  ],
};

const OWN = { owner: { _eq: '$CURRENT_USER' } };
const PERMISSIONS = [
  { collection: 'tickets', action: 'read', permissions: OWN },
  { collection: 'tickets', action: 'create', validation: OWN },
  { collection: 'tickets', action: 'update', permissions: OWN, validation: OWN },
  { collection: 'customers', action: 'read' },
];

async function addPeople(call) {
  if ((await call('GET', `/roles?filter[id][_eq]=${ROLE}`)).length > 0) return;
  await call('POST', '/policies', { id: POLICY, name: 'Own tickets' });
  await call('POST', '/roles', { id: ROLE, name: 'Agent', policies: [{ policy: POLICY }] });
  const user = (n) => ({ id: userId(n), email: emailOf(n), first_name: `User ${n}`, role: ROLE });
  await call('POST', '/users', [...numbers(1, OWNERS)].map(user));
}

async function insert(client, table, count, rowOf) {
  const statement = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(null::${table}, $1)`;
  for (const batch of batches(count))
    await client.query(statement, [JSON.stringify(batch.map((id) => ({ id, ...rowOf(id) })))]);
}

async function addCollections(call, client, { rows, customers, ticket }) {
  for (const [collection, fields] of Object.entries(FIELDS))
    await call('POST', '/collections', {
      collection,
      fields,
      schema: {},
      meta: { note: MARK, accountability: 'all' },
    });
  await insert(client, 'customers', customers, (id) => ({ name: customerName(id) }));
  await insert(client, 'tickets', rows, (id) => ({
    ...valuesOf(ticket(id)),
    created: new Date(createdAt(id)),
  }));
  for (const columns of ['owner, status, due', 'status, due', 'customer'])
    await client.query(`CREATE INDEX ON tickets (${columns})`);
  await call('POST', '/relations', {
    collection: 'tickets',
    field: 'owner',
    related_collection: 'directus_users',
  });
  await call('POST', '/relations', {
    collection: 'tickets',
    field: 'customer',
    related_collection: 'customers',
  });
  await call(
    'POST',
    '/permissions',
    PERMISSIONS.map((one) => ({ ...one, policy: POLICY, fields: ['*'] })),
  );
}

/** Takes back what an earlier run wrote, and leaves the table as compact as a new one. */
async function reset(client, { rows, ticket }) {
  const own = [...numbers(1, rows)].filter((number) => ownerOf(number) === PEOPLE.agent);
  const added = await client.query('DELETE FROM tickets WHERE id > $1', [rows]);
  const changed = await client.query(
    `UPDATE tickets SET status = was.status FROM unnest($1::int[], $2::text[]) AS was (id, status)
     WHERE tickets.id = was.id AND tickets.status <> was.status`,
    [own, own.map((number) => ticket(number).status)],
  );
  await client.query("SELECT setval('tickets_id_seq', $1)", [rows]);
  await client.query('TRUNCATE directus_revisions, directus_activity');
  if (added.rowCount + changed.rowCount > 0) await client.query('CLUSTER tickets USING tickets_pkey');
  await client.query('VACUUM ANALYZE');
  await client.query('CHECKPOINT');
}

export async function prepareDirectus(call, databaseUrl, data) {
  const note = `${MARK}: ${data.rows} rows`;
  const present = (await call('GET', '/collections')).filter(({ meta }) => !meta?.system);
  const foreign = present.find(({ meta }) => !meta?.note?.startsWith(MARK));
  if (foreign)
    throw new Error(
      `This Directus has a collection "${foreign.collection}". Give the benchmark one of its own.`,
    );

  await withConnection(databaseUrl, async (client) => {
    const { id } = await call('GET', '/users/me?fields=id');
    if ((await client.query('SELECT FROM directus_users WHERE id = $1', [id])).rowCount === 0)
      throw new Error('--directus-database is not the database of this Directus.');
    if (!present.some(({ meta }) => meta.note === note)) {
      remark('Loading Directus');
      for (const name of ['tickets', 'customers'])
        if (present.some(({ collection }) => collection === name))
          await call('DELETE', `/collections/${name}`);
      await addPeople(call);
      await addCollections(call, client, data);
      await call('PATCH', '/collections/tickets', { meta: { note } });
    }
    await reset(client, data);
  });
}
