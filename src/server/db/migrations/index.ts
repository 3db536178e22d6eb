import { firstTables } from './001-first-tables.ts';
import { noticeSources } from './002-notice-sources.ts';
import { preferences } from './003-preferences.ts';
import { proposals } from './004-proposals.ts';
import { drafts } from './005-drafts.ts';
import type { StorageMigration } from './migration.ts';

/** Storage version N is what the first N of these make. A new one goes at the end. */
export const MIGRATIONS: StorageMigration[] = [firstTables, noticeSources, preferences, proposals, drafts];
