import { sheetMessages } from '../../core/messages/topics.ts';
import type { CellNote, SheetSource } from '../read/source.ts';
import { columnLetters } from '../read/xlsx-references.ts';
import { listed, quotedUpTo } from '../wording.ts';
import { columnName } from './spelling.ts';
import type { SheetColumn } from './table.ts';

const QUOTED_NOTES = 20;
const QUOTED_LENGTH = 1000;

/** The notes on a record's cells as one text, each led by the name of its column. */
export function notesText(notes: CellNote[] | undefined, columns: SheetColumn[]): string {
  return (notes ?? [])
    .toSorted((a, b) => a.position - b.position)
    .map(({ position, text }) => {
      const column = columns.find((one) => one.position === position);
      return column ? `${columnName(column)}: ${text}` : text;
    })
    .join('\n');
}

/** Makes the notes on a header the help of its columns. Gives a notice of each other note that is on no record. */
export function placeOtherNotes(
  source: SheetSource,
  columns: SheetColumn[],
  headerRows: number[],
  recordRows: ReadonlySet<number>,
): string[] {
  const stray: { cell: string; text: string }[] = [];
  for (const [row, ofRow] of source.notes ?? []) {
    for (const { position, text } of recordRows.has(row) ? [] : ofRow) {
      const column = headerRows.includes(row) && columns.find((one) => one.position === position);
      if (column) column.help = column.help ? `${column.help}\n${text}` : text;
      else stray.push({ cell: columnLetters(position) + row, text });
    }
  }
  const messages = sheetMessages(source);
  const more = stray.slice(QUOTED_NOTES).map(({ cell }) => cell);
  return [
    ...stray
      .slice(0, QUOTED_NOTES)
      .map(({ cell, text }) => messages.strayNote({ cell, text: quotedUpTo(QUOTED_LENGTH, text) })),
    ...(more.length > 0 ? [messages.moreStrayNotes({ cells: listed(more, more.length, source) })] : []),
  ];
}
