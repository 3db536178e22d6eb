import type { ReactNode } from 'react';
import type { Edits } from './edits/edits.ts';
import type { Table } from './use-table.ts';

/** The grid and the cards each load their own rows, and show these in place of them. */
export interface RowsProps {
  table: Table;
  edits: Edits;
  loading: ReactNode;
  empty: ReactNode;
}
