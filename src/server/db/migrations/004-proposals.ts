import { INTEGER, TEXT, type StorageMigration } from './migration.ts';

/** Adds the table of the changes to the definition that wait for an admin. */
export const proposals: StorageMigration = {
  newTables: {
    _proposals: {
      columns: { id: TEXT, author: TEXT, proposed_at: TEXT, summary: TEXT, revision: INTEGER, source: TEXT },
      key: ['id'],
    },
  },
};
