import type { Connection } from '../database.ts';

export const TEXT = { type: 'text', required: true } as const;
export const MAYBE_TEXT = { type: 'text', required: false } as const;
export const INTEGER = { type: 'integer', required: true } as const;
export const MAYBE_INTEGER = { type: 'integer', required: false } as const;

export interface SystemColumn {
  type: 'text' | 'integer';
  required: boolean;
}

export interface SystemTable {
  columns: Record<string, SystemColumn>;
  key: string[];
  /** What follows the table's name in `CREATE INDEX`, by the index's name. */
  indexes?: Record<string, string>;
}

/**
 * One step from a storage version to the next, for both databases. The tables are stated as data, so that backups know
 * the layout of every version. A migration that has been released is never edited.
 */
export interface StorageMigration {
  newTables?: Record<string, SystemTable>;
  /** By table. Existing rows get null. */
  newColumns?: Record<string, Record<string, SystemColumn & { required: false }>>;
  /** By table. */
  newIndexes?: Record<string, Record<string, string>>;
  /**
   * Runs after the changes above, and only where the database holds an app. It brings its own SQL, because the stores
   * are written for the latest version.
   */
  updateRows?(connection: Connection): Promise<void>;
}
