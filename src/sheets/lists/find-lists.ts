/** Finds the columns whose cells list tags, or records of a table. */
import { hasChoices, traitsOf } from '../../core/fields/field-types.ts';
import { MOST_LINKS } from '../../core/fields/ref.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { splitNames } from '../../core/values/name-lists.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import { holdsWords } from '../infer/column-type.ts';
import { refsOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { canBeTarget, identifiesOwnTable } from '../infer/keys.ts';
import { textOf, type SheetRow } from '../read/source.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import { firstRows } from '../table/first-rows.ts';
import type { SheetColumn } from '../table/table.ts';
import { keyText } from '../values/cell-reader.ts';
import { isMarker } from '../values/null-markers.ts';
import { findReverseLinks, isTooLong } from './reverse-links.ts';
import { areTags, mayBeTags, type CellItems } from './tags.ts';

type Splitter = (text: string) => string[];

/** A column as a list of items. */
export interface ItemList {
  itemsIn: Splitter;
  /** The column with the profile of its items, in place of that of its cells. */
  items: SheetColumn;
  /** The most items that a cell has. */
  longest: number;
}

/** What a column's cells would list, going by its first rows where it has many different ones. */
interface Glance {
  itemsIn: Splitter;
  cells: (CellItems & { text: string })[];
}

const TRIED_CELLS = 500;
/** Names with commas in them count as several items at first, of which the key has none. */
const LEAST_SHARE = 1 / 3;

/** The start page asks again after every correction, and reading a column again would give the same. */
const glances = new WeakMap<ColumnProfile, Glance | null>();
const itemLists = new WeakMap<ColumnProfile, { key?: ColumnProfile; list: ItemList }>();

function countedTexts({ position }: SheetColumn, rows: SheetRow[]): { text: string; count: number }[] {
  const counts = new Map<string, number>();
  for (const { cells } of rows) {
    const text = withoutOuterSpaces(textOf(cells[position]));
    if (text !== '' && !isMarker(text)) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return [...counts].map(([text, count]) => ({ text, count }));
}

async function glanceAt({ table }: DraftTable, columns: DraftColumn[]): Promise<void> {
  let first: SheetRow[] | undefined;
  for (const { column } of columns.filter((one) => !glances.has(one.column.profile))) {
    const { profile } = column;
    const values = profile.values
      ? [...profile.values.values()]
      : countedTexts(column, (first ??= await firstRows(table)));
    // Where semicolons or line breaks separate the items, a comma is part of one.
    const keepsCommas = values.some(({ text }) => /[;\n]/.test(text));
    const itemsIn: Splitter = (text) =>
      splitNames(text, (name) => keepsCommas && name !== '' && !/[;\n]/.test(name));
    const cells = values.map(({ text, count }) => ({ text, count, items: itemsIn(text) }));
    glances.set(profile, cells.some(({ text, items }) => items[0] !== text) ? { itemsIn, cells } : null);
  }
}

/** With a `key`, its values are single items even if they hold commas. */
async function itemListOf(
  { column, parent }: DraftColumn,
  glance: Glance,
  key?: ColumnProfile,
): Promise<ItemList> {
  const known = itemLists.get(column.profile);
  if (known && known.key === key) return known.list;
  const itemsIn: Splitter = key
    ? (text) => splitNames(text, (name) => key.distinct.has(keyText(name)))
    : glance.itemsIn;
  const profile = new ColumnProfile();
  let longest = 0;
  const add = (text: string, row: number): void => {
    const items = isMarker(text) ? [text] : itemsIn(text);
    longest = Math.max(longest, items.length);
    for (const item of items) profile.add(item, row);
  };
  const { values, markers, filled } = column.profile;
  if (values) {
    for (const { text, row, count } of [...values.values(), ...markers.values()])
      for (let done = 0; done < count; done++) add(text, row);
  } else {
    for await (const rows of parent.table.records())
      for (const { cells, number } of rows) add(withoutOuterSpaces(textOf(cells[column.position])), number);
  }
  profile.settle();
  // It counts the rows that have a value, and not their items.
  profile.filled = filled;
  const list = { itemsIn, items: { ...column, profile }, longest };
  itemLists.set(column.profile, { key, list });
  return list;
}

/** The key that has the most of the items, unless it has few, or a key has all of the cells as they stand. */
function listedKey({ cells }: Glance, keys: DraftColumn[]): ColumnProfile | undefined {
  const some = cells.slice(0, TRIED_CELLS);
  const [whole, items] = [some.map(({ text }) => text), [...new Set(some.flatMap((cell) => cell.items))]];
  const shareIn = ({ distinct }: ColumnProfile, texts: string[]): number =>
    texts.filter((text) => distinct.has(keyText(text))).length / texts.length;
  const profiles = keys.map(({ column }) => column.profile);
  const [best] = profiles
    .map((profile) => ({ profile, share: shareIn(profile, items) }))
    .sort((a, b) => b.share - a.share);
  const isBetter = best && profiles.every((profile) => shareIn(profile, whole) < 1);
  return isBetter && best.share >= LEAST_SHARE ? best.profile : undefined;
}

function readAsList(draft: DraftColumn, list: ItemList): void {
  draft.list = list;
  draft.column = list.items;
}

async function settleTags(draft: DraftColumn, glance: Glance): Promise<void> {
  const { cells } = glance;
  const { type, multiple } = draft.correction;
  // An item that reads as an empty cell could not be a value.
  const hidesMarker = cells.some(({ items }) => items.some((item) => draft.markers.has(item)));
  draft.mayBeTags = !draft.column.validation?.list && !hidesMarker && mayBeTags(cells);
  const isWanted = type === undefined ? areTags(cells, draft.words) : hasChoices({ type }) && multiple;
  if (!draft.mayBeTags || !isWanted) return;
  const list = await itemListOf(draft, glance);
  const { values, markers } = list.items.profile;
  const all = [...(values?.keys() ?? [])];
  const gainsMarker = [...draft.markers].some(
    (text) => markers.get(text)?.count !== draft.column.profile.markers.get(text)?.count,
  );
  draft.mayBeTags = values !== null && !gainsMarker && mayBeTags([{ items: all, count: 1 }]);
  if (!draft.mayBeTags) return;
  readAsList(draft, list);
  draft.type = 'choice';
  draft.guess = { type: 'choice', evidence: sheetMessages(draft.column).lists.tags({ count: all.length }) };
}

/**
 * Runs the search for links with lists taken apart, so that each item is matched. A list that is then no link may be one
 * of tags. A formula takes a cell as one text, so the columns that have one or are read by one stay whole.
 */
export async function withListsApart(
  tables: DraftTable[],
  existing: DraftTable[],
  readByFormulas: ReadonlySet<DraftColumn>,
  findLinks: () => Promise<void>,
): Promise<void> {
  const keys = [...tables, ...existing].flatMap(({ columns }) => columns).filter(canBeTarget);
  const found: { draft: DraftColumn; glance: Glance; whole: Pick<DraftColumn, 'column' | 'type'> }[] = [];
  for (const table of tables) {
    // Older exports from Notion name a page by its address.
    const columns = table.columns
      .filter(
        ({ guess, column, computes }) =>
          (holdsWords(guess.type) || traitsOf(guess).takesHyperlink) && !column.holds && !computes,
      )
      .filter((draft) => !readByFormulas.has(draft));
    await glanceAt(table, columns);
    for (const draft of columns) {
      const glance = glances.get(draft.column.profile);
      if (!glance) continue;
      found.push({ draft, glance, whole: { column: draft.column, type: draft.type } });
      if (draft.correction.type !== undefined || draft.correction.link === null) continue;
      if (keys.includes(draft) && identifiesOwnTable(draft)) continue;
      const key = listedKey(
        glance,
        keys.filter((other) => other !== draft),
      );
      if (!key) continue;
      readAsList(draft, await itemListOf(draft, glance, key));
      draft.type = 'text';
    }
  }
  await findLinks();
  await findReverseLinks(tables);
  for (const draft of tables.flatMap(refsOf).filter(isTooLong)) {
    Object.assign(draft, { target: null, unmatched: undefined, linkEvidence: [] });
    draft.warnings = [sheetMessages(draft.column).lists.tooLong({ most: MOST_LINKS })];
  }
  const targets = tables.flatMap(({ columns }) => columns.map(({ target }) => target));
  for (const { draft, glance, whole } of found.filter((one) => !one.draft.target)) {
    Object.assign(draft, whole, { list: undefined });
    if (!targets.includes(draft) && !draft.nearTarget) await settleTags(draft, glance);
  }
}
