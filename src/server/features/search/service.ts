import type { SearchReply } from '../../../core/protocol/search.ts';
import { shortened } from '../../../core/shortened.ts';
import { LONGEST_TITLE } from '../../records/read/fetch.ts';
import { fold } from '../../../core/text/fold.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { listRecords } from '../../records/read/list.ts';
import type { Reader } from '../../records/read/reader.ts';

const CONSIDERED = 25;
const SHOWN = 5;

/**
 * Ranks a title: 0 if it equals the text, then one that starts with it, one that contains its words, and any
 * other.
 */
function distance(title: string | null, text: string): number {
  const folded = fold(title ?? '');
  return [
    folded === text,
    folded.startsWith(text),
    text.split(' ').every((word) => folded.includes(word)),
    true,
  ].indexOf(true);
}

/** Searches every entity that the caller may read. Of the newest matches, those whose title fits best come first. */
export async function searchEverything(reader: Reader, search: string | undefined): Promise<SearchReply> {
  if (!search) throw badRequest('search must have a word to look for.');
  const { app, access, limits } = reader.caller;
  const text = fold(search).trim().replace(/\s+/g, ' ');
  const limit = Math.min(CONSIDERED, limits.pageRecords);
  const groups: SearchReply['groups'] = [];
  for (const entity of app.entities.values()) {
    if (!access.may('read', entity)) continue;
    const { items, next } = await listRecords(reader, entity, {
      search,
      sort: ['-id'],
      fields: ['id'],
      titles: true,
      limit,
    });
    const found = items
      .map(({ id, _title: title = null }) => ({ id, title: title && shortened(title, LONGEST_TITLE) }))
      .sort((a, b) => distance(a.title, text) - distance(b.title, text));
    if (found.length > 0)
      groups.push({
        entity: entity.name,
        items: found.slice(0, SHOWN),
        more: found.length > SHOWN || next !== null,
      });
  }
  const best = ({ items }: SearchReply['groups'][number]): number => distance(items[0]!.title, text);
  return { groups: groups.sort((a, b) => best(a) - best(b)) };
}
