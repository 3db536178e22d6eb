import type { Readable } from 'node:stream';
import mime from 'mime';
import { inputsAndColumns, type Input } from '../../../core/definition/model.ts';
import { aboutValue, isFile } from '../../../core/fields/field-types.ts';
import { fileFault } from '../../../core/fields/file.ts';
import { aboutLimit } from '../../../core/limits.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import type { FileJson } from '../../../core/protocol/files.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import type { Database } from '../../db/database.ts';
import { removeUnusedFilesBefore, storeFile } from '../../db/stores/files.ts';
import type { Caller } from '../../records/actor.ts';
import { newId } from '../../records/ids.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { FileStore } from '../../storage/file-store.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

export { readableFile } from '../../records/read/files.ts';

export interface Incoming {
  name: string;
  declaredBytes: number;
  body: AsyncIterable<Uint8Array>;
  /** A repeat has the same bytes, so call this after the body has been read. */
  key: () => IdempotencyKey | undefined;
}

/** The file fields and inputs that the caller may fill. */
function placesForFiles({ app, access }: Caller): Input[] {
  return [...app.entities.values()]
    .flatMap((entity): Input[] => [
      ...[...entity.fields.values()].filter(
        (field) => access.mayWrite('create', field) || access.mayWrite('update', field),
      ),
      ...[...entity.actions.values()]
        .filter(({ name }) => access.may(name, entity))
        .flatMap(inputsAndColumns),
    ])
    .filter(isFile);
}

function requireFit({ limits, language }: Caller, places: Input[], file: FileJson): void {
  if (file.size > limits.uploadBytes)
    throw new Refusal('TOO_LARGE', (locale) =>
      refusalMessages(locale).fileTooLarge({
        name: file.name,
        limit: aboutLimit(limits, 'uploadBytes', locale),
      }),
    );
  const faults = places.map((field) => fileFault(inLanguage(field, language), file));
  if (faults.includes(null)) return;
  throw invalid(
    places.map((field, index) => ({
      code: 'BAD_VALUE',
      field: null,
      message: aboutValue(field, faults[index]!, language),
    })),
  );
}

/** Uploads and downloads. A file gets into a record through the write path, by its id. */
export class Files {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
  ) {}

  /**
   * Accepts only a file that some field the caller may fill would accept. The media type comes from the file
   * name, never from the request.
   */
  async upload(caller: Caller, { name, declaredBytes, body, key }: Incoming): Promise<FileJson> {
    const places = placesForFiles(caller);
    if (places.length === 0) throw caller.forbidden('There is nothing that you may attach a file to.');
    const file = {
      id: newId(),
      name,
      size: 0,
      type: (name.includes('.') && mime.getType(name)) || 'application/octet-stream',
    };
    requireFit(caller, places, { ...file, size: declaredBytes });
    async function* counted(): AsyncGenerator<Uint8Array> {
      for await (const chunk of body) {
        file.size += chunk.length;
        requireFit(caller, places, file);
        yield chunk;
      }
    }
    await this.store.put(file.id, counted());
    let saved: FileJson | undefined;
    try {
      const stored = { file, uploadedBy: caller.actor.me?.id ?? null };
      saved = await writeOnce(this.database, key(), async (connection) => {
        await storeFile(connection, stored, caller.evalContext.now);
        return file;
      });
      return saved;
    } finally {
      // A repeat answers with the first file, so its own bytes are not needed.
      if (saved?.id !== file.id) await this.store.remove(file.id).catch(() => undefined);
    }
  }

  /** For a file that `readableFile` has given. */
  bytesOf(file: FileJson): Promise<Readable> {
    return this.store.get(file.id);
  }

  async removeUnusedBefore(at: string): Promise<void> {
    const ids = await this.database.write((connection) => removeUnusedFilesBefore(connection, at));
    for (const id of ids) await this.store.remove(id);
  }
}
