/*
 * A notice holds past values. It records where each was read from, so that they can be hidden when access is
 * taken away.
 */
import { hash } from 'node:crypto';
import type { Entity, Field, List, Row } from '../../../core/definition/model.ts';
import {
  entityAt,
  entityKey,
  fieldAt,
  fieldKey,
  parseSchemaKey,
  type SchemaKey,
} from '../../../core/definition/schema-keys.ts';
import { TRUE } from '../../../core/expression/build.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import {
  allNodes,
  disjuncts,
  isQuery,
  someNode,
  type Expression,
} from '../../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import { Fingerprints } from '../../../core/migration/fingerprint.ts';
import { follow, type RenameMap } from '../../../core/migration/rename-map.ts';
import type { Notice } from '../../../core/protocol/notices.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { renameMapsAfter } from '../../db/stores/definitions.ts';
import type { NoticeParts, NoticeSource, SourceRecord } from '../../db/stores/notices.ts';
import type { Caller } from '../actor.ts';
import { evaluateForCaller, HIDDEN, visibleSource } from '../messages.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { mayReadPastValue, withInputs } from './past-values.ts';
import type { Reader } from './reader.ts';

/** For a value that was computed from more records than this, such as a large total, only the grants are recorded. */
const MOST_RECORDS = 50;

class TooManyRecords extends Error {}

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value), 'base64url');

/** Whether a formula can give one value or another, as `private ? 'Private' : name` does. */
const canMask = (field: Field): boolean =>
  withInputs(field).some(({ formula }) => formula && someNode(formula, ({ kind }) => kind === 'conditional'));

/** Notes every record and field that is read through it. */
class TrackingUnitOfWork extends UnitOfWork {
  readonly sources = new Map<string, NoticeSource>();
  private listed = 0;

  override async selectVisible(query: Parameters<UnitOfWork['selectVisible']>[0]): Promise<Row[]> {
    const { entity, ids, referringTo, fields = [] } = query;
    const read = [...fields, ...(referringTo ? [referringTo.ref] : [])];
    const rows = await super.selectVisible({
      ...query,
      fields: read,
      ...(!ids && { limit: MOST_RECORDS + 1 }),
    });
    if (referringTo) {
      const [key, id] = [fieldKey(referringTo.ref), referringTo.ids[0]!];
      this.sources.set(`list ${key}${id}`, { thing: key, id, isList: true });
    }
    if (!ids && (this.listed += rows.length) > MOST_RECORDS) throw new TooManyRecords();
    for (const row of rows) {
      const id = ids?.[0] ?? (row.id as string);
      for (const field of read.filter(({ name }) => Object.hasOwn(row, name))) {
        const key = field.name === 'id' ? entityKey(entity) : fieldKey(field);
        this.sources.set(key + id, {
          thing: key,
          id,
          ...(canMask(field) && { value: digest(row[field.name]) }),
        });
      }
    }
    return rows;
  }
}

/** The records on which the caller may read an entity or a field, or undefined if it no longer exists. */
function conditionOf({ app, access }: Caller, key: SchemaKey): Expression | undefined {
  const field = fieldAt(app, key);
  const entity = parseSchemaKey(key).kind === 'field' ? field?.entity : entityAt(app, key);
  const shown = field ? access.memberCondition(field) : TRUE;
  return entity && (shown === TRUE ? access.rowCondition(entity) : shown);
}

/**
 * One digest for each branch of the condition. `nameOf` gives the names that entities and fields had when the
 * notice was made.
 */
function grantDigests(
  { app }: Caller,
  condition: Expression,
  nameOf = (key: SchemaKey): SchemaKey => key,
): string[] {
  const prints = new Fingerprints(nameOf, app.timezone);
  return disjuncts(condition).map((side) => digest(prints.of(side)));
}

function formerName(key: SchemaKey, since: RenameMap[]): SchemaKey {
  return since.reduceRight(
    (name, { became }) => Object.keys(became).find((old) => became[old] === name) ?? name,
    key,
  );
}

function grantsBehind(caller: Caller, expression: Expression): NoticeSource[] {
  const keys = allNodes(expression).flatMap((node) => {
    if (node.kind === 'field') return fieldKey(node.field);
    return node.type.kind === 'list' && node.type.of.kind === 'record' ? entityKey(node.type.of.entity) : [];
  });
  return [...new Set(keys)].map((key) => ({
    thing: key,
    grants: grantDigests(caller, conditionOf(caller, key)!),
  }));
}

/** An expression's value as the caller may read it, with what it was read from. */
export async function readWithSources(
  { caller, connection }: Reader,
  expression: Expression,
  variables: Readonly<Record<string, Value>>,
): Promise<{ value: Value; sources: NoticeSource[] } | typeof HIDDEN> {
  const hasLists = someNode(expression, isQuery);
  const noting = new TrackingUnitOfWork(caller, connection);
  const value = await evaluateForCaller(
    hasLists ? new UnitOfWork(caller, connection) : noting,
    expression,
    variables,
  );
  if (value === HIDDEN) return HIDDEN;
  if (!hasLists) return { value, sources: [...noting.sources.values()] };

  // SQL does not tell which records went into a result, so the lists are gone through once more, record by record.
  const source = { ...visibleSource(noting), query: undefined };
  const bare = Object.entries(variables).map(([name, given]): [string, Value] => [
    name,
    given instanceof RecordValue ? new RecordValue(given.entity, given.id) : given,
  ]);
  try {
    await evaluate(expression, {
      evalContext: caller.evalContext,
      source,
      variables: Object.fromEntries(bare),
    });
  } catch (error) {
    if (!(error instanceof TooManyRecords)) throw error;
  }
  // The absence of further records in a list also depends on the grants.
  return { value, sources: [...noting.sources.values(), ...grantsBehind(caller, expression)] };
}

interface Wanted {
  source: SourceRecord;
  field?: Field;
  list?: List;
}

/** The sources, among those on one entity's records, that the caller may no longer read. */
async function lostOn(
  { caller, connection }: Reader,
  entity: Entity,
  wanted: Wanted[],
): Promise<NoticeSource[]> {
  const needed = new Set(wanted.flatMap(({ field }) => (field ? withInputs(field) : [])));
  const query = {
    entity,
    ids: [...new Set(wanted.map(({ source }) => source.id))],
    fields: [...entity.fields.values()].filter((field) => field.name === 'id' || needed.has(field)),
    lists: [...entity.lists.values()].filter((list) => wanted.some((one) => one.list === list)),
    trash: 'too' as const,
  };
  const records = new Map(
    (await selectRecords(connection, caller.view, query)).map((one) => [one.row.id, one]),
  );
  const isReadable = ({ source, field, list }: Wanted): boolean => {
    const { row, lists } = records.get(source.id) ?? {};
    if (!row || (list && !lists!.includes(list)) || (field && !Object.hasOwn(row, field.name))) return false;
    if (!field || source.value === undefined || source.value === digest(row[field.name])) return true;
    return mayReadPastValue(caller.access, field, row);
  };
  return wanted.filter((one) => !isReadable(one)).map(({ source }) => source);
}

/** The sources of these notices that the caller may no longer read. */
export async function lostSources(reader: Reader, notices: NoticeParts[]): Promise<Set<NoticeSource>> {
  const { caller, connection } = reader;
  const lost = new Set<NoticeSource>();
  const oldest = notices.reduce((least, { revision }) => Math.min(least, revision), Infinity);
  const renameMaps = notices.length > 0 ? await renameMapsAfter(connection, oldest) : [];
  const byEntity = new Map<Entity, Wanted[]>();
  const want = (entity: Entity, wanted: Wanted): unknown =>
    byEntity.get(entity)?.push(wanted) ?? byEntity.set(entity, [wanted]);

  for (const { revision, pieces, leadsTo } of notices) {
    const since = renameMaps.filter((renameMap) => renameMap.revision > revision);
    const sources = [...pieces, leadsTo].flatMap((part) => (typeof part === 'object' ? part.sources : []));
    for (const source of sources) {
      const key = follow(source.thing, since)?.thing;
      const [condition, field] = [key && conditionOf(caller, key), fieldAt(caller.app, key)];
      if (!condition) lost.add(source);
      else if ('grants' in source) {
        const held = grantDigests(caller, condition, (name) => formerName(name, since));
        if (condition !== TRUE && !source.grants.every((grant) => held.includes(grant))) lost.add(source);
      } else if (source.isList) {
        const list = [...(field?.target?.lists.values() ?? [])].find(({ via }) => via === field);
        if (field?.target) want(field.target, { source, list });
        else lost.add(source);
      } else if (condition !== TRUE || source.value !== undefined)
        want(field?.entity ?? entityAt(caller.app, key)!, { source, field });
    }
  }
  for (const [entity, wanted] of byEntity)
    for (const source of await lostOn(reader, entity, wanted)) lost.add(source);
  return lost;
}

/** The other record that a notice leads to, as long as the caller may read it and the way to it. */
export async function otherRecordOf(
  { caller, connection }: Reader,
  { revision, leadsTo }: NoticeParts,
  lost: Set<NoticeSource>,
): Promise<Notice['record']> {
  if (!leadsTo || leadsTo.sources.some((source) => lost.has(source))) return null;
  const key = follow(leadsTo.entity, await renameMapsAfter(connection, revision))?.thing;
  const entity = entityAt(caller.app, key);
  return entity ? { entity: entity.name, id: leadsTo.id } : null;
}
