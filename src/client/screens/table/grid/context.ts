import { createContext, use } from 'react';
import type { TableState } from '../use-table.ts';
import type { GridState } from './grid-state.ts';

interface CellGrid {
  gridState: GridState;
  table: Pick<TableState, 'entity' | 'columns' | 'colors' | 'outline'>;
}

/** What cells need of the table. It outlasts a change of search, filter or sort, which therefore redraws none of them. */
export const CellContext = createContext<CellGrid | null>(null);

export function useCellGrid(): CellGrid {
  const grid = use(CellContext);
  if (!grid) throw new Error('This belongs inside the grid.');
  return grid;
}
