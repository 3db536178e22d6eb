import type {
  Aggregate,
  FieldValue,
  HistoryPage,
  RecordDefaults,
  RecordJson,
  RecordPage,
  RecordPermissions,
} from '../../core/protocol/records.ts';
import { request, type DraftRef } from './http.ts';

/** Which records: shared by lists and totals. */
export type Selection = { screen?: string; filter?: string; search?: string };
/** Narrows a list to what one ref may point at: `for` names the ref, and `with` holds unsaved values as JSON. */
export type RefScope = { for?: string; record?: string; with?: string };
export type ListQuery = Selection &
  RefScope & { sort?: string; fields?: string; limit?: number; count?: boolean };
export type Position = { after?: string | null; offset?: number };

export type Defaults = RecordDefaults;
/** A new record's unsaved values as JSON, or an action and the record to run it on. */
export type DefaultsQuery = { with?: string; action?: string; record?: string };

export interface RecordBody {
  [field: string]: FieldValue | RecordBody[];
}

export interface Write {
  entity: string;
  /** Absent for a new record. */
  id?: string;
  version?: number;
  body: RecordBody;
  draft?: DraftRef;
}

const TITLED = { titles: true };
export const recordPath = (entity: string, id: string): string =>
  `/records/${entity}/${encodeURIComponent(id)}`;

export const recordsApi = {
  list: (entity: string, query: ListQuery & Position, signal?: AbortSignal): Promise<RecordPage> =>
    request('GET', `/records/${entity}`, { query: { ...query, ...TITLED }, signal }),
  aggregate: (
    entity: string,
    query: Selection & { sum?: string },
    signal?: AbortSignal,
  ): Promise<Aggregate> => request('GET', `/aggregate/${entity}`, { query, signal }),
  get: (entity: string, id: string): Promise<RecordJson> =>
    request('GET', recordPath(entity, id), { query: TITLED }),
  permissions: (entity: string, id: string): Promise<RecordPermissions> =>
    request('GET', `${recordPath(entity, id)}/permissions`),
  history: (entity: string, id: string, after: string | null): Promise<HistoryPage> =>
    request('GET', `${recordPath(entity, id)}/history`, { query: { after, limit: 20 } }),
  defaults: (entity: string, query?: DefaultsQuery): Promise<Defaults> =>
    request('GET', `/defaults/${entity}`, { query }),
  save: (
    { entity, id, version, body, draft }: Write,
    options: { dry_run?: true; confirm?: true } = {},
  ): Promise<RecordJson> =>
    request(id ? 'PATCH' : 'POST', id ? recordPath(entity, id) : `/records/${entity}`, {
      query: { ...TITLED, ...options },
      body,
      version,
      draft,
    }),
  run: (action: string, { entity, id, version, body, draft }: Write & { id: string }): Promise<RecordJson> =>
    request('POST', `${recordPath(entity, id)}/actions/${action}`, { query: TITLED, body, version, draft }),
  remove: (entity: string, id: string, version?: number): Promise<void> =>
    request('DELETE', recordPath(entity, id), { version }),
  restore: (entity: string, id: string): Promise<RecordJson> =>
    request('POST', `${recordPath(entity, id)}/restore`, { body: {} }),
};
