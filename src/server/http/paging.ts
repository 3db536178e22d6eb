import { looksLikeId } from '../../core/fields/ref.ts';
import { badRequest } from '../records/read/filter.ts';
import { pageSize } from '../records/read/list.ts';
import type { ApiContext } from './context.ts';
import type { Given, PAGE } from './parameters.ts';

/** A page of a list that runs from the newest id to the oldest. */
export async function pageOfLog<T extends { id: string }>(
  c: ApiContext,
  { limit: wanted, after }: Given<typeof PAGE>,
  list: (page: { limit: number; after?: string }) => Promise<T[]>,
): Promise<{ items: T[]; next: string | null }> {
  if (after !== undefined && !looksLikeId(after)) throw badRequest('after is not the "next" of a page.');
  const limit = pageSize(c.var.records.caller(c.var.actor), wanted);
  const found = await list({ limit: limit + 1, after });
  return { items: found.slice(0, limit), next: found.length > limit ? found[limit - 1]!.id : null };
}
