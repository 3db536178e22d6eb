import { USER } from '../../core/definition/names.ts';
import type { ColumnCorrection, Corrections, TableCorrection } from '../../core/protocol/proposal.ts';
import type { ColumnFormula, ComputedLink } from '../formulas/carry.ts';
import type { NumberKeys } from '../formulas/result-field.ts';
import { withCrossTabs } from '../layout/cross-tab-choice.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import type { ItemList } from '../lists/find-lists.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import type { Piece } from '../split/cut-sheet.ts';
import { withLinksInPlace } from '../table/cell-links.ts';
import { withSpansApart } from '../table/date-spans.ts';
import { settleDateOrder, settleDecimalMark, settleMarkers } from '../table/spelling.ts';
import type { SheetTable } from '../table/table.ts';
import { declaredType, fitsList, withoutOwnLimit } from '../validation/declared-type.ts';
import type { CellSpelling } from '../values/cell-reader.ts';
import {
  fittingTypes,
  guessType,
  holdsWords,
  type ColumnFacts,
  type TypeGuess,
  type ValueType,
} from './column-type.ts';
import { settleExportedFiles } from './exported-files.ts';
import type { FilesProfile } from './profile-files.ts';
import { subjectOf, type TableSubject } from './table-name.ts';
import type { UnmatchedCells } from './unmatched.ts';
import { headerWords, singular, wordsOf } from '../header-words.ts';

/** A table of a running app, as a sheet of the texts by which its records are known. */
export interface ExistingTable {
  entity: string;
  label: string;
  plural: string;
  table: SheetTable;
  /** The id of each row's record. */
  ids: string[];
  /** The names of its fields and lists, which the list of a new link must avoid. */
  members: string[];
  /** By column, its field. Empty for a title that is a link. */
  fields: string[];
  /** By column, the field that is enough to make a new record, if there is one. */
  addsBy: (string | null)[];
}

/** A table that is being turned into an entity. The steps of inference fill it in, one after the other. */
export interface DraftTable {
  id: number;
  table: SheetTable;
  correction: TableCorrection;
  include: boolean;
  subject: TableSubject;
  entity: string;
  allColumns: DraftColumn[];
  /** The columns that are not left out. */
  columns: DraftColumn[];
  key: DraftColumn | null;
  /** A formula that other tables link by, and that must therefore name its records. */
  title?: DraftColumn;
  /** The ref that makes its records lines. */
  owner: DraftColumn | null;
  uniquePair: DraftColumn[] | null;
  /** The column of its cells' notes, where they become comments. */
  notes?: DraftColumn;
  /** Why it is left out, where that is neither a person's choice nor its look. */
  leftOutBecause?: string;
  /** Whether Airtable or Notion wrote it, whose links name a record by its first column. */
  isExport?: boolean;
  /** For a part of a flat sheet, the id of that sheet's table. */
  splitFrom?: number;
  /** Set where it has only some of its sheet's columns, because the sheet is split. */
  piece?: Piece;
  /** Set where it only serves as the target of links. */
  existing?: ExistingTable;
}

export interface DraftColumn extends ColumnFacts {
  id: number;
  /** See `ProposedColumn.corrected_as`. */
  correctionId?: number;
  parent: DraftTable;
  correction: ColumnCorrection;
  fitting: ValueType[];
  guess: TypeGuess;
  /** For a ref, the type that it would have otherwise. */
  type: ValueType;
  /** The texts that stand for an empty cell. */
  markers: ReadonlySet<string>;
  field: string;
  /** The columns that it could refer to, and the one that it does. */
  targets: DraftColumn[];
  target: DraftColumn | null;
  inverse: string;
  /** Why it is a ref, or why it is not. */
  linkEvidence: string[];
  /** For a ref, the target's own spelling of the values that are typed otherwise here. */
  respelled: ReadonlyMap<string, string>;
  /** For a ref, the cells that name no record, or several. */
  unmatched?: UnmatchedCells;
  /** The column that it would refer to, but for a few cells. */
  nearTarget?: DraftColumn;
  /** The key of another table that its validation offers as a list. */
  listedIn?: DraftColumn;
  /** The key of another table in which a formula looks it up. */
  lookedUpIn?: DraftColumn;
  /** Whether its cells have a formula that is to be tried, and then what came of that. */
  computes?: boolean;
  formula?: ColumnFormula;
  /** What the formulas that read it need: links, further values of a choice, and more places. */
  computedLinks?: ComputedLink[];
  namedValues?: string[];
  unrounded?: NumberKeys;
  /** Set where its cells are taken apart. `column` then has the profile of their items. */
  list?: ItemList;
  mayBeTags?: boolean;
  /** For a ref, the column of its target that holds the same links, and gives its name to the inverse. */
  reverse?: DraftColumn;
  /** Why it is left out, where that is not a person's choice. */
  leftOutBecause?: string;
  warnings?: string[];
  /** For a full name, the columns that it joins. */
  parts?: DraftColumn[];
}

/** The markers that are values here, such as NA among country codes. */
export function keptMarkers({ column, markers }: DraftColumn): { text: string; count: number }[] {
  return [...column.profile.markers.values()].filter(({ text }) => !markers.has(text));
}

export function filledCount(draft: DraftColumn): number {
  return keptMarkers(draft).reduce((sum, { count }) => sum + count, draft.column.profile.filled);
}

export function distinctCount(draft: DraftColumn): number {
  return draft.column.profile.distinct.size + keptMarkers(draft).length;
}

export function isComplete(draft: DraftColumn): boolean {
  return filledCount(draft) === draft.parent.table.rows;
}

export function isUnique(draft: DraftColumn): boolean {
  return filledCount(draft) > 0 && distinctCount(draft) === filledCount(draft);
}

export const isMultiple = ({ list }: DraftColumn): boolean => (list?.longest ?? 0) > 1;

/** The texts by which a ref's cell names records. */
export function namesIn({ list, markers }: DraftColumn, cell: SheetCell | undefined): string[] {
  const text = withoutOuterSpaces(textOf(cell));
  if (text === '' || (typeof cell === 'string' && markers.has(text))) return [];
  return list ? list.itemsIn(text).filter((name) => !markers.has(name)) : [text];
}

/** A ref's cell, as its target spells it. */
export function namedBy({ respelled }: DraftColumn, written: string): string {
  return respelled.get(written.trim()) ?? written;
}

export function refsOf(draft: DraftTable): DraftColumn[] {
  return draft.columns.filter((column) => column.target !== null);
}

function draftColumns(
  parent: DraftTable,
  file: SheetTable[],
  corrections: Corrections & { timezone: string },
): DraftColumn[] {
  const drafts = parent.table.columns.map((column, id): DraftColumn => {
    const facts: ColumnFacts = {
      column,
      words: headerWords(column.header),
      decimal: settleDecimalMark(column, parent.table, file, corrections),
      dates: settleDateOrder(column, file, corrections),
      timezone: corrections.timezone,
    };
    const correction = parent.correction.columns?.[id] ?? {};
    const fitting = [...new Set([...fittingTypes(facts), ...(fitsList(facts) ? ['choice' as const] : [])])];
    const own = withoutOwnLimit(facts, guessType(facts, fitting), file);
    const guess: TypeGuess =
      column.holds === 'notes'
        ? { type: 'longtext' }
        : declaredType(facts, fitting, own, correction.validation === false);
    const type = fitting.find((one) => one === correction.type) ?? guess.type;
    const unlinked = { targets: [], target: null, inverse: '', linkEvidence: [], respelled: new Map() };
    return {
      ...facts,
      ...unlinked,
      id,
      parent,
      correction,
      fitting,
      guess,
      type,
      markers: new Set(),
      field: '',
    };
  });
  const valueColumns = drafts.filter(({ type }) => !holdsWords(type)).map(({ column }) => column);
  for (const draft of drafts)
    draft.markers = settleMarkers(draft.column, holdsWords(draft.type), valueColumns);
  return drafts;
}

const NOTES_NAME =
  /^(read ?me|notes?|about|info|cover|contents|instructions|help|licen[cs]e|sources?|hinweise)\b/i;

/** These sheets may have a second column, or lay their texts out like a form. */
const GUIDE_NAME = /\b(read ?me|contents|cover|instructions|explanation|template|inicio|anleitung|vorlage)\b/;

function looksLikeNotes({ source, columns, rows, leftOut }: SheetTable): boolean {
  const [only, second, third] = columns.filter(({ holds }) => !holds);
  const isTexts =
    !third && columns.every(({ profile }) => !profile.number.point.most && !profile.date.any.most);
  if (GUIDE_NAME.test(wordsOf(source.sheet ?? '').join(' ')) && (isTexts || leftOut.length * 3 > rows + 9))
    return true;
  if (!only || second) return false;
  const isProse = only.header.split(' ').length > 2 && only.profile.spaced * 2 >= rows;
  return NOTES_NAME.test(source.sheet ?? source.file) || isProse;
}

export function draftTables(
  filesProfile: FilesProfile,
  corrections: Corrections & { timezone: string },
): DraftTable[] {
  const tables = withCrossTabs(filesProfile.files, corrections)
    .map((file) =>
      file.map((table) =>
        withSpansApart(
          withLinksInPlace(table, ({ links }) => links?.isCaption === true),
          () => true,
        ),
      ),
    )
    .flatMap((file) => file.map((table) => ({ table, file })));
  const hasData = tables.some(({ table }) => !looksLikeNotes(table));
  const drafts = tables.map(({ table, file }, id) => {
    const correction = corrections.tables?.[id] ?? {};
    const siblings = file.filter(
      (other) => other !== table && !looksLikeNotes(other) && other.source.role !== 'summary',
    );
    const draft: DraftTable = {
      id,
      table,
      correction,
      include:
        correction.include ??
        !(table.source.role === 'summary' || table.onlyHoldsLists || (hasData && looksLikeNotes(table))),
      subject: subjectOf(table.source, siblings.length === 0),
      entity: '',
      allColumns: [],
      columns: [],
      key: null,
      owner: null,
      uniquePair: null,
    };
    draft.allColumns = draftColumns(draft, file, corrections);
    draft.columns = draft.allColumns.filter((column) => column.correction.include !== false);
    return draft;
  });
  settleExportedFiles(drafts);
  return drafts;
}

/** Their ids follow from `firstId`. */
export function draftExisting(tables: ExistingTable[], firstId: number, timezone: string): DraftTable[] {
  return tables.map((existing, index) => {
    const { entity, label, plural, table } = existing;
    const words = wordsOf(entity === USER ? entity : label);
    const draft: DraftTable = {
      id: firstId + index,
      table,
      correction: {},
      include: true,
      subject: { words: [...words.slice(0, -1), singular(words.at(-1) ?? entity)], label, plural },
      entity,
      allColumns: [],
      columns: [],
      key: null,
      owner: null,
      uniquePair: null,
      existing,
    };
    draft.columns = draft.allColumns = draftColumns(draft, [table], { timezone });
    for (const column of draft.columns) column.field = existing.fields[column.id]!;
    return draft;
  });
}

export function spellingOf({ decimal, dates, markers }: DraftColumn): CellSpelling {
  return { decimal: decimal.value, dates: dates.value, markers };
}
