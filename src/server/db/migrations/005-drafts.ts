import { TEXT, type StorageMigration } from './migration.ts';

/** Adds the table of each admin's draft of the definition. */
export const drafts: StorageMigration = {
  newTables: { _drafts: { columns: { user_id: TEXT, draft: TEXT }, key: ['user_id'] } },
};
