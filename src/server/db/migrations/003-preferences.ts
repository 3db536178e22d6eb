import { MAYBE_TEXT, TEXT, type StorageMigration } from './migration.ts';

/** Adds the table of each person's own settings. */
export const preferences: StorageMigration = {
  newTables: { _preferences: { columns: { user_id: TEXT, language: MAYBE_TEXT }, key: ['user_id'] } },
};
