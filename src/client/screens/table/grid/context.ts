import { createContext, use } from 'react';
import type { Table } from '../use-table.ts';
import type { Sheet } from './sheet.ts';

export const GridContext = createContext<{ sheet: Sheet; table: Table } | null>(null);

export function useGrid(): { sheet: Sheet; table: Table } {
  const grid = use(GridContext);
  if (!grid) throw new Error('useGrid needs a GridContext above it.');
  return grid;
}
