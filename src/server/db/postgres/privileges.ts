import { log } from '../../log.ts';
import { DELETED_WITH } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import { Sql, sql } from '../sql.ts';
import { STORAGE_VERSION, systemTablesAt } from '../system-tables.ts';

/*
 * Some hosts grant every new table to other roles by default, and even serve it to the public. Those grants are taken
 * back in the transaction that makes the table. What the operator grants afterwards is never touched.
 *
 * The table `_ninefold` says who is meant to have access. Its owner owns everything, so that every server whose role is
 * a member of that one can use what any of them makes. And a default grant stays where its role has been given the
 * same privilege on `_ninefold`, as `GRANT SELECT ON ALL TABLES` does.
 */

type PostgresSession = Pick<Connection, 'all'>;

/** Role and object names are as PostgreSQL itself quotes them. */
interface Privilege {
  role: string;
  privilege: string;
  isGrantable: boolean;
  /** Whether every new object of this kind gets a grant to this role. */
  isDefault: boolean;
  /** Whether the role has the same privilege on `_ninefold`, or, for what is no table, may write to it. */
  isIntended: boolean;
  /** Whether the role can act as the owner of `_ninefold`, as a server's must. */
  isOfServer: boolean;
}

interface SchemaObject {
  id: string;
  kind: 'TABLE' | 'SEQUENCE' | 'FUNCTION';
  name: string;
  isEntityTable: boolean;
  isOwnedByUs: boolean;
  isAlterable: boolean;
  /** The owner of `_ninefold`, where that is another role which it can be handed to. */
  properOwner: string | null;
  /** The privileges granted to roles other than its owner. */
  grants: Privilege[];
}

const LIST_OBJECTS = sql`
  WITH here AS (SELECT oid FROM pg_namespace WHERE nspname = current_schema()),
  main AS (SELECT oid, relowner AS owner FROM pg_class WHERE relname = '_ninefold' AND relnamespace IN (TABLE here)),
  objects AS (
    SELECT oid, tableoid AS catalog, CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END AS kind,
      oid::regclass::text AS name, relowner AS owner, relacl AS acl
    FROM pg_class WHERE relnamespace IN (TABLE here) AND relkind IN ('r', 'p', 'v', 'm', 'S')
    UNION ALL
    SELECT oid, tableoid, 'FUNCTION', oid::regprocedure::text, proowner, coalesce(proacl, acldefault('f', proowner))
    FROM pg_proc WHERE pronamespace IN (TABLE here)
  )
  SELECT json_build_object(
    'id', catalog || ' ' || o.oid, 'kind', kind, 'name', name,
    'isEntityTable', EXISTS (SELECT FROM pg_attribute WHERE attrelid = o.oid AND attname = ${DELETED_WITH}),
    'isOwnedByUs', pg_get_userbyid(o.owner) = current_user,
    'isAlterable', pg_has_role(o.owner, 'USAGE'),
    'properOwner', CASE WHEN o.owner <> main.owner AND pg_has_role(main.owner, 'USAGE')
      AND has_schema_privilege(main.owner, current_schema(), 'CREATE') THEN main.owner::regrole::text END,
    'grants', ARRAY(
      SELECT json_build_object(
        'role', CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END,
        'privilege', g.privilege_type, 'isGrantable', g.is_grantable,
        'isDefault', (kind = 'FUNCTION' AND g.grantee = 0) OR EXISTS (
          SELECT FROM pg_default_acl, aclexplode(defaclacl) AS d
          WHERE defaclrole = o.owner AND d.grantee = g.grantee AND (defaclnamespace = 0 OR defaclnamespace IN (TABLE here))
            AND defaclobjtype::text = CASE kind WHEN 'TABLE' THEN 'r' WHEN 'SEQUENCE' THEN 'S' ELSE 'f' END),
        'isIntended', has_table_privilege(g.grantee, main.oid, CASE kind WHEN 'TABLE' THEN g.privilege_type ELSE 'UPDATE' END),
        'isOfServer', g.grantee <> 0 AND pg_has_role(g.grantee, main.owner, 'USAGE'))
      FROM aclexplode(acl) AS g WHERE g.grantee <> o.owner))::text
  FROM objects AS o LEFT JOIN main ON true
  WHERE NOT EXISTS (SELECT FROM pg_depend WHERE classid = catalog AND objid = o.oid AND deptype = 'e')`;

/** The tables, sequences and functions of the schema, but for those of extensions. */
async function listObjects(session: PostgresSession): Promise<SchemaObject[]> {
  return (await session.all(LIST_OBJECTS)).map(([json]) => JSON.parse(json as string) as SchemaObject);
}

function restrict({ kind, name, properOwner }: SchemaObject, unwanted: Privilege[]): string[] {
  return [
    ...unwanted.map(({ privilege, role }) => `REVOKE ${privilege} ON ${kind} ${name} FROM ${role} CASCADE`),
    ...(properOwner ? [`ALTER ${kind} ${name} OWNER TO ${properOwner}`] : []),
  ];
}

function grantAgain({ kind, name, grants }: SchemaObject): string[] {
  return grants.map(
    ({ privilege, role, isGrantable }) =>
      `GRANT ${privilege} ON ${kind} ${name} TO ${role}${isGrantable ? ' WITH GRANT OPTION' : ''}`,
  );
}

async function runAll(session: PostgresSession, statements: string[]): Promise<void> {
  // A table cannot be altered while checks on it are deferred.
  if (statements.length > 0) await session.all(sql`SET CONSTRAINTS ALL IMMEDIATE`);
  for (const statement of statements) await session.all(new Sql(statement));
}

/**
 * Runs work within the caller's transaction, and takes the default grants off whatever it has made. A table that it
 * drops and makes again, as a restore does, keeps the grants that it had.
 */
export async function withPrivateObjects<T>(session: PostgresSession, work: () => Promise<T>): Promise<T> {
  const before = await listObjects(session);
  const result = await work();
  const after = await listObjects(session);
  const [oldIds, newIds] = [before, after].map((objects) => new Set(objects.map(({ id }) => id)));
  const made = after.filter(({ id, isOwnedByUs }) => isOwnedByUs && !oldIds!.has(id));
  const remade = before.filter(({ id, name }) => !newIds!.has(id) && made.some((one) => one.name === name));
  const isUnwanted = ({ name }: SchemaObject, { isIntended }: Privilege): boolean =>
    !isIntended || remade.some((one) => one.name === name);
  await runAll(session, [
    ...made.flatMap((one) =>
      restrict(
        one,
        one.grants.filter((grant) => isUnwanted(one, grant)),
      ),
    ),
    ...remade.flatMap(grantAgain),
  ]);
  return result;
}

const MARK =
  'Ninefold has revoked the default grants on its tables. It does so again if this comment is changed.';

/** With the entities' tables, all that Ninefold makes. The schema may hold other programs' objects too. */
const OUR_NAMES = [
  ...Object.keys(systemTablesAt(STORAGE_VERSION)),
  ...['_ninefold', '_feed', '_in_years', '_clamped', '_safe_integer'],
];

/**
 * Once for each database, takes the default grants off all that is Ninefold's, as 0.1.0 left them. A role that may
 * write to `_ninefold` but cannot be a server's is taken to have that from a default, even one that is gone since.
 */
export async function revokeEarlierDefaults(session: PostgresSession): Promise<void> {
  const [comment] = await session.all(sql`SELECT obj_description('_ninefold'::regclass, 'pg_class')`);
  if (comment![0] === MARK) return;
  const ours = (await listObjects(session)).filter(
    ({ name, isEntityTable }) => isEntityTable || OUR_NAMES.includes(name.replace(/\(.*/, '')),
  );
  const main = ours.find(({ name }) => name === '_ninefold')!;
  const writers = main.grants.filter(({ privilege }) => privilege === 'UPDATE').map(({ role }) => role);
  const unwantedOn = ({ grants }: SchemaObject): Privilege[] =>
    grants.filter(({ role, isDefault, isOfServer }) => !isOfServer && (isDefault || writers.includes(role)));
  await runAll(session, [
    ...ours.filter(({ isAlterable }) => isAlterable).flatMap((one) => restrict(one, unwantedOn(one))),
    `COMMENT ON TABLE _ninefold IS '${MARK}'`,
  ]);

  const exposed = ours.filter((one) => one.kind === 'TABLE' && one !== main && unwantedOn(one).length > 0);
  const roles = [...new Set(exposed.flatMap(unwantedOn).map(({ role }) => role))];
  const tables = exposed.filter(({ isAlterable }) => !isAlterable).map(({ name }) => name);
  if (roles.length > 0)
    log.warn(
      { roles },
      "These roles' default access to the app's tables has been revoked. Grant again what you meant",
    );
  if (tables.length > 0)
    log.warn({ roles, tables }, 'These tables belong to another role, which must revoke that access itself');
}
