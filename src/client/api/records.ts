import type {
  Aggregate,
  FieldValue,
  Hidden,
  HistoryPage,
  RecordDefaults,
  RecordJson,
  RecordPage,
  RecordPermissions,
} from '../../core/protocol/records.ts';
import type { DraftRef } from './http.ts';
import { call, pathOf, type QueryOf } from './call.ts';

/** Which records: shared by lists and totals. */
export type SelectionParams = { screen?: string; filter?: string; search?: string };
/** Narrows a list to what one ref may point at: `for` names the ref, and `with` holds unsaved values as JSON. */
export type RefScope = { for?: string; record?: string; with?: string };
export type ListQuery = SelectionParams &
  RefScope & { sort?: string; fields?: string; colors?: string; limit?: number; count?: boolean };
export type Position = { after?: string | null; offset?: number };

export type Defaults = RecordDefaults;
/** A new record's unsaved values as JSON, or an action and the record to run it on. */
export type DefaultsParams = QueryOf<'GET /defaults/:entity'>;

export type HiddenParams = QueryOf<'GET /hidden/:entity'>;

export interface RecordBody {
  [field: string]: FieldValue | RecordBody[];
}

export interface WriteCall {
  entity: string;
  /** Absent for a new record. */
  id?: string;
  version?: number;
  body: RecordBody;
  draft?: DraftRef;
}

const TITLED = { titles: true };

export const recordPath = (entity: string, id: string): string =>
  pathOf('PATCH /records/:entity/:id', { entity, id });

export const recordsApi = {
  list: (entity: string, query: ListQuery & Position, signal?: AbortSignal): Promise<RecordPage> =>
    call('GET /records/:entity', { params: { entity }, query: { ...query, ...TITLED }, signal }),
  aggregate: (
    entity: string,
    query: SelectionParams & { sum?: string },
    signal?: AbortSignal,
  ): Promise<Aggregate> => call('GET /aggregate/:entity', { params: { entity }, query, signal }),
  get: (entity: string, id: string, fields?: string): Promise<RecordJson> =>
    call('GET /records/:entity/:id', { params: { entity, id }, query: { fields, ...TITLED } }),
  permissions: (entity: string, id: string): Promise<RecordPermissions> =>
    call('GET /records/:entity/:id/permissions', { params: { entity, id } }),
  history: (entity: string, id: string, after: string | null): Promise<HistoryPage> =>
    call('GET /records/:entity/:id/history', { params: { entity, id }, query: { after, limit: 20 } }),
  defaults: (entity: string, query?: DefaultsParams): Promise<Defaults> =>
    call('GET /defaults/:entity', { params: { entity }, query }),
  hidden: (entity: string, query: HiddenParams): Promise<Hidden> =>
    call('GET /hidden/:entity', { params: { entity }, query }),
  save(
    { entity, id, version, body, draft }: WriteCall,
    options: { dry_run?: true; confirm?: true } = {},
  ): Promise<RecordJson> {
    const write = { query: { ...TITLED, ...options }, body, version, draft };
    return id
      ? call('PATCH /records/:entity/:id', { params: { entity, id }, ...write })
      : call('POST /records/:entity', { params: { entity }, ...write });
  },
  run: (
    action: string,
    { entity, id, version, body, draft }: WriteCall & { id: string },
  ): Promise<RecordJson> =>
    call('POST /records/:entity/:id/actions/:action', {
      params: { entity, id, action },
      query: TITLED,
      body,
      version,
      draft,
    }),
  remove: (entity: string, id: string, version?: number): Promise<void> =>
    call('DELETE /records/:entity/:id', { params: { entity, id }, version }),
  restore: (entity: string, id: string): Promise<RecordJson> =>
    call('POST /records/:entity/:id/restore', { params: { entity, id } }),
};
