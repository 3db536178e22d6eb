import { Cron } from 'croner';
import { Refusal } from '../core/protocol/problems.ts';

export interface S3Settings {
  /** The bucket's address with any prefix, and no closing slash. */
  url: string;
  region: string | undefined;
  accessKeyId: string;
  secretAccessKey: string;
}

export interface StorageSettings {
  /** PostgreSQL's address. Without it, the data is in SQLite in the app's folder. */
  databaseUrl: string | null;
  /** Without it, files are in the app's folder. */
  s3: S3Settings | null;
  /** The folder for automatic backups. By default they go into the app's folder. */
  backupFolder: string | null;
  backupSchedule: { every: string; kept: number } | null;
}

const BACKUPS_KEPT = 7;
const EVERY_NIGHT = '0 3 * * *';

const wrong = (message: string): Refusal => new Refusal('BAD_REQUEST', message);

function readS3({
  NINEFOLD_S3_URL: url,
  NINEFOLD_S3_REGION: region,
  NINEFOLD_S3_ACCESS_KEY_ID: accessKeyId,
  NINEFOLD_S3_SECRET_ACCESS_KEY: secretAccessKey,
}: NodeJS.ProcessEnv): S3Settings | null {
  if (!url && !accessKeyId && !secretAccessKey) return null;
  if (!url || !/^https?:\/\/[^?#@]+$/.test(url) || !URL.canParse(url))
    throw wrong("NINEFOLD_S3_URL must be a bucket's address, such as https://s3.example.com/bucket.");
  if (!accessKeyId || !secretAccessKey)
    throw wrong('With NINEFOLD_S3_URL, set NINEFOLD_S3_ACCESS_KEY_ID and NINEFOLD_S3_SECRET_ACCESS_KEY.');
  return { url: url.replace(/\/+$/, ''), region: region || undefined, accessKeyId, secretAccessKey };
}

function comesRound(pattern: string): boolean {
  try {
    // The library would take text with a colon for a single date.
    return !pattern.includes(':') && new Cron(pattern).nextRun() !== null;
  } catch {
    return false;
  }
}

function readSchedule({
  NINEFOLD_BACKUP_SCHEDULE: given,
  NINEFOLD_BACKUP_KEEP: kept,
}: NodeJS.ProcessEnv): StorageSettings['backupSchedule'] {
  const every = given || EVERY_NIGHT;
  if (every === 'off') return null;
  if (!comesRound(every))
    throw wrong(
      `NINEFOLD_BACKUP_SCHEDULE must be a cron schedule, such as "${EVERY_NIGHT}", or "off", not "${every}".`,
    );
  if (kept && !/^[1-9]\d{0,5}$/.test(kept))
    throw wrong(`NINEFOLD_BACKUP_KEEP must be a whole number above 0, not "${kept}".`);
  return { every, kept: Number(kept || BACKUPS_KEPT) };
}

export function readStorageSettings(environment: NodeJS.ProcessEnv): StorageSettings {
  return {
    databaseUrl: environment.NINEFOLD_DATABASE_URL || null,
    s3: readS3(environment),
    backupFolder: environment.NINEFOLD_BACKUP_FOLDER || null,
    backupSchedule: readSchedule(environment),
  };
}

/** For throwaway data, which must stay in its own folder whatever the environment says. */
export const OWN_FOLDER_ONLY = readStorageSettings({ NINEFOLD_BACKUP_SCHEDULE: 'off' });
