/** Decides which sheets are split and how, given what a person has answered. */
import type { Corrections, TableCorrection } from '../../core/protocol/proposal.ts';
import { distinctCount, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { canBeKey } from '../infer/keys.ts';
import { NAMING, namingOf } from '../infer/link-names.ts';
import type { SheetSource } from '../read/source.ts';
import { cutSheet, type PickedValue, type Piece } from './cut-sheet.ts';
import { allParts, type Part } from './find-parts.ts';
import { examineSheet, type FlatSheet } from './flat-sheet.ts';
import { PartNames } from './part-names.ts';

export interface OfferedPart {
  part: Part;
  /** The id of its table. Null where splits are only reported. */
  table: number | null;
  isAccepted: boolean;
  picks: PickedValue[];
}

export interface SheetSplit {
  sheet: FlatSheet;
  /** The id of the sheet's table. Those of its parts follow. */
  table: number;
  names: PartNames;
  offered: OfferedPart[];
  /** Empty unless a part is accepted. */
  pieces: Piece[];
}

/** The start page asks again after every correction, and none of those changes what a sheet repeats. */
const examined = new WeakMap<SheetSource, { readsAll: boolean; sheet: FlatSheet | null }>();
const lastCuts = new WeakMap<FlatSheet, { answers: string; pieces: Piece[] }>();

async function flatSheetOf(draft: DraftTable, readsAll: boolean): Promise<FlatSheet | null> {
  const known = examined.get(draft.table.source);
  if (known?.readsAll === readsAll) return known.sheet;
  const sheet = await examineSheet(draft, readsAll);
  examined.set(draft.table.source, { readsAll, sheet });
  return sheet;
}

async function piecesOf(sheet: FlatSheet, offered: OfferedPart[]): Promise<Piece[]> {
  const accepted = offered.filter(({ isAccepted }) => isAccepted);
  if (accepted.length === 0) return [];
  const picks = accepted.flatMap((one) => one.picks);
  const answers = JSON.stringify([
    accepted.map(({ table }) => table),
    picks.map(({ text, column, cell }) => [text, column.id, cell]),
  ]);
  const last = lastCuts.get(sheet);
  if (last?.answers === answers) return last.pieces;
  const pieces = await cutSheet(sheet, new Set(accepted.map(({ part }) => part.key)), picks);
  lastCuts.set(sheet, { answers, pieces });
  return pieces;
}

/** Whether another table lists these things already, so that the column is a link and its details are copies. */
function hasTable({ key, details }: Part, others: DraftTable[]): boolean {
  const isIn = (column: DraftColumn, target: DraftColumn): boolean => {
    const { distinct, number } = column.column.profile;
    const most = distinctCount(column) / 2;
    const isNamed = namingOf(column, target) >= NAMING.role;
    if (!isNamed && (column !== key || number.point.all)) return false;
    return distinct.countMissingFrom(target.column.profile.distinct, most) < most;
  };
  const targets = others.flatMap(({ columns }) => columns).filter(canBeKey);
  const naming = [key, ...details.filter((column) => distinctCount(column) === distinctCount(key))];
  return naming.some((column) => targets.some((target) => isIn(column, target)));
}

function picksOf(sheet: FlatSheet, { key }: Part, { picks = [] }: TableCorrection): PickedValue[] {
  return picks.flatMap((pick) => {
    const column = sheet.draft.allColumns[pick.column];
    const variants = column && sheet.comparisons.get(key)!.columns.get(column)?.variants.get(pick.key);
    const picked = variants?.find(({ text }) => text === pick.value);
    return column && picked ? [{ key, text: pick.key, column, cell: picked.cell }] : [];
  });
}

/**
 * `sheets` are drafted without corrections. Where splits can be accepted, each part that a sheet may have takes a
 * table's id, whether or not it is accepted, so that no answer changes which table a correction means.
 */
export async function findSplits(
  sheets: DraftTable[],
  existing: DraftTable[],
  { split: mode, tables: corrections = {} }: Corrections,
): Promise<Map<DraftTable, SheetSplit>> {
  const splits = new Map<DraftTable, SheetSplit>();
  const ids = new Map<DraftTable, number>();
  const flat = new Map<DraftTable, FlatSheet>();
  let next = 0;
  for (const draft of sheets) {
    ids.set(draft, next++);
    const sheet = await flatSheetOf(draft, mode !== undefined);
    if (sheet) flat.set(draft, sheet);
    if (sheet && mode) next += allParts(sheet.parts).length;
  }

  const included = sheets.filter((draft) => corrections[ids.get(draft)!]?.include ?? draft.include);
  for (const [draft, sheet] of flat) {
    const table = ids.get(draft)!;
    const others = [...included.filter((other) => other !== draft), ...existing];
    const all = allParts(sheet.parts);
    const needless = allParts(all.filter((part) => hasTable(part, others)));
    const offered = all.flatMap((part, index): OfferedPart[] => {
      const id = mode ? table + 1 + index : null;
      const correction = corrections[id ?? -1] ?? {};
      if (!included.includes(draft) || (needless.includes(part) && !correction.include)) return [];
      const isAccepted = correction.include ?? mode === 'all';
      return [{ part, table: id, isAccepted, picks: picksOf(sheet, part, correction) }];
    });
    splits.set(draft, {
      sheet,
      table,
      names: new PartNames(sheet),
      offered,
      pieces: await piecesOf(sheet, offered),
    });
  }
  return splits;
}
