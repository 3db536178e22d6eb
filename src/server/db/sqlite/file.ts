import { chmodSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseDamaged } from '../../storage-fault.ts';

/*
 * File operations on the database. None of them opens it, because closing the file would drop this process's
 * locks on it.
 */

const OPEN_TO_OTHERS = 0o007;
/** How long another process may take from creating the file to writing its first page. */
const CREATION_MS = 500;

/** The log and its index come first, so that neither is ever left beside another database. */
const partsOf = (file: string): string[] => [`${file}-wal`, `${file}-shm`, file];

const isEmpty = (file: string): boolean => statSync(file, { throwIfNoEntry: false })?.size === 0;

/** SQLite would take an emptied file for a new database, and delete the log beside it. */
export async function refuseEmptied(file: string): Promise<void> {
  if (!isEmpty(file)) return;
  await sleep(CREATION_MS);
  if (isEmpty(file)) throw new DatabaseDamaged(new Error(`${file} has no bytes`));
}

/** A file that is closed to others stays as it is, so that an operator can open it to a group. */
export function makePrivate(file: string): void {
  for (const part of partsOf(file)) {
    const found = statSync(part, { throwIfNoEntry: false });
    if (found && found.mode & OPEN_TO_OTHERS && found.uid === process.geteuid?.()) chmodSync(part, 0o600);
  }
}

export function moveDatabase(from: string, to: string): void {
  const targets = partsOf(to);
  for (const [index, part] of partsOf(from).entries())
    if (existsSync(part)) renameSync(part, targets[index]!);
}

export function removeDatabase(file: string): void {
  for (const part of partsOf(file)) rmSync(part, { force: true });
}
