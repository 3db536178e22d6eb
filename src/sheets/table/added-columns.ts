import type { SheetCell, SheetRow } from '../read/source.ts';
import { addressIn, LinkEvidence, linkIn } from './cell-links.ts';
import { notesText } from './cell-notes.ts';
import { ColumnProfile } from './column-profile.ts';
import { columnName } from './spelling.ts';
import type { SheetColumn, SheetTable } from './table.ts';

/** Not translated, so that a later import finds the fields that `init` made. */
const NOTES_HEADER = 'Cell notes';
const SECTION_HEADER = 'Section';
const linkHeader = (name: string): string => `${name} link`;

/** What a workbook's records have beside their values. */
export interface Annotated {
  /** Of the columns in which a record has a link. */
  positions: ReadonlySet<number>;
  hasNotes: boolean;
  /** By row, the headings that stand between them. */
  sections?: ReadonlyMap<number, string>;
}

/**
 * The table with a column for the links of each of its columns, one for all notes and one for the sections. They follow the file's own
 * columns, and `records` fills them in. It takes one more reading of the sheet.
 */
export async function withAddedColumns(
  table: SheetTable,
  { positions, hasNotes, sections = new Map() }: Annotated,
): Promise<SheetTable> {
  if (positions.size === 0 && !hasNotes && sections.size === 0) return table;
  const { source, columns } = table;
  const width = (columns.at(-1)?.position ?? -1) + 1;
  const added: { column: SheetColumn; cellOf: (row: SheetRow) => SheetCell }[] = [];
  const add = (about: Partial<SheetColumn>, cellOf: (row: SheetRow) => SheetCell): SheetColumn => {
    const blank = { header: '', unit: '', locale: source.locale, language: source.language };
    const column = { ...blank, ...about, position: width + added.length, profile: new ColumnProfile() };
    added.push({ column, cellOf });
    return column;
  };

  const linked = columns
    .filter(({ position }) => positions.has(position))
    .map((column) => ({
      column,
      evidence: new LinkEvidence(),
      inPlace: add(column, (row) => addressIn(row, column.position)),
      beside: add(
        { header: linkHeader(columnName(column)), holds: 'links' },
        (row) => linkIn(row, column.position) ?? '',
      ),
    }));
  const notes =
    hasNotes &&
    add({ header: NOTES_HEADER, holds: 'notes' }, (row) => notesText(source.notes?.get(row.number), columns));
  const headings = [...sections];
  const section =
    headings.length > 0 &&
    add(
      { header: SECTION_HEADER, holds: 'sections' },
      ({ number }) => headings.findLast(([row]) => row < number)?.[1] ?? '',
    );

  const records: SheetTable['records'] = async function* (progress) {
    for await (const rows of table.records(progress)) {
      yield rows.map((row) => {
        const own = Array.from({ length: width }, (_, position) => row.cells[position] ?? '');
        return { ...row, cells: [...own, ...added.map(({ cellOf }) => cellOf(row))] };
      });
    }
  };
  for await (const rows of records()) {
    for (const row of rows) {
      for (const { column } of added) column.profile.add(row.cells[column.position], row.number);
      for (const { column, evidence } of linked) evidence.add(row, column.position);
    }
  }
  for (const { column } of added) column.profile.settle();

  const hiding = linked.filter(({ evidence }) => evidence.hidesAddress);
  for (const { column, evidence, inPlace, beside } of hiding)
    column.links = { beside, inPlace: evidence.contradicts ? null : inPlace, isCaption: evidence.isCaption };
  return {
    ...table,
    records,
    columns: [
      ...columns,
      ...hiding.map(({ beside }) => beside),
      ...[notes, section].filter((column) => column !== false),
    ],
  };
}
