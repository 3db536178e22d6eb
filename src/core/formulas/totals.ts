/** Totals over linked records, which people pick together and which the file holds as formulas. */
import { GAP } from '../conditions/model.ts';
import { declaredFields, isRef, type Entity, type Field, type Ref } from '../definition/model.ts';
import { isStored } from '../definition/model.ts';
import { isMemberNameTaken, newMemberName } from '../editing/new-name.ts';
import { isLinkList } from '../fields/field-types.ts';
import { DEFAULT_LIMITS } from '../limits.ts';
import {
  chainOf,
  fill,
  match,
  namesOf,
  printTree,
  readTree,
  renamed,
  sameTree,
  treeOf,
  type Tree,
} from './tree.ts';

export const TOTAL_OPERATIONS = ['count', 'sum', 'average', 'min', 'max'] as const;

export interface Total {
  /** The name of the list. */
  list: string;
  operation: (typeof TOTAL_OPERATIONS)[number];
  /** The field of the list's records. A count has none. */
  field?: string;
  /** A condition on each record, which it calls `it`. Empty for all records. */
  where: string;
}

/** The records that link to an entity through one field, or that a multiple ref of its own lists. */
export interface LinkedRecords {
  via: Ref;
  /** What the records are. */
  source: Entity;
  /** The list's name, or the one that it would get. */
  name: string;
  /** Whether `via` has no `inverse` yet. */
  isNew: boolean;
}

export function linkedRecordsOf(entity: Entity): LinkedRecords[] {
  const lists = [...entity.lists.values()].map(({ name, via }) => ({
    name,
    via,
    source: via.entity,
    isNew: false,
  }));
  const links = entity.referrers.filter((ref) => isStored(ref) && !ref.system);
  for (const via of links.filter((ref) => !lists.some((list) => list.via === ref))) {
    const isOnlyLink = links.filter((ref) => ref.entity === via.entity).length === 1;
    const label = isOnlyLink ? via.entity.plural : `${via.entity.plural} ${via.label}`;
    const taken = lists.map(({ name }) => name);
    lists.push({ via, name: newMemberName(entity, label, taken), source: via.entity, isNew: true });
  }
  const own = declaredFields(entity).filter(isRef).filter(isLinkList);
  return [...own.map((via) => ({ name: via.name, via, source: via.target, isNew: false })), ...lists];
}

const usesName = (tree: Tree, name: string): boolean =>
  (tree.op === 'id' && tree.name === name) || tree.args.some((arg) => usesName(arg, name));

function totalTree(
  entity: Entity,
  { list, operation, field = GAP, where }: Total,
  isRequired: boolean,
): Tree {
  const condition = where === '' ? null : (readTree(where, DEFAULT_LIMITS) ?? treeOf('id', GAP));
  let name = list.charAt(0);
  for (let count = 2; isMemberNameTaken(entity, name) || (condition && usesName(condition, name)); count++)
    name = `${list.charAt(0)}${count}`;
  const item = treeOf('id', name);
  const value = treeOf('.', field, item);
  const records = (...more: Tree[]): Tree => {
    const tests = [...(condition ? [renamed(condition, 'it', name)] : []), ...more];
    if (tests.length === 0) return treeOf('id', list);
    return fill(
      '_1.filter(_2, _3)',
      treeOf('id', list),
      item,
      tests.reduce((all, test) => fill('_1 && _2', all, test)),
    );
  };
  if (operation === 'count') return fill('_1.size()', records());
  if (operation !== 'average') return treeOf('rcall', operation, records(), item, value);
  // As in a spreadsheet, an empty cell is no part of an average.
  const counted = isRequired ? records() : records(fill('_1 != null', value));
  return fill('_1.sum(_2, _3) / _4.size()', records(), item, value, counted);
}

/** `field` is the one that the total names. */
export const writeTotal = (entity: Entity, total: Total, field?: Field): string =>
  printTree(totalTree(entity, total, field?.required === true));

/** Null unless the formula is just what `writeTotal` would write, but for the names of its items. */
export function readTotal(entity: Entity, formula: string): Total | null {
  const tree = readTree(formula, DEFAULT_LIMITS);
  const [first] = tree ? chainOf('/', tree) : [];
  if (!tree || first?.op !== 'rcall') return null;
  const [records, , value] = first.args;
  const [list = records!, item, test] = match('_1.filter(_2, _3)', records!) ?? [];
  const operation =
    tree !== first ? 'average' : TOTAL_OPERATIONS.find((one) => one === first.name.replace('size', 'count'));
  const linked = linkedRecordsOf(entity).find(({ name }) => list.op === 'id' && name === list.name);
  const field = linked?.source.fields.get((value && namesOf(value)?.[1]) ?? '');
  if (!linked || !operation || (operation !== 'count' && !field)) return null;
  const where = test ? printTree(renamed(test, item!.name, 'it')) : '';
  const total = { list: linked.name, operation, field: field?.name, where };
  return sameTree(totalTree(entity, total, field?.required === true), tree) ? total : null;
}
