import type { SheetRow, SheetSource } from '../read/source.ts';
import { ColumnProfile } from './column-profile.ts';
import type { SheetTable } from './table.ts';

const BATCH = 1000;

/** A table of texts that are in memory, and in no file. */
export function tableOfRows(
  about: Pick<SheetSource, 'file' | 'language'>,
  headers: string[],
  texts: string[][],
): SheetTable {
  const columns = headers.map((header, position) => {
    const profile = new ColumnProfile();
    for (const [index, cells] of texts.entries()) profile.add(cells[position], index + 1);
    profile.settle();
    return { position, header, unit: '', language: about.language, profile };
  });
  // eslint-disable-next-line @typescript-eslint/require-await -- Its readers also take files, and so await each batch.
  async function* records(): AsyncGenerator<SheetRow[]> {
    for (let start = 0; start < texts.length; start += BATCH)
      yield texts.slice(start, start + BATCH).map((cells, index) => ({ number: start + index + 1, cells }));
  }
  const source = { ...about, sheet: null, encoding: null, delimiter: null, bytes: 0, exact: false };
  return {
    source: { ...source, notices: [], read: records },
    headerRow: null,
    exact: false,
    width: null,
    columns,
    rows: texts.length,
    blankRows: 0,
    leftOut: [],
    dateOrders: new Set(),
    notices: [],
    records,
  };
}
