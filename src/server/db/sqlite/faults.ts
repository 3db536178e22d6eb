import { localized } from '../../../core/messages/topics.ts';
import { DatabaseDamaged, StorageFault } from '../../storage-fault.ts';

/**
 * Translates a disk error of the driver into the error to throw. Over a quota, SQLite reports a failed write
 * and not a full disk.
 */
export function explainDiskFault(error: unknown): unknown {
  const code = (error as { code?: unknown } | null)?.code;
  if (typeof code !== 'string') return error;
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return new DatabaseDamaged(error);
  if (!/^SQLITE_(FULL|IOERR|CANTOPEN)/.test(code)) return error;
  const state = code === 'SQLITE_FULL' ? 'diskFull' : 'diskFailing';
  // Bytes that were written but not synced may still be found after a restart.
  const outcome = code.endsWith('FSYNC') ? 'maybeSaved' : 'nothingSaved';
  return new StorageFault(
    'database',
    localized((messages) => `${messages[state]} ${messages[outcome]}`),
    error,
  );
}
