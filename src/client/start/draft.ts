import { correctionId } from '../../core/proposed-keys.ts';
import type {
  ColumnCorrection,
  Proposal,
  ProposedColumn,
  ProposedTable,
  TableCorrection,
} from '../../core/protocol/proposal.ts';
import type { Upload } from '../../core/protocol/uploads.ts';
import type { StartRequest } from '../../core/protocol/setup.ts';
import type { DateOrder } from '../../core/protocol/import-export.ts';
import { currentZoneName } from '../../core/time-zones.ts';
import type { Reading } from '../transfer/reading-options.tsx';

/** The uploads and corrections so far. It is plain data, so that it survives a reload. */
export interface SetupDraft extends Reading {
  uploads: Upload[];
  name?: string;
  locale?: string;
  timezone?: string;
  dates?: DateOrder;
  /** By table id, up to the last table that there was at the last correction. */
  tables: { file: string; correction: TableCorrection }[];
}

/** What the editors of proposed tables need of the page that they stand on. */
export interface Correcting {
  draft: SetupDraft;
  correct: (table: number, change: TableCorrection) => void;
}

export const NO_DRAFT: SetupDraft = { uploads: [], tables: [] };

export function requestOf({ uploads, encoding, header_row, tables, ...stated }: SetupDraft): StartRequest {
  const corrected = [...tables.entries()].filter(([, { correction }]) => Object.keys(correction).length > 0);
  return {
    uploads: uploads.map(({ id }) => id),
    encoding,
    header_row,
    corrections: {
      ...stated,
      unmatched: 'ask',
      split: 'ask',
      timezone: stated.timezone ?? currentZoneName(),
      own_locale: new Intl.DateTimeFormat().resolvedOptions().locale,
      tables: Object.fromEntries(corrected.map(([id, { correction }]) => [id, correction])),
    },
  };
}

export function correctionOf(draft: SetupDraft, table: number): TableCorrection {
  return draft.tables[table]?.correction ?? {};
}

export function correctColumn(
  { draft, correct }: Correcting,
  table: number,
  column: ProposedColumn,
  change: ColumnCorrection,
): void {
  const { columns } = correctionOf(draft, table);
  const id = correctionId(column);
  correct(table, { columns: { ...columns, [id]: { ...columns?.[id], ...change } } });
}

/** `moved` gives the new id of a linked table, or -1 to take the link away. */
function withLinksMoved(correction: TableCorrection, moved: (table: number) => number): TableCorrection {
  const relinked = (column: ColumnCorrection): ColumnCorrection => {
    const { link, owned, mends, rest, ...others } = column;
    if (!link) return column;
    const table = moved(link.table);
    return table < 0 ? others : { ...column, link: { ...link, table } };
  };
  const columns = Object.entries(correction.columns ?? {}).map(([id, one]) => [id, relinked(one)] as const);
  return { ...correction, columns: Object.fromEntries(columns) };
}

/** The table on show. A part that has been declined is back in its sheet. */
export function shownTable({ tables }: Proposal, id: number): ProposedTable | undefined {
  const table = tables[id];
  return table?.split_from !== undefined && !table.include ? tables[table.split_from] : table;
}

export function correctTable(
  draft: SetupDraft,
  proposal: Proposal,
  table: number,
  change: TableCorrection,
): SetupDraft {
  const tables = proposal.tables.map(({ id, file }) => ({
    file,
    correction: { ...correctionOf(draft, id), ...(id === table && change) },
  }));
  const sheet =
    'wide' in change ? table : 'include' in change ? proposal.tables[table]?.split_from : undefined;
  if (sheet === undefined) return { ...draft, tables };
  // Columns move between the tables of a sheet as its parts are accepted and declined, and as a cross-tab changes its form.
  const moved = (id: number): number => (id === sheet || proposal.tables[id]?.split_from === sheet ? -1 : id);
  return {
    ...draft,
    tables: tables.map(({ file, correction }) => ({ file, correction: withLinksMoved(correction, moved) })),
  };
}

/** Table ids are positions, so those after the file's move up, in the corrected links too. */
export function withoutUpload(draft: SetupDraft, upload: Upload): SetupDraft {
  const kept = [...draft.tables.entries()].filter(([, { file }]) => file !== upload.name);
  const moved = (table: number): number => kept.findIndex(([id]) => id === table);
  return {
    ...draft,
    uploads: draft.uploads.filter(({ id }) => id !== upload.id),
    tables: kept.map(([, { file, correction }]) => ({ file, correction: withLinksMoved(correction, moved) })),
  };
}
