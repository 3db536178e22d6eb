import type { Proposal } from '../../core/protocol/proposal.ts';
import type {
  ExportFormat,
  ImportPreview,
  ImportRequest,
  ImportResult,
  Progress,
  Started,
  StartOffer,
  StartRequest,
  StreamLine,
  Upload,
} from '../../core/protocol/transfer.ts';
import { t } from '../messages/catalogue.ts';
import { ApiError, request, responseTo, type RequestOptions } from './http.ts';
import type { ListQuery } from './records.ts';

/** Follows a call that takes long, and can end it. */
export interface Watcher {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

function brokenOff(): never {
  throw new ApiError('OFFLINE', t.transfer.brokenOff);
}

async function streamed<Result>(path: string, options: RequestOptions & Watcher): Promise<Result> {
  const { body } = await responseTo('POST', path, options);
  const reader = body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const { value = brokenOff() } = await reader.read().catch(brokenOff);
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.map((text) => JSON.parse(text) as StreamLine<Result>)) {
      if ('result' in line) return line.result;
      if ('problem' in line) throw new ApiError(line.problem.code, line.problem.detail, line.problem.errors);
      options.onProgress(line.progress);
    }
  }
}

/** `secret` is the start link's, which stands in for a sign-in until there is an app. */
export const uploadsApi = {
  add: (file: File, secret?: string): Promise<Upload> =>
    request('POST', '/uploads', { query: { name: file.name }, body: file, secret }),
  /** The server forgets an upload by itself in the end, so a failure here is of no concern. */
  discard: ({ id }: Upload, secret?: string): void =>
    void request('DELETE', `/uploads/${id}`, { secret }).catch(() => {}),
};

export const startApi = {
  offer: (secret: string): Promise<StartOffer> => request('GET', '/start', { secret }),
  propose: (secret: string, body: StartRequest, watcher: Watcher): Promise<Proposal> =>
    streamed('/start/proposal', { secret, body, ...watcher }),
  fromSheets: (secret: string, body: StartRequest, key: string, watcher: Watcher): Promise<Started> =>
    streamed('/start/spreadsheets', { secret, body, key, ...watcher }),
  fromExample: (secret: string, name: string, key: string, watcher: Watcher): Promise<Started> =>
    streamed('/start/example', { secret, body: { name }, key, ...watcher }),
};

export const transferApi = {
  preview: (entity: string, body: ImportRequest, watcher: Watcher): Promise<ImportPreview> =>
    streamed(`/import/${entity}/preview`, { body, ...watcher }),
  import: (entity: string, body: ImportRequest, key: string, watcher: Watcher): Promise<ImportResult> =>
    streamed(`/import/${entity}`, { body, key, ...watcher }),
  /** Fetched rather than linked to, so that a refusal can be shown in words. */
  async export(entity: string, query: ListQuery, format: ExportFormat): Promise<Blob> {
    const response = await responseTo('GET', `/export/${entity}`, { query: { ...query, format } });
    return response.blob().catch(brokenOff);
  },
};
