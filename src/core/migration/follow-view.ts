import { fieldOf, type App, type Entity, type Field } from '../definition/model.ts';
import { fieldAt, fieldKey, parseSchemaKey } from '../definition/schema-keys.ts';
import { isDated, isNumeric } from '../fields/field-types.ts';
import {
  narrowed,
  readGrouping,
  readSelection,
  writeGrouping,
  type Narrowing,
} from '../protocol/selection.ts';
import {
  mapConditions,
  readView,
  sortPath,
  UNAVAILABLE_CONDITION,
  writeView,
  type Condition,
} from '../protocol/table-view.ts';
import { follow, followValue, type RenameMap } from './rename-map.ts';

/** A path's new spelling, with the field that it ends in. Null when one of its fields is gone. */
function followPath(entity: Entity, path: string, renameMap: RenameMap): { path: string; end: Field } | null {
  const names: string[] = [];
  let at: Entity | null | undefined = entity;
  let end: Field | undefined;
  for (const name of path.split('.')) {
    end = at?.fields.get(name);
    const successor = end && follow(fieldKey(end), [renameMap]);
    if (!successor) return null;
    names.push(parseSchemaKey(successor.thing).name);
    at = end?.target;
  }
  return end ? { path: names.join('.'), end } : null;
}

/**
 * Whether a saved comparison value still means the same after the field's change. A title is not an id, and 5
 * is not "5.00".
 */
function keepsMeaning(field: Field, renameMap: RenameMap, after: App): boolean {
  const successor = follow(fieldKey(field), [renameMap]);
  if (!successor?.retyped) return true;
  const retyped = fieldAt(after, successor.thing);
  return retyped ? [isNumeric, isDated].some((isAlike) => isAlike(field) && isAlike(retyped)) : false;
}

/** A saved view's query under the names of the next revision. `entity` is that of the revision before. */
export function followView(entity: Entity, query: string, renameMap: RenameMap, after: App): string {
  const view = readView(query);
  const renamed = (path: string): string[] => [followPath(entity, path, renameMap)?.path ?? []].flat();
  const otherOf = (path: string): string | null => {
    if (path === 'me' || path === 'today') return path;
    const ofMe = path.startsWith('me.') ? 'me.' : '';
    const from = ofMe ? fieldOf(entity, 'created_by').target! : entity;
    const successor = followPath(from, path.slice(ofMe.length), renameMap);
    return successor && keepsMeaning(successor.end, renameMap, after) ? ofMe + successor.path : null;
  };
  const condition = (given: Condition): Condition => {
    const { path, value } = given;
    const other = given.other && otherOf(given.other);
    const successor = followPath(entity, path, renameMap);
    const isCompared = value !== null || other !== undefined;
    if (!successor || other === null || (isCompared && !keepsMeaning(successor.end, renameMap, after)))
      return UNAVAILABLE_CONDITION;
    const mapped = (text: string): string => followValue(fieldKey(successor.end), text, [renameMap]) ?? text;
    const values = Array.isArray(value)
      ? value.map(mapped)
      : typeof value === 'string'
        ? mapped(value)
        : value;
    return { ...given, path: successor.path, value: values, other };
  };
  const grouping = (text: string): string[] => {
    const { path, period } = readGrouping(text);
    return renamed(path).map((successor) => writeGrouping(successor, period));
  };
  // One whose field is gone selects nothing, since no record is known to belong to it.
  const narrowing = (given: Narrowing): Narrowing => {
    if (typeof given === 'string' || typeof given[0] === 'number') return given;
    const { path, period } = readGrouping(given[0]);
    const successor = followPath(entity, path, renameMap);
    if (!successor || !keepsMeaning(successor.end, renameMap, after)) return 'false';
    const key = followValue(fieldKey(successor.end), given[1], [renameMap]) ?? given[1];
    return [writeGrouping(successor.path, period), key];
  };
  const byPath = <Value>(values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(values).flatMap(([path, value]) => renamed(path).map((successor) => [successor, value])),
    );
  const { report, within } = view;
  const [measured] = renamed(report?.measure?.path ?? '');
  const { name, narrowings } = readSelection(within?.screen ?? '');
  return writeView({
    ...view,
    conditions: mapConditions(view.conditions, condition),
    sort:
      view.sort?.flatMap((key) => renamed(sortPath(key)).map((path) => key.replace(sortPath(key), path))) ??
      null,
    columns: view.columns?.flatMap(renamed) ?? null,
    pinned: view.pinned.flatMap(renamed),
    widths: byPath(view.widths),
    totals: byPath(view.totals),
    report: report && {
      ...report,
      rows: report.rows.flatMap(grouping),
      columns: report.columns.flatMap(grouping),
      measure: report.measure && measured ? { ...report.measure, path: measured } : null,
    },
    within: within && { ...within, screen: narrowed(name, ...narrowings.map(narrowing)) },
    group: renamed(view.group ?? '')[0] ?? null,
  }).slice(1);
}
