import {
  fieldOf,
  isRef,
  type Entity,
  type Field,
  type List,
  type Ref,
} from '../../../core/definition/model.ts';
import { ancestorsOf, treeOf } from '../../../core/definition/trees.ts';
import { asText, each, field, path, self, textLiteral } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { TEXT } from '../../../core/expression/types.ts';
import { isFile, isLinkList } from '../../../core/fields/field-types.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import { tooLarge } from '../../../core/limits.ts';
import { perObject } from '../../../core/per-object.ts';
import type { RecordJson, Titles } from '../../../core/protocol/records.ts';
import { shortened } from '../../../core/shortened.ts';
import {
  recordPages,
  selectFirstRecords,
  type RecordQuery,
  type SelectedRecord,
} from '../../db/entities/select.ts';
import { bytesOfValues } from '../../db/first-rows.ts';
import { describeFiles } from './files.ts';
import type { Reader } from './reader.ts';
import type { Projection } from './projection.ts';

export interface Fetched extends Pick<SelectedRecord, 'lists' | 'referent' | 'position'> {
  record: RecordJson;
  /** The number of records in this one's JSON, counting itself and all that are expanded in it. */
  size: number;
  /** About how many bytes that takes. */
  bytes: number;
}

/** The first records of a query. */
export interface FetchedPage {
  fetched: Fetched[];
  /** Whether the page ended at its size limit, so that the query may have more records. */
  isCut: boolean;
}

type FetchQuery = Omit<RecordQuery, 'entity' | 'fields' | 'lists' | 'extras'>;

/** In characters, where a title only names a record beside other things, and may do so many times in a reply. */
export const LONGEST_TITLE = 1000;

/** A path names only this many of the nearest records above. */
const LONGEST_PATH = 20;

const ownTitle = perObject((entity: Entity) => asText(self(entity)));
/** What a value is shown with: a ref's title, or the currency or unit that a decimal takes from a field. */
const titleBehind = perObject((one: Field) => asText(path(one.entity, one.measuredBy?.path ?? [one])));

export const bytesOf = (fetched: Fetched[]): number => fetched.reduce((sum, { bytes }) => sum + bytes, 0);

async function addListTitles(reader: Reader, { name, target }: Field, fetched: Fetched[]): Promise<void> {
  const showing = fetched.filter(({ record }) => Object.hasOwn(record, name));
  const ids = showing.flatMap(({ record }) => idsIn(record[name]));
  const titles = await titlesOf(reader, target!, ids, 'too');
  for (const one of showing) {
    const listed = idsIn(one.record[name]).map((id) => titles[id] ?? null);
    one.record._titles![name] = listed;
    one.bytes += bytesOfValues(listed);
  }
}

const idsAbove = perObject((tree: Ref): Expression => ({
  kind: 'join',
  operands: [
    each('map', ancestorsOf(self(tree.entity), tree), (above) => field(above, fieldOf(tree.entity, 'id'))),
    textLiteral(' '),
  ],
  type: TEXT,
}));

/** `above` has the ids of each record's ancestors in one text, nearest first. */
async function addPaths(reader: Reader, tree: Ref, fetched: Fetched[], above: unknown[]): Promise<void> {
  const paths = above.map((text) =>
    typeof text === 'string' ? text.split(' ', LONGEST_PATH).reverse() : [],
  );
  const titles = await titlesOf(reader, tree.entity, paths.flat());
  for (const [index, one] of fetched.entries()) {
    one.record._path = paths[index]!.map((id) => ({ id, title: titles[id] ?? null }));
    one.bytes += bytesOfValues(one.record._path.flatMap(({ id, title }) => [id, title]));
  }
}

/** The first records in the caller's view, with nothing expanded yet. */
async function fetchRows(
  reader: Reader,
  shape: Projection,
  query: FetchQuery,
  titles: boolean,
  bytes: number,
): Promise<FetchedPage> {
  const { caller, connection } = reader;
  const { entity } = shape;
  const { access } = caller;
  const fields = shape.fields
    ? [...shape.fields].filter((field) => access.mayRead(field))
    : access.readableFields(entity);
  const lists = [...shape.expanded.keys()].filter((member) => 'via' in member);
  const refs = titles ? fields.filter((field) => field.measuredBy ?? (isRef(field) && !field.multiple)) : [];
  const extras = titles ? [ownTitle(entity), ...refs.map(titleBehind)] : [];
  const tree = titles ? treeOf(entity) : null;
  if (tree) extras.push(idsAbove(tree));

  const { rows, sizes, isCut } = await selectFirstRecords(
    connection,
    caller.view,
    Object.assign({ entity, fields, lists, extras }, query),
    bytes,
  );
  const fetched = rows.map((one, at): Fetched => {
    const record = one.row as RecordJson;
    if (titles) {
      const [title = null, ...ofRefs] = one.extras as (string | null)[];
      const shown = refs.flatMap((ref, index) =>
        Object.hasOwn(one.row, ref.name) ? [[ref.name, ofRefs[index] ?? null]] : [],
      );
      Object.assign(record, { _title: title, _titles: Object.fromEntries(shown) as Titles });
    }
    const { lists, referent, position } = one;
    return { record, lists, referent, position, size: 1, bytes: sizes[at]! };
  });
  if (titles) for (const ref of fields.filter(isLinkList)) await addListTitles(reader, ref, fetched);
  if (tree)
    await addPaths(
      reader,
      tree,
      fetched,
      rows.map((one) => one.extras.at(-1)),
    );
  const files = fields
    .filter(isFile)
    .flatMap(({ name }) => fetched.map(({ record }): [object, string] => [record, name]));
  if (files.length > 0) await describeFiles(reader, files);
  return { fetched, isCut };
}

/** Expands the refs and lists of some records, with one query for each, until the byte budget runs out. */
class Expansion {
  constructor(
    private readonly reader: Reader,
    private readonly titles: boolean,
    private remaining: number,
  ) {}

  /** Copies of the records with all expanded that the shape asks for, or null if that does not fit. */
  async of(records: Fetched[], shape: Projection): Promise<Fetched[] | null> {
    if (shape.expanded.size === 0 || records.length === 0) return records;
    const parents = records.map((one) => ({ ...one, record: { ...one.record } }));
    for (const [member, inner] of shape.expanded) {
      const fits = await ('via' in member
        ? this.expandList(parents, member, inner)
        : this.expandRef(parents, member, inner));
      if (!fits) return null;
    }
    return parents;
  }

  private async fetch(shape: Projection, query: FetchQuery): Promise<Fetched[] | null> {
    const { fetched, isCut } = await fetchRows(this.reader, shape, query, this.titles, this.remaining);
    this.remaining -= bytesOf(fetched);
    return isCut ? null : this.of(fetched, shape);
  }

  private async expandRef(parents: Fetched[], ref: Field, shape: Projection): Promise<boolean> {
    const referring = parents.filter(({ record }) => idsIn(record[ref.name]).length > 0);
    const ids = [...new Set(referring.flatMap(({ record }) => idsIn(record[ref.name])))];
    const found = await this.fetch(shape, { ids });
    if (!found) return false;
    const targets = new Map(found.map((target) => [target.record.id, target]));
    for (const parent of referring) {
      const records = idsIn(parent.record[ref.name]).map((id) => {
        const target = targets.get(id);
        parent.size += target?.size ?? 0;
        parent.bytes += target?.bytes ?? 0;
        return target?.record ?? { id };
      });
      parent.record[ref.name] = ref.multiple ? records : records[0];
    }
    return true;
  }

  private async expandList(parents: Fetched[], list: List, shape: Projection): Promise<boolean> {
    const showing = new Map(
      parents.filter(({ lists }) => lists.includes(list)).map((parent) => [parent.record.id, parent]),
    );
    for (const parent of showing.values()) parent.record[list.name] = [];
    const referringTo = { ref: list.via, ids: [...showing.keys()] };
    const limit = list.owned ? undefined : this.reader.caller.limits.replyRecords + 1;
    const items = await this.fetch(shape, { referringTo, limit });
    for (const item of items ?? []) {
      for (const parent of idsIn(item.referent).flatMap((id) => showing.get(id) ?? [])) {
        (parent.record[list.name] as RecordJson[]).push(item.record);
        parent.size += item.size;
        parent.bytes += item.bytes;
      }
    }
    return items !== null;
  }
}

const hasOnlyLines = (shape: Projection): boolean =>
  [...shape.expanded].every(([member, inner]) => 'via' in member && member.owned && hasOnlyLines(inner));

/**
 * A single record with its lines gets a larger budget than a reply, since it may have been written when the
 * limits were higher.
 */
async function expandAlone(
  reader: Reader,
  shape: Projection,
  one: Fetched,
  titles: boolean,
): Promise<Fetched> {
  if (shape.expanded.size === 0) return one;
  const { limits } = reader.caller;
  const most = Math.max(limits.replyBytes, hasOnlyLines(shape) ? limits.workBytes : 0);
  const [expanded] = (await new Expansion(reader, titles, most - one.bytes).of([one], shape)) ?? [];
  if (!expanded || expanded.bytes > most)
    throw tooLarge(limits, hasOnlyLines(shape) ? 'workBytes' : 'replyBytes');
  return expanded;
}

/** Expands as many of the first records as fit a page. It tries all at once, and otherwise groups of growing size. */
async function expandFirst(
  reader: Reader,
  shape: Projection,
  records: Fetched[],
  titles: boolean,
): Promise<Fetched[]> {
  const { pageBytes, replyBytes } = reader.caller.limits;
  const all = records.length === 1 ? null : await new Expansion(reader, titles, pageBytes).of(records, shape);
  // A record that is read once may be expanded many times, so the size of the first record is checked too.
  if (all && (all[0]?.bytes ?? 0) <= replyBytes) return all;
  const done = [await expandAlone(reader, shape, records[0]!, titles)];
  while (done.length < records.length && bytesOf(done) < pageBytes) {
    const group = records.slice(done.length, 2 * done.length);
    const expanded = await new Expansion(reader, titles, pageBytes - bytesOf(done)).of(group, shape);
    if (!expanded) break;
    for (const one of expanded) done.push(one);
  }
  return done;
}

/** As many of the query's records as fit the bytes of a page, but at least one: in the caller's view, and in the given shape. */
export async function fetchPage(
  reader: Reader,
  shape: Projection,
  query: FetchQuery,
  titles = false,
): Promise<FetchedPage> {
  const { limits } = reader.caller;
  const rows = await fetchRows(reader, shape, query, titles, limits.pageBytes);
  const fetched: Fetched[] = [];
  let [size, bytes] = [0, 0];
  for (const one of await expandFirst(reader, shape, rows.fetched, titles)) {
    if ((bytes += one.bytes) > limits.pageBytes && fetched.length > 0) break;
    if ((size += one.size) > limits.replyRecords) throw tooLarge(limits, 'replyRecords');
    fetched.push(one);
  }
  return { fetched, isCut: rows.isCut || fetched.length < rows.fetched.length };
}

/** The titles of those of the records that the caller may read. */
export async function titlesOf(
  { caller, connection }: Reader,
  entity: Entity,
  ids: string[],
  trash?: 'too',
): Promise<Titles> {
  const titles: Titles = {};
  const query = { entity, trash, fields: [], extras: [self(entity), asText(self(entity))] };
  for await (const page of recordPages(
    connection,
    caller.view,
    { ...query, ids: [...new Set(ids)] },
    caller.limits.pageBytes,
  )) {
    for (const { extras } of page) {
      const [id, title] = extras as [string, string | null];
      titles[id] = title && shortened(title, LONGEST_TITLE);
    }
  }
  return titles;
}
