import type { Proposal } from '../../core/protocol/proposal.ts';
import type { FilledTables, TablesRequest } from '../../core/protocol/new-tables.ts';
import type { Upload } from '../../core/protocol/uploads.ts';
import type { Progress, StreamLine } from '../../core/protocol/progress.ts';
import type { BlankRequest, Started, StartOffer, StartRequest } from '../../core/protocol/setup.ts';
import type { ExportFormat } from '../../core/protocol/constants.ts';
import type { ImportPreview, ImportRequest, ImportResult } from '../../core/protocol/import-export.ts';
import { t } from '../messages/catalogue.ts';
import { ApiError } from './http.ts';
import type { ListQuery } from './records.ts';
import { call, callForResponse, type BodyOf, type CallOptions, type QueryOf, type ResultOf } from './call.ts';
import type { RouteName } from '../../core/protocol/routes.ts';

/** Receives the progress of a long call, and can abort it. */
export interface ProgressListener {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

function brokenOff(): never {
  throw new ApiError('OFFLINE', t.transfer.brokenOff);
}

async function streamed<Name extends RouteName>(
  name: Name,
  options: CallOptions<Name> & ProgressListener,
): Promise<ResultOf<Name>> {
  const { body } = await callForResponse(name, options);
  const reader = body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const { value = brokenOff() } = await reader.read().catch(brokenOff);
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.map((text) => JSON.parse(text) as StreamLine<ResultOf<Name>>)) {
      if ('result' in line) return line.result;
      if ('problem' in line) throw new ApiError(line.problem.code, line.problem.detail, line.problem.errors);
      options.onProgress(line.progress);
    }
  }
}

/** `secret` is the start link's, which stands in for a sign-in until there is an app. */
export const uploadsApi = {
  add: (file: File, secret?: string): Promise<Upload> =>
    call('POST /uploads', { query: { name: file.name }, body: file, secret }),
  /** The server forgets an upload by itself in the end, so a failure here is of no concern. */
  discard: ({ id }: Upload, secret?: string): void =>
    void call('DELETE /uploads/:id', { params: { id }, secret }).catch(() => {}),
};

export const startApi = {
  offer: (secret: string): Promise<StartOffer> => call('GET /start', { secret }),
  propose: (secret: string, body: StartRequest, watcher: ProgressListener): Promise<Proposal> =>
    streamed('POST /start/proposal', { secret, body, ...watcher }),
  fromSheets: (
    secret: string,
    body: StartRequest,
    key: string,
    watcher: ProgressListener,
  ): Promise<Started> => streamed('POST /start/spreadsheets', { secret, body, key, ...watcher }),
  blank: (secret: string, body: BlankRequest, key: string, watcher: ProgressListener): Promise<Started> =>
    streamed('POST /start/blank', { secret, body, key, ...watcher }),
  fromExample: (secret: string, name: string, key: string, watcher: ProgressListener): Promise<Started> =>
    streamed('POST /start/example', { secret, body: { name }, key, ...watcher }),
};

export const newTablesApi = {
  propose: (body: TablesRequest, watcher: ProgressListener): Promise<Proposal> =>
    streamed('POST /tables/proposal', { body, ...watcher }),
  add: (body: BodyOf<'POST /tables'>, key: string, watcher: ProgressListener): Promise<FilledTables> =>
    streamed('POST /tables', { body, key, ...watcher }),
};

export const transferApi = {
  preview: (entity: string, body: ImportRequest, watcher: ProgressListener): Promise<ImportPreview> =>
    streamed('POST /import/:entity/preview', { params: { entity }, body, ...watcher }),
  import: (
    entity: string,
    body: ImportRequest,
    key: string,
    watcher: ProgressListener,
  ): Promise<ImportResult> => streamed('POST /import/:entity', { params: { entity }, body, key, ...watcher }),
  /** Fetched rather than linked to, so that a refusal can be shown in words. */
  async export(entity: string, query: ListQuery, format: ExportFormat): Promise<Blob> {
    const response = await callForResponse('GET /export/:entity', {
      params: { entity },
      query: { ...query, format },
    });
    return response.blob().catch(brokenOff);
  },
  async exportPivot(entity: string, query: QueryOf<'GET /pivot/:entity/export'>): Promise<Blob> {
    const response = await callForResponse('GET /pivot/:entity/export', { params: { entity }, query });
    return response.blob().catch(brokenOff);
  },
};
