import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newId } from '../../records/ids.ts';
import { explainFullDisk } from '../../storage-fault.ts';

/** Gives the pieces only once the last of them is made. They wait in a private temporary file, not in memory. */
export async function* spooled(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const path = join(tmpdir(), `ninefold-export-${newId()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    // The file is unlinked while it is open, so that not even a killed process leaves it behind.
    await rm(path);
    for await (const piece of pieces) await file.writeFile(piece);
    yield* file.createReadStream({ start: 0, autoClose: false }) as AsyncIterable<Buffer>;
  } catch (error) {
    // This is the disk on which uploads wait, too.
    throw explainFullDisk(error, 'imports');
  } finally {
    await file.close();
  }
}
