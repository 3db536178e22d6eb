import { sheetMessages } from '../../core/messages/topics.ts';
import type { Corrections } from '../../core/protocol/proposal.ts';
import type { SheetTable } from '../table/table.ts';

function chosen(table: SheetTable, isWide: boolean | undefined): SheetTable {
  const { crossTab } = table;
  if (!crossTab) return table;
  const { doubt, records, wide } = crossTab;
  if (isWide) return wide;
  if (!doubt || isWide === false) return { ...records, crossTab };
  return { ...wide, notices: [...wide.notices, sheetMessages(wide.source).crossTab.keptWide({ doubt })] };
}

/** The tables of each file, with every cross-tab in the form that is wanted. */
export function withCrossTabs(files: SheetTable[][], { wide, tables }: Corrections): SheetTable[][] {
  let id = 0;
  return files.map((file) => file.map((table) => chosen(table, tables?.[id++]?.wide ?? (wide || undefined))));
}
