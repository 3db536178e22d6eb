import type { Database } from './db/database.ts';
import { openDatabase, type DatabaseLocation } from './db/open-database.ts';
import { VERSION } from './package-root.ts';
import { filesFolder, sqliteFile } from './app-folder.ts';
import { AccessLog } from './features/access-log/service.ts';
import {
  Accounts,
  PasswordLinks,
  ProviderSignIns,
  PublicWrites,
  SecondFactors,
  SignIns,
  Tokens,
} from './features/auth/service.ts';
import { BackupFolder } from './features/backup/backup-folder.ts';
import { Backups } from './features/backup/service.ts';
import { BackupSchedule } from './features/backup/schedule.ts';
import { CalendarFeeds } from './features/calendar-feeds/service.ts';
import { diskStore } from './storage/file-store.ts';
import { Files } from './features/files/service.ts';
import { S3Store } from './storage/s3.ts';
import { Health } from './features/health/service.ts';
import { Housekeeping } from './housekeeping.ts';
import { Streams } from './features/live/service.ts';
import { Views } from './features/saved-views/service.ts';
import { DefinitionChanges } from './features/definition/service.ts';
import { Definitions } from './records/definitions.ts';
import type { Settings } from './settings.ts';
import { OWN_FOLDER_ONLY } from './storage-settings.ts';
import { SharedUploads, LocalUploads } from './features/uploads/service.ts';
import { Jobs } from './features/jobs/service.ts';
import { Notices } from './features/notices/service.ts';
import { Preferences } from './features/preferences/service.ts';
import { Viewings } from './features/viewings/service.ts';
import { DefinitionEditor } from './features/definition/editor.ts';
import { Drafts } from './features/definition/drafts.ts';
import { Proposals } from './features/definition/proposals.ts';

export { DatabaseUnusable } from './db/database.ts';

/** An app's services on its open database. Routes and commands get this, and never the database itself. */
export class Instance {
  readonly definitions: Definitions;
  readonly changes: DefinitionChanges;
  readonly backups: Backups;
  readonly signIns: SignIns;
  readonly accounts: Accounts;
  readonly passwordLinks: PasswordLinks;
  readonly secondFactors: SecondFactors;
  readonly providerSignIns: ProviderSignIns;
  readonly tokens: Tokens;
  readonly accessLog: AccessLog;
  readonly viewings: Viewings;
  readonly editor: DefinitionEditor;
  readonly proposals: Proposals;
  readonly drafts: Drafts;
  readonly uploads: SharedUploads;
  readonly backupSchedule: BackupSchedule;
  readonly health: Health;
  readonly notices: Notices;
  readonly preferences: Preferences;
  readonly jobs: Jobs;
  readonly files: Files;
  readonly views: Views;
  readonly calendarFeeds: CalendarFeeds;
  readonly streams: Streams;
  readonly publicWrites: PublicWrites;
  private readonly housekeeping: Housekeeping;

  private constructor(
    readonly folder: string,
    readonly settings: Settings,
    private readonly database: Database,
    backupFolder: BackupFolder,
  ) {
    this.definitions = new Definitions(database, settings.limits);
    this.signIns = new SignIns(database, this.definitions);
    this.accounts = new Accounts(database, this.definitions);
    this.passwordLinks = new PasswordLinks(database, this.definitions, settings);
    this.secondFactors = new SecondFactors(database, this.definitions, this.signIns);
    this.providerSignIns = new ProviderSignIns(database, this.definitions, settings);
    this.tokens = new Tokens(database);
    this.accessLog = new AccessLog(database);
    this.viewings = new Viewings(database, this.definitions);
    this.notices = new Notices(database);
    this.preferences = new Preferences(database);
    const store = settings.s3 ? new S3Store(settings.s3) : diskStore(filesFolder(folder));
    this.uploads = new SharedUploads(database, store, new LocalUploads(settings.limits));
    this.files = new Files(database, store);
    this.backups = new Backups(database, store, backupFolder, settings.limits);
    this.backupSchedule = new BackupSchedule(
      database,
      this.definitions,
      this.backups,
      settings.backupSchedule,
    );
    this.health = new Health(database, store, this.uploads.copies, this.backupSchedule);
    this.jobs = new Jobs(
      database,
      this.definitions,
      this.backupSchedule,
      (refusal) => this.health.notice(refusal),
      settings,
    );
    this.changes = new DefinitionChanges(database, this.definitions, this.backups, settings.limits);
    this.editor = new DefinitionEditor(database, this.definitions, this.changes, folder, settings.limits);
    this.proposals = new Proposals(database, this.editor);
    this.drafts = new Drafts(database, this.definitions, this.editor, this.changes, settings.limits);
    this.views = new Views(database);
    this.calendarFeeds = new CalendarFeeds(database, this.definitions);
    this.streams = new Streams(database, this.definitions, this.signIns);
    this.publicWrites = new PublicWrites(database, this.definitions, settings.limits);
    this.housekeeping = new Housekeeping(database, this.files, this.uploads);
  }

  /** Creates the database when there is none. It holds no app until one is begun or restored. */
  static open(folder: string, settings: Settings): Promise<Instance> {
    const location = settings.databaseUrl ? { url: settings.databaseUrl } : { file: sqliteFile(folder) };
    return Instance.openAt(location, folder, settings);
  }

  /** Opens SQLite in a temporary folder, without the durability that would survive a power cut. */
  static openThrowaway(folder: string, settings: Settings): Promise<Instance> {
    const location = { file: sqliteFile(folder), throwaway: true };
    return Instance.openAt(location, folder, { ...settings, ...OWN_FOLDER_ONLY });
  }

  static async openAt(location: DatabaseLocation, folder: string, settings: Settings): Promise<Instance> {
    const backupFolder = new BackupFolder(folder, settings);
    const database = await openDatabase(location, settings.limits, (connection) =>
      backupFolder.addBefore(connection, 'upgrade', `to-${VERSION}`),
    );
    return new Instance(folder, settings, database, backupFolder);
  }

  /** Call this after loading many records, so that queries are planned for them. */
  analyse(): Promise<void> {
    return this.database.analyse('grown');
  }

  /** Starts the background work of a server: timers, mail, webhooks, backups and housekeeping. */
  startBackgroundWork(): void {
    this.database.expectManyCallers();
    this.jobs.start();
    this.housekeeping.start();
  }

  async close(): Promise<void> {
    await Promise.all([this.jobs.stop(), this.streams.stop(), this.housekeeping.stop(), this.health.idle()]);
    this.uploads.copies.close();
    return this.database.close();
  }
}
