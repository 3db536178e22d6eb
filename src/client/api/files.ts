import type { Problem } from '../../core/protocol/problems.ts';
import type { FileJson } from '../../core/protocol/files.ts';
import { t } from '../messages/catalogue.ts';
import { keep, recall } from '../ui/tab-storage.ts';
import { ApiError } from './http.ts';
import { idempotencyHeaders } from './idempotency.ts';
import { urlOf } from './call.ts';

const uploaded = new Map<string, string>();

/** A file that was just uploaded is shown from memory: the public cannot fetch its own uploads. */
export function fileUrl(id: string): string {
  return uploaded.get(id) ?? urlOf('GET /files/:id', { params: { id } });
}

const nameKey = (id: string): string => `file:${id}`;

/** The name of a file that was uploaded in this tab. A write holds only its id. */
export function uploadedName(id: string): string | undefined {
  return recall<Pick<FileJson, 'name'>>(nameKey(id))?.name;
}

/** Uses XMLHttpRequest, since `fetch` cannot report upload progress. */
export function uploadFile(
  file: File,
  onProgress: (share: number) => void,
  signal: AbortSignal,
  preview: boolean,
): Promise<FileJson> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', urlOf('POST /files', { query: { name: file.name } }));
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    for (const [name, value] of Object.entries(idempotencyHeaders())) request.setRequestHeader(name, value);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }): void => onProgress(total > 0 ? loaded / total : 1);
    request.onerror = request.onabort = (): void => reject(new ApiError('OFFLINE', t.failure.offline));
    request.onload = (): void => {
      const reply = request.response as (FileJson & Partial<Problem>) | null;
      if (request.status !== 201 || !reply)
        return reject(new ApiError(reply?.code ?? 'INTERNAL', reply?.detail ?? t.failure.unexpected));
      if (preview) uploaded.set(reply.id, URL.createObjectURL(new Blob([file], { type: reply.type })));
      keep(nameKey(reply.id), { name: reply.name });
      resolve(reply);
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
