import { MAYBE_TEXT, TEXT, type StorageMigration } from './migration.ts';

/** What each person has chosen for themselves. */
export const preferences: StorageMigration = {
  newTables: { _preferences: { columns: { user_id: TEXT, language: MAYBE_TEXT }, key: ['user_id'] } },
};
