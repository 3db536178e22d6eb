import { isRef, type Entity, type Field, type List } from '../../../core/definition/model.ts';
import { asText, path, self } from '../../../core/expression/build.ts';
import { tooLarge } from '../../../core/limits.ts';
import { perObject } from '../../../core/per-object.ts';
import type { RecordJson, Titles } from '../../../core/protocol/records.ts';
import { selectRecords, type RecordQuery, type SelectedRecord } from '../../db/entities/select.ts';
import { describeFiles, isFile } from './files.ts';
import type { Reader } from './reader.ts';
import type { Shape } from './shape.ts';

export interface Fetched extends Pick<SelectedRecord, 'lists' | 'referent' | 'position'> {
  record: RecordJson;
  /** How many records this one is when it is written out, with all that is expanded in it. */
  size: number;
}

type Query = Omit<RecordQuery, 'entity' | 'fields' | 'lists' | 'extras'>;

const ownTitle = perObject((entity: Entity) => asText(self(entity)));
const titleBehind = perObject((ref: Field) => asText(path(ref.entity, [ref])));

function requireWithinLimit({ caller: { limits } }: Reader, size: number): void {
  if (size > limits.replyRecords) throw tooLarge(limits, 'replyRecords');
}

async function expandRef(
  reader: Reader,
  parents: Fetched[],
  ref: Field,
  shape: Shape,
  titles: boolean,
): Promise<void> {
  const referring = parents.filter(({ record }) => typeof record[ref.name] === 'string');
  const ids = [...new Set(referring.map(({ record }) => record[ref.name] as string))];
  const targets = new Map(
    (await fetchRecords(reader, shape, { ids }, titles)).map((target) => [target.record.id, target]),
  );
  for (const parent of referring) {
    const id = parent.record[ref.name] as string;
    const target = targets.get(id);
    parent.record[ref.name] = target?.record ?? { id };
    parent.size += target?.size ?? 0;
  }
}

async function expandList(
  reader: Reader,
  parents: Fetched[],
  list: List,
  shape: Shape,
  titles: boolean,
): Promise<void> {
  const showing = new Map(
    parents.filter(({ lists }) => lists.includes(list)).map((parent) => [parent.record.id, parent]),
  );
  for (const parent of showing.values()) parent.record[list.name] = [];
  const referringTo = { ref: list.via, ids: [...showing.keys()] };
  const limit = list.owned ? undefined : reader.caller.limits.replyRecords + 1;
  for (const item of await fetchRecords(reader, shape, { referringTo, limit }, titles)) {
    const parent = showing.get(item.referent ?? '')!;
    (parent.record[list.name] as RecordJson[]).push(item.record);
    parent.size += item.size;
  }
}

/** Records in the caller's view, in the given shape. Each expanded ref or list costs one query, whatever the page's size. */
export async function fetchRecords(
  reader: Reader,
  shape: Shape,
  query: Query,
  titles = false,
): Promise<Fetched[]> {
  const { caller, connection } = reader;
  const { entity } = shape;
  const { access } = caller;
  const fields = shape.fields
    ? [...shape.fields].filter((field) => access.mayRead(field))
    : access.readableFields(entity);
  const lists = [...shape.expanded.keys()].filter((member) => 'via' in member);
  const refs = titles ? fields.filter(isRef) : [];
  const extras = titles ? [ownTitle(entity), ...refs.map(titleBehind)] : [];

  const selected = await selectRecords(
    connection,
    caller.view,
    Object.assign({ entity, fields, lists, extras }, query),
  );
  const fetched = selected.map((one): Fetched => {
    const record = one.row as RecordJson;
    if (titles) {
      const [title = null, ...ofRefs] = one.extras as (string | null)[];
      const shown = refs.flatMap((ref, index) =>
        Object.hasOwn(one.row, ref.name) ? [[ref.name, ofRefs[index] ?? null]] : [],
      );
      Object.assign(record, { _title: title, _titles: Object.fromEntries(shown) as Titles });
    }
    return { record, lists: one.lists, referent: one.referent, position: one.position, size: 1 };
  });
  const files = fields
    .filter(isFile)
    .flatMap(({ name }) => fetched.map(({ record }): [object, string] => [record, name]));
  if (files.length > 0) await describeFiles(reader, files);
  for (const [member, inner] of fetched.length > 0 ? shape.expanded : []) {
    await ('via' in member
      ? expandList(reader, fetched, member, inner, titles)
      : expandRef(reader, fetched, member, inner, titles));
  }
  requireWithinLimit(
    reader,
    fetched.reduce((sum, { size }) => sum + size, 0),
  );
  return fetched;
}

/** The titles of those of the records that the caller may read. */
export async function titlesOf(
  { caller, connection }: Reader,
  entity: Entity,
  ids: string[],
  trash?: 'too',
): Promise<Titles> {
  const query = {
    entity,
    ids: [...new Set(ids)],
    trash,
    fields: [],
    extras: [self(entity), asText(self(entity))],
  };
  const found = await selectRecords(connection, caller.view, query);
  return Object.fromEntries(found.map(({ extras }) => extras)) as Titles;
}
