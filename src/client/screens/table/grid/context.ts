import { createContext, use } from 'react';
import type { Table } from '../use-table.ts';
import type { Sheet } from './sheet.ts';

type Grid<Shown> = { sheet: Sheet; table: Shown };
type Outline = Pick<Table, 'entity' | 'columns' | 'order'>;

export const GridContext = createContext<Grid<Table> | null>(null);
/** What cells need of the table. It outlasts a change of search, filter or sort, which therefore redraws none of them. */
export const CellContext = createContext<Grid<Outline> | null>(null);

function provided<Value>(value: Value | null): Value {
  if (!value) throw new Error('This belongs inside the grid.');
  return value;
}

export const useGrid = (): Grid<Table> => provided(use(GridContext));
export const useCellGrid = (): Grid<Outline> => provided(use(CellContext));
