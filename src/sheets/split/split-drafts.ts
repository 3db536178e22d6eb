/** Drafts the tables of split sheets, so that the rest of inference treats them like any others. */
import { hasChoices } from '../../core/fields/field-types.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import type { ColumnCorrection, Corrections, TableCorrection } from '../../core/protocol/proposal.ts';
import { headerWords } from '../header-words.ts';
import { holdsWords } from '../infer/column-type.ts';
import {
  draftExisting,
  draftTables,
  type DraftColumn,
  type DraftTable,
  type ExistingTable,
} from '../infer/draft.ts';
import type { FilesProfile } from '../infer/profile-files.ts';
import type { SheetTable } from '../table/table.ts';
import type { Piece } from './cut-sheet.ts';
import { allParts, type Part } from './find-parts.ts';
import { findSplits, type SheetSplit } from './splits.ts';

type Stated = Corrections & { timezone: string };

/** A place among the proposed tables. */
interface Slot {
  /** The table as it is in its file. */
  whole: DraftTable;
  split?: SheetSplit;
  part?: Part;
  /** Missing for a sheet that is not split, and for a part that is not accepted. */
  piece?: Piece;
}

function slotsOf(whole: DraftTable, split: SheetSplit | undefined): Slot[] {
  if (!split) return [{ whole }];
  const pieceOf = (part: Part): Piece | undefined => split.pieces.find((one) => one.part?.key === part.key);
  return [
    { whole, split, piece: split.pieces[0] },
    ...allParts(split.sheet.parts).map((part) => ({ whole, split, part, piece: pieceOf(part) })),
  ];
}

function tableOf({ whole: { table }, part, piece }: Slot): SheetTable {
  return (
    piece?.table ??
    (part ? { ...table, columns: [], rows: 0, blankRows: 0, leftOut: [], notices: [] } : table)
  );
}

/** The id under which a column is corrected. It stays the same whichever parts are accepted. */
function correctionId({ sheet }: SheetSplit, piece: Piece, index: number): number {
  const isAdded = piece.differing.has(piece.table.columns[index]!);
  return piece.origins[index]!.id + (isAdded ? sheet.draft.allColumns.length : 0);
}

function labelsOf({ names, sheet }: SheetSplit, piece: Piece): string[] {
  const { ifDifferent } = sheetMessages(sheet.draft.table.source).split;
  const inSheet = piece.origins.map((origin, index) => {
    const isAdded = piece.differing.has(piece.table.columns[index]!);
    const linked = piece.links.find(({ key }) => key === origin);
    if (isAdded) return ifDifferent({ column: names.inSheet(origin) });
    return linked ? names.subjectOf(linked).label : names.inSheet(origin);
  });
  const { part } = piece;
  const short = inSheet.map((label, index) =>
    part ? names.inPart(part, piece.origins[index]!, label) : label,
  );
  return short.map((label, index) =>
    short.indexOf(label) === short.lastIndexOf(label) ? label : inSheet[index]!,
  );
}

/** By position, what the split implies for each column, and what the person has said of it here or in the sheet. */
function columnCorrections(
  split: SheetSplit,
  piece: Piece,
  own: TableCorrection,
  ofSheet: TableCorrection,
): ColumnCorrection[] {
  const labels = labelsOf(split, piece);
  return piece.origins.map((origin, index) => {
    const stated = own.columns?.[correctionId(split, piece, index)] ?? {};
    const before = ofSheet.columns?.[origin.id] ?? {};
    const label = labels[index];
    const owner = piece.differing.get(piece.table.columns[index]!);
    if (owner) return { label, link: null, include: before.include, ...stated };
    const linked = split.offered.find(
      ({ part, isAccepted }) => isAccepted && part.key === origin && part.key !== piece.part?.key,
    );
    if (linked)
      return { label, ...stated, type: undefined, link: stated.link ?? { table: linked.table!, column: 0 } };
    if (origin === piece.part?.key) return { label, ...stated };
    return { ...(piece.part && { label }), ...before, ...stated };
  });
}

function correctionOf({ split, part, piece }: Slot, id: number, { tables = {} }: Stated): TableCorrection {
  const own = tables[id] ?? {};
  if (!split || !piece) return part ? { ...own, include: false } : own;
  const columns = columnCorrections(split, piece, own, tables[split.table] ?? {});
  return { ...own, include: true, columns: Object.fromEntries(columns.entries()) };
}

/** A column is read as it was in the whole sheet, where there were more values to tell how. */
function readAsInSheet(draft: DraftColumn, inSheet: DraftColumn, isKey: boolean): void {
  Object.assign(draft, { decimal: inSheet.decimal, dates: inSheet.dates });
  if (draft.correction.type !== undefined) return;
  const staysChoice = hasChoices(inSheet) && hasChoices(draft.guess) && !isKey && !draft.column.holds;
  const wanted = hasChoices(inSheet) && !staysChoice ? 'text' : inSheet.type;
  if (wanted !== draft.type && draft.fitting.some((one) => one === wanted)) {
    draft.guess = wanted === inSheet.type ? inSheet.guess : { type: wanted };
    draft.type = wanted;
  }
  if (holdsWords(draft.type) === holdsWords(inSheet.type))
    draft.markers = new Set(
      [...draft.column.profile.markers.keys()].filter((text) => inSheet.markers.has(text)),
    );
}

/** A key is both a link and a field of its part. Its validation holds for the field, unless it looks beyond the value. */
function concernsRow({ column: { validation } }: DraftColumn): boolean {
  return validation?.type === 'custom' || validation?.list?.key !== undefined;
}

function adopt(draft: DraftTable, { whole, split, part, piece }: Slot): void {
  draft.subject =
    (part ? split?.names.subjectOf(part) : piece && split?.names.linesOf(piece.links)) ?? whole.subject;
  if (part) draft.splitFrom = split?.table;
  if (!split || !piece) return;
  draft.piece = piece;
  const labels = labelsOf(split, piece);
  for (const column of draft.allColumns) {
    const origin = piece.origins[column.id]!;
    const isLink = piece.links.some(({ key }) => key === origin);
    column.correctionId = correctionId(split, piece, column.id);
    readAsInSheet(column, whole.allColumns[origin.id]!, isLink || origin === part?.key);
    if (isLink ? !concernsRow(origin) : origin === part?.key && concernsRow(origin))
      column.column = { ...column.column, validation: undefined };
    if (isLink) column.fitting = [];
    else if (part) column.words = headerWords(labels[column.id]!);
  }
}

/** The drafts of the files' tables, each followed by those of its parts where splits can be accepted. */
export async function draftSplitTables(
  filesProfile: FilesProfile,
  stated: Stated,
  appTables: ExistingTable[],
): Promise<{ drafts: DraftTable[]; splits: SheetSplit[] }> {
  const sheets = draftTables(filesProfile, { ...stated, tables: {} });
  const found = await findSplits(sheets, draftExisting(appTables, sheets.length, stated.timezone), stated);
  const splits = [...found.values()].filter(({ offered }) => offered.length > 0);
  if (!stated.split || found.size === 0) return { drafts: draftTables(filesProfile, stated), splits };

  const remaining = [...sheets];
  const files = filesProfile.files.map((file) =>
    remaining.splice(0, file.length).flatMap((whole) => slotsOf(whole, found.get(whole))),
  );
  const [slots, asRead] = [files.flat(), filesProfile.files.flat()];
  const drafts = draftTables(
    {
      ...filesProfile,
      files: files.map((file) => file.map((slot) => (slot.split ? tableOf(slot) : asRead[slot.whole.id]!))),
    },
    { ...stated, tables: Object.fromEntries(slots.map((slot, id) => [id, correctionOf(slot, id, stated)])) },
  );
  drafts.forEach((draft, id) => adopt(draft, slots[id]!));
  return { drafts, splits };
}
