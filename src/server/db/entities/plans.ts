import QuickLRU from 'quick-lru';
import type { Viewpoint } from '../compile/compile.ts';
import type { Dialect } from '../dialect.ts';
import { Slot, Sql, type Parameter } from '../sql.ts';
import { DEEPEST_MERGED, type PageQuery } from './page.ts';

/* Compiled statements, kept for the next query of the same form. They hold no records, and no answers. */

const PLANS_KEPT = 500;

export interface Plan {
  statement: Sql;
}

/** Definitions and expressions never change, so which object a part is says all about it. */
export type Part = object | string | number | boolean | null | undefined;

const plans = new QuickLRU<string, Plan>({ maxSize: PLANS_KEPT });
const numbers = new WeakMap<object, string>();
let numbered = 0;

/** Null where an object is seen for the first time: most such are made for one query, and not worth a place. */
function keyOf(lists: (readonly Part[] | undefined)[]): string | null {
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

function formOf(dialect: Dialect, { view, circumstances }: Viewpoint, query: PageQuery): Part[] {
  const { entity, ids, referringTo, trash, limit, offset = 0, sort = [] } = query;
  return [
    dialect,
    view,
    circumstances.roles,
    circumstances.me === null,
    circumstances.timezone,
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
  { name }: Slot,
  dialect: Dialect,
  { circumstances }: Viewpoint,
  query: PageQuery,
): Parameter {
  if (name === 'me') return circumstances.me!.id;
  if (name === 'now' || name === 'today') return circumstances[name];
  if (name === 'offset') return BigInt(query.offset!);
  const ids = name === 'ids' ? query.ids! : query.referringTo!.ids;
  return ids.length === 1 ? ids[0]! : dialect.idList(ids);
}

/** The plan for a query, and its statement with the slots filled. `outputs` is all else that `compile` depends on. */
export function planned<P extends Plan>(
  dialect: Dialect,
  viewpoint: Viewpoint,
  query: PageQuery,
  outputs: (readonly Part[] | undefined)[],
  compile: () => P,
): { plan: P; statement: Sql } {
  const key = query.after
    ? null
    : keyOf([formOf(dialect, viewpoint, query), query.where, query.offered, ...outputs]);
  let plan = key === null ? undefined : (plans.get(key) as P | undefined);
  if (!plan) {
    plan = compile();
    if (key !== null) plans.set(key, plan);
  }
  const { text, parameters } = plan.statement;
  const filled = parameters.map((one) =>
    one instanceof Slot ? valueOf(one, dialect, viewpoint, query) : one,
  );
  return { plan, statement: new Sql(text, filled) };
}

/** For when an entity is pointed at another table. */
export function forgetPlans(): void {
  plans.clear();
}
