import type { Database } from '../db/database.ts';
import { openDatabase } from '../db/open-database.ts';
import { sqliteFile } from './app-folder.ts';
import { Accounts } from './auth/accounts.ts';
import { SignIns } from './auth/sign-ins.ts';
import { Tokens } from './auth/tokens.ts';
import { Definitions } from './migrate/definitions.ts';
import type { Settings } from './settings.ts';
import { Uploads } from './transfer/uploads.ts';
import { Jobs } from './jobs/jobs.ts';
import { Notices } from './jobs/notices.ts';

export { DatabaseUnusable } from '../db/database.ts';

/** An app's services on its open database. Routes and commands get this, and never the database itself. */
export class Instance {
  readonly definitions: Definitions;
  readonly signIns: SignIns;
  readonly accounts: Accounts;
  readonly tokens: Tokens;
  readonly uploads: Uploads;
  readonly notices: Notices;
  readonly jobs: Jobs;

  private constructor(
    readonly folder: string,
    readonly settings: Settings,
    private readonly database: Database,
  ) {
    this.definitions = new Definitions(database, settings.limits);
    this.signIns = new SignIns(database, this.definitions);
    this.accounts = new Accounts(database, this.definitions);
    this.tokens = new Tokens(database);
    this.notices = new Notices(database);
    this.jobs = new Jobs(database, this.definitions, settings);
    this.uploads = new Uploads(settings.limits);
  }

  /** Creates the database when there is none. It holds no app until one is adopted. */
  static async open(folder: string, settings: Settings): Promise<Instance> {
    const location = settings.databaseUrl ? { url: settings.databaseUrl } : { file: sqliteFile(folder) };
    return new Instance(folder, settings, await openDatabase(location, settings.limits));
  }

  /** Call this after loading many records, so that queries are planned for them. */
  analyse(): Promise<void> {
    return this.database.analyse();
  }

  async close(): Promise<void> {
    await this.jobs.stop();
    this.uploads.close();
    return this.database.close();
  }
}
