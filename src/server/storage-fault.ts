import { Refusal, type Localized } from '../core/protocol/problems.ts';
import { localized, refusalMessages } from '../core/messages/topics.ts';
import type { Storage } from '../core/protocol/health.ts';

/** Some storage is full or unreachable. The request is not at fault, and may work later. */
export class StorageFault extends Refusal {
  constructor(
    readonly storage: Storage,
    message: Localized,
    cause?: unknown,
  ) {
    super('BUSY', message);
    this.cause = cause;
  }
}

/** The database is corrupt. Unlike other storage faults, this does not go away by itself. */
export class DatabaseDamaged extends StorageFault {
  /** For the operator, with what the database itself reported. */
  readonly diagnosis: string;

  constructor(cause: unknown) {
    super('database', (locale) => refusalMessages(locale).damaged, cause);
    this.diagnosis = `The database is damaged (${(cause as Error).message.split('\n')[0]!.slice(0, 200)}).`;
  }
}

/** No room on the disk, in the user's quota, or under the process's limit on a file's size. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Translates an error from writing to a disk into a `StorageFault` if the disk is full. */
export function explainFullDisk(error: unknown, storage: Storage): unknown {
  if (!NO_ROOM.includes((error as NodeJS.ErrnoException | null)?.code ?? '')) return error;
  return new StorageFault(
    storage,
    localized((messages) => (storage === 'backups' ? messages.noRoomForBackup : messages.noRoomForFile)),
    error,
  );
}
