import type { ReactNode } from 'react';
import type { Edits } from './edits/edits.ts';
import type { TableState } from './use-table.ts';

/** The grid and the cards each load their own rows, and show these in place of them. */
export interface RowsProps {
  table: TableState;
  edits: Edits;
  loading: ReactNode;
  empty: ReactNode;
}
