import QuickLRU from 'quick-lru';
import type { AccessScope } from '../compile/compile.ts';
import type { Dialect } from '../dialect.ts';
import { ParameterSlot, Sql, type Parameter } from '../sql.ts';
import { DEEPEST_MERGED, type PageSelection } from './page.ts';

/* Compiled statements, kept for the next query of the same form. They hold no records, and no answers. */

const STATEMENTS_KEPT = 500;

export interface CachedStatement {
  statement: Sql;
}

/** Definitions and expressions are immutable, so they can be compared by identity. */
export type CacheKeyPart = object | string | number | boolean | null | undefined;

const cache = new QuickLRU<string, CachedStatement>({ maxSize: STATEMENTS_KEPT });
const numbers = new WeakMap<object, string>();
let numbered = 0;

/**
 * Builds a cache key. Null if any object is seen for the first time: most of those are made for one query,
 * and are not worth caching.
 */
function keyOf(lists: (readonly CacheKeyPart[] | undefined)[]): string | null {
  const before = numbered;
  let key = '';
  for (const list of lists) {
    for (const part of list ?? []) {
      if (typeof part !== 'object' || part === null) key += `${part},`;
      else key += numbers.get(part) ?? numbers.set(part, `#${++numbered},`).get(part)!;
    }
    key += ';';
  }
  return numbered === before ? key : null;
}

function formOf(dialect: Dialect, { view, evalContext }: AccessScope, query: PageSelection): CacheKeyPart[] {
  const { entity, ids, referringTo, trash, limit, offset = 0, sort = [] } = query;
  return [
    dialect,
    view,
    evalContext.roles,
    evalContext.me === null,
    evalContext.timezone,
    entity,
    ids && ids.length === 1,
    referringTo?.ref,
    referringTo?.ids.length === 1,
    trash,
    limit,
    Math.min(offset, DEEPEST_MERGED + 1),
    ...sort.flatMap(({ path, descending }) => [...path, descending]),
  ];
}

function valueOf(
  { name }: ParameterSlot,
  dialect: Dialect,
  { evalContext }: AccessScope,
  query: PageSelection,
): Parameter {
  if (name === 'me') return evalContext.me!.id;
  if (name === 'now' || name === 'today') return evalContext[name];
  if (name === 'offset') return BigInt(query.offset!);
  const ids = name === 'ids' ? query.ids! : query.referringTo!.ids;
  return ids.length === 1 ? ids[0]! : dialect.idList(ids);
}

/**
 * Finds or compiles the statement for a query, and fills its slots. `outputs` must list everything else that
 * `compile` depends on.
 */
export function cachedStatement<P extends CachedStatement>(
  dialect: Dialect,
  accessScope: AccessScope,
  query: PageSelection,
  outputs: (readonly CacheKeyPart[] | undefined)[],
  compile: () => P,
): { plan: P; statement: Sql } {
  const key = query.after
    ? null
    : keyOf([formOf(dialect, accessScope, query), query.where, query.offered, ...outputs]);
  let plan = key === null ? undefined : (cache.get(key) as P | undefined);
  if (!plan) {
    plan = compile();
    if (key !== null) cache.set(key, plan);
  }
  const { text, parameters } = plan.statement;
  const filled = parameters.map((one) =>
    one instanceof ParameterSlot ? valueOf(one, dialect, accessScope, query) : one,
  );
  return { plan, statement: new Sql(text, filled) };
}

/** Call this when an entity is pointed at another table. */
export function clearStatementCache(): void {
  cache.clear();
}
