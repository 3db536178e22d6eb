/** The records of a tree in the order of an outline: each is followed by those below it. */
import { fieldOf, type Ref } from '../../../core/definition/model.ts';
import type { OutlinePlace } from '../../../core/protocol/records.ts';
import { selectRecords, type RecordQuery } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';

/** Each page arranges the whole list anew, so a longer one stays flat. */
export const MOST_IN_OUTLINE = 20_000;

/**
 * The places of the query's records by their ids, in order, without those below a folded one. A record whose parent
 * is not in the list stands at the top. Null for a list that is too long.
 */
export async function outlineOf(
  { caller, connection }: Reader,
  tree: Ref,
  query: Pick<RecordQuery, 'ids' | 'where' | 'offered' | 'sort'>,
  folded: ReadonlySet<string>,
): Promise<Map<string, OutlinePlace> | null> {
  const { entity } = tree;
  const fields = [fieldOf(entity, 'id'), ...(caller.access.mayRead(tree) ? [tree] : [])];
  const found = await selectRecords(connection, caller.view, {
    ...query,
    entity,
    fields,
    limit: MOST_IN_OUTLINE + 1,
  });
  if (found.length > MOST_IN_OUTLINE) return null;

  const below = new Map(found.map(({ row }): [unknown, string[]] => [row.id, []]));
  const top: string[] = [];
  for (const { row } of found) (below.get(row[tree.name]) ?? top).push(row.id as string);

  const places = new Map<string, OutlinePlace>();
  const waiting = top.reverse().map((id) => ({ id, depth: 0 }));
  for (let next; (next = waiting.pop());) {
    const { id, depth } = next;
    const children = below.get(id)!;
    places.set(id, { depth, children: children.length });
    if (!folded.has(id))
      for (const child of children.reverse()) waiting.push({ id: child, depth: depth + 1 });
  }
  return places;
}
