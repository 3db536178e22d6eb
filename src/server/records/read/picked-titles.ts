import { withIdsReplaced } from '../../../core/handbook/picked-records.ts';
import { titlesOf } from './fetch.ts';
import type { Reader } from './reader.ts';

/** Sentences about the app, with the title of each record that a condition or a step names by its id. */
export async function withTitles<Data>(reader: Reader, data: Data): Promise<Data> {
  const ids = new Set<string>();
  withIdsReplaced(data, (id) => void ids.add(id));
  if (ids.size === 0) return data;
  const titles = new Map<string, string | null>();
  for (const entity of reader.caller.app.entities.values())
    for (const [id, title] of Object.entries(await titlesOf(reader, entity, [...ids], 'too')))
      titles.set(id, title);
  return withIdsReplaced(data, (id) => titles.get(id));
}
