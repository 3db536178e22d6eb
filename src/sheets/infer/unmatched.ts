import { distance } from 'fastest-levenshtein';
import { isInteger, parseFieldValue } from '../../core/fields/field-types.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import type { ProposedColumn, TargetRecord } from '../../core/protocol/proposal.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import { textOf } from '../read/source.ts';
import { cited } from '../table/spelling.ts';
import { keyText, looseText } from '../values/cell-reader.ts';
import { isMarker } from '../values/null-markers.ts';
import { listed, quoted } from '../wording.ts';
import { mayNameRecord } from './column-type.ts';
import { isUnique, namedBy, type DraftColumn } from './draft.ts';
import { keyTextOf } from './full-name.ts';
import { tableLabels } from './labels.ts';
import { chooseTitle } from './presentation.ts';

const LISTED_VALUES = 100;
const LISTED_RECORDS = 1000;
const NEAREST = 5;
/** Each listed value is compared with each record, so only this many records are searched for a near spelling. */
const SEARCHED_RECORDS = 20_000;
const COMPARED_LENGTH = 100;

interface Candidate extends TargetRecord {
  /** Among its table's records, from 0. */
  position: number;
  /** What it has in the target column. */
  text: string;
}

interface UnmatchedCell {
  text: string;
  row: number;
  count: number;
  isAmbiguous: boolean;
  nearest: Candidate[];
  hasSuggestion: boolean;
  canAdd: boolean;
  mend: Candidate | 'add' | 'empty' | null;
}

export interface UnmatchedCells {
  /** By `keyText`, in the order of the rows. */
  cells: Map<string, UnmatchedCell>;
  records: Candidate[];
}

async function* recordsOf(target: DraftColumn): AsyncGenerator<Candidate[]> {
  const { parent } = target;
  const { recordInRow } = sheetMessages(target.column).links;
  const beside = [...chooseTitle(parent), ...parent.columns].find(
    (column) => column !== target && !target.parts?.includes(column),
  );
  const isTelling = isUnique(target) && !target.column.profile.number.point.all;
  let position = 0;
  for await (const rows of parent.table.records()) {
    yield rows.map(({ cells, number }) => {
      const text = withoutOuterSpaces(keyTextOf(target, cells));
      const detail = beside && !isTelling ? keyTextOf(beside, cells).trim().slice(0, COMPARED_LENGTH) : '';
      const record = [text, detail].filter(Boolean).join(' · ');
      return {
        id: parent.existing?.ids[position] ?? String(number),
        label: parent.existing || isUnique(target) ? record : recordInRow({ record, row: number }),
        position: position++,
        text,
      };
    });
  }
}

/** The texts that several of the target's records have, by `keyText`. */
async function repeatedTexts(target: DraftColumn): Promise<Set<string>> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  if (isUnique(target)) return repeated;
  for await (const records of recordsOf(target))
    for (const key of records.map(({ text }) => keyText(text))) (seen.has(key) ? repeated : seen).add(key);
  return repeated;
}

async function* valuesOf({
  column,
  parent,
  list,
}: DraftColumn): AsyncGenerator<{ text: string; row: number; count: number }[]> {
  if (column.profile.values) {
    yield [...column.profile.values.values()];
    return;
  }
  for await (const rows of parent.table.records()) {
    yield rows.flatMap(({ cells, number }) => {
      const cell = cells[column.position];
      const text = withoutOuterSpaces(textOf(cell));
      return text === '' || (typeof cell === 'string' && isMarker(text))
        ? []
        : (list?.itemsIn(text) ?? [text]).map((name) => ({ text: name, row: number, count: 1 }));
    });
  }
}

/** What a new record gets in each column. A full name is split before its last word. */
export function partsOf(target: DraftColumn, text: string): [DraftColumn, string][] {
  const [first, last] = target.parts ?? [];
  if (!first || !last) return [[target, text]];
  const at = text.lastIndexOf(' ');
  return [
    [first, text.slice(0, Math.max(0, at))],
    [last, text.slice(at + 1)],
  ];
}

export function addedValue(column: DraftColumn, text: string): string | number {
  return isInteger(column) ? Number(keyText(text)) : text;
}

function canAdd(target: DraftColumn, name: string): boolean {
  const { existing } = target.parent;
  if (existing) return Boolean(existing.addsBy[target.id]);
  return partsOf(target, name).every(([column, text]) => {
    if (isInteger(column)) return /^(0|[1-9]\d{0,14})$/.test(keyText(text));
    const field = { name: '', label: '', type: column.type, required: false };
    return text !== '' && mayNameRecord(column) && parseFieldValue(field, text).ok;
  });
}

const compared = (text: string): string => looseText(keyText(text)).slice(0, COMPARED_LENGTH);
const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** Order 99 is not order 98 with a slip, so a record with other digits is never near. */
function findNearest(cell: UnmatchedCell, records: { record: Candidate; text: string }[]): void {
  const wanted = compared(cell.text);
  const tolerance = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  const edits = (text: string): number => {
    if (text.startsWith(`${wanted} `) || wanted.startsWith(`${text} `)) return tolerance;
    return Math.abs(text.length - wanted.length) > tolerance ? Infinity : distance(wanted, text);
  };
  const near = records
    .map(({ record, text }) => ({ record, text, edits: edits(text) }))
    .filter(({ text, edits }) => edits <= tolerance && digitsOf(text) === digitsOf(wanted))
    .sort((a, b) => a.edits - b.edits);
  cell.nearest = near.slice(0, NEAREST).map(({ record }) => record);
  cell.hasSuggestion = near.length > 0 && !cell.isAmbiguous && near[0]!.edits !== near[1]?.edits;
}

/**
 * The cells of a column that name none or several of the target's records, each with the mend that was chosen for it.
 * `fallback` mends those for which the column's correction has nothing.
 */
export async function findUnmatched(
  column: DraftColumn,
  target: DraftColumn,
  respelled: ReadonlyMap<string, string>,
  fallback?: 'add' | 'empty',
): Promise<UnmatchedCells | undefined> {
  const repeated = await repeatedTexts(target);
  const cells = new Map<string, UnmatchedCell>();
  for await (const values of valuesOf(column)) {
    for (const { text, row, count } of values) {
      const meant = keyText(respelled.get(text) ?? text);
      const isAmbiguous = repeated.has(meant);
      if (!isAmbiguous && target.column.profile.distinct.has(meant)) continue;
      const known = cells.get(keyText(text));
      if (known) known.count += count;
      else {
        const unsettled = { nearest: [], hasSuggestion: false, mend: null };
        const addable = !isAmbiguous && canAdd(target, text);
        cells.set(keyText(text), { text, row, count, isAmbiguous, canAdd: addable, ...unsettled });
      }
    }
  }
  if (cells.size === 0) return undefined;

  const { mends = [], rest = fallback } = column.correction;
  const chosen = new Map<string, Candidate | null>(
    mends.flatMap((mend) => (mend.action === 'use' ? [[mend.record, null]] : [])),
  );
  const searched: { record: Candidate; text: string }[] = [];
  for await (const records of recordsOf(target)) {
    for (const record of records.filter(({ text }) => text !== '')) {
      if (chosen.has(record.id)) chosen.set(record.id, record);
      if (searched.length < SEARCHED_RECORDS || cells.has(keyText(record.text)))
        searched.push({ record, text: compared(record.text) });
    }
  }
  const stated = new Map(mends.map((mend) => [keyText(mend.text), mend]));
  for (const [index, [key, cell]] of [...cells].entries()) {
    if (index < LISTED_VALUES) findNearest(cell, searched);
    const mend = stated.get(key);
    const wanted = mend?.action === 'use' ? chosen.get(mend.record) : (mend?.action ?? rest);
    cell.mend = wanted === 'add' && !cell.canAdd ? null : (wanted ?? null);
  }
  return { cells, records: searched.slice(0, LISTED_RECORDS).map(({ record }) => record) };
}

export function mendsOf({ unmatched }: DraftColumn): UnmatchedCell[] {
  return [...(unmatched?.cells.values() ?? [])];
}

/** One spelling for all of a ref's cells that lead to one record. */
export function meantText(ref: DraftColumn, written: string): string {
  const mend = ref.unmatched?.cells.get(keyText(written))?.mend;
  if (mend === 'empty') return '';
  if (mend === 'add') return looseText(keyText(written));
  return keyText(mend?.text ?? namedBy(ref, written));
}

const listOf = ({ column }: DraftColumn, items: string[]): string => listed(items, items.length, column);

/** Says what becomes of each cell that is not taken as it stands. */
export function mendRemarks(ref: DraftColumn): string[] {
  if (!ref.target) return [];
  const messages = sheetMessages(ref.column).links;
  const table = tableLabels(ref.target.parent).plural;
  const cells = mendsOf(ref);
  const pairs = [
    ...ref.respelled,
    ...cells.flatMap(({ text, mend }) =>
      mend && typeof mend === 'object' ? [[text, mend.label] as const] : [],
    ),
  ].map(([typed, meant]) => messages.typedFor({ typed: quoted(typed), meant: quoted(meant) }));
  const added = cells.filter(({ mend }) => mend === 'add').map(({ text }) => quoted(text));
  const emptied = cells.filter(({ mend }) => mend === 'empty');
  const count = emptied.reduce((sum, cell) => sum + cell.count, 0);
  const lost = emptied.map((cell) => cited(cell, ref.column));
  return [
    ...(pairs.length > 0 ? [messages.takes({ pairs: listOf(ref, pairs) })] : []),
    ...(added.length > 0 ? [messages.added({ table, values: listOf(ref, added) })] : []),
    ...(count > 0 ? [messages.emptied({ table, count, cells: listOf(ref, lost) })] : []),
  ];
}

export function unmatchedFault(ref: DraftColumn): string | null {
  const open = mendsOf(ref).flatMap((cell) => (cell.mend ? [] : [cited(cell, ref.column)]));
  if (!ref.target || open.length === 0) return null;
  const table = tableLabels(ref.target.parent).plural;
  return sheetMessages(ref.column).links.unmatched({ table, cells: listOf(ref, open) });
}

export function proposedUnmatched(ref: DraftColumn): ProposedColumn['unmatched'] {
  const shown = ({ id, label }: Candidate): TargetRecord => ({ id, label });
  const cells = mendsOf(ref);
  return (
    ref.unmatched && {
      total: cells.length,
      open: cells.filter(({ mend }) => !mend).length,
      values: cells.slice(0, LISTED_VALUES).map((cell) => ({
        text: cell.text,
        row: cell.row,
        count: cell.count,
        is_ambiguous: cell.isAmbiguous,
        nearest: cell.nearest.map(shown),
        has_suggestion: cell.hasSuggestion,
        can_add: cell.canAdd,
        is_mended: cell.mend !== null,
      })),
      records: ref.unmatched.records.map(shown),
    }
  );
}
