import { Refusal } from '../core/protocol/problems.ts';

export type Storage = 'database' | 'files' | 'imports' | 'backups';

/** A place that holds data is full or out of reach. That says nothing about the request, which may work later. */
export class StorageFault extends Refusal {
  constructor(
    readonly storage: Storage,
    message: ConstructorParameters<typeof Refusal>[1],
    cause?: unknown,
  ) {
    super('BUSY', message);
    this.cause = cause;
  }
}

/** No room on the disk, in the user's quota, or under the process's limit on a file's size. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** The error to throw in place of one that came from writing to a disk. */
export function explainFullDisk(error: unknown, storage: Storage, what: string): unknown {
  if (!NO_ROOM.includes((error as NodeJS.ErrnoException | null)?.code ?? '')) return error;
  return new StorageFault(storage, `${what} was not saved: the server's disk is full.`, error);
}
