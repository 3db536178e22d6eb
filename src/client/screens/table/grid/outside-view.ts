import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { ListQuery } from '../../../api/records.ts';
import { readByIds } from '../read-by-ids.ts';
import type { GridLayout } from './layout.ts';

/** A list as it has just been read. Only some of its pages are loaded, so the server is asked about the other records. */
export interface ReadList {
  entity: string;
  query: ListQuery;
  layout: GridLayout;
  signal: AbortSignal;
}

async function notSelected(list: ReadList, ids: string[], filter: string | undefined): Promise<string[]> {
  const { screen, search } = list.query;
  const found = await readByIds(list.entity, ids, { screen, search, filter, fields: 'id' }, list.signal);
  return ids.filter((id) => !found.has(id));
}

function notLoaded({ layout }: ReadList, ids: string[]): string[] {
  const listed = layout.listedIds();
  return ids.filter((id) => !listed.has(id));
}

/** Those of these records that have no row: they have left the view, are deleted, or lie in a folded group. */
export async function withoutRow(list: ReadList, ids: string[]): Promise<string[]> {
  const { layout, query } = list;
  const others = notLoaded(list, ids);
  if (layout.isLoaded()) return others;
  const unfolded = [...layout.collapsed].map((group) => `!(${group})`);
  return notSelected(
    list,
    others,
    [...(query.filter ? [`(${query.filter})`] : []), ...unfolded].join(' && '),
  );
}

/** Those of these records that exist but do not belong to the view, with its columns. */
export async function outsideView(list: ReadList, ids: string[]): Promise<Map<string, RecordJson>> {
  const { entity, query, signal } = list;
  if (!query.screen && !query.search && !query.filter) return new Map();
  const outside = await notSelected(list, notLoaded(list, ids), query.filter);
  return readByIds(entity, outside, { fields: query.fields }, signal);
}
