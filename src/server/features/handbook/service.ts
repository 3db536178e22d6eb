import { handbookOf } from '../../../core/handbook/handbook.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Handbook } from '../../../core/protocol/handbook.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import type { Reader } from '../../records/read/reader.ts';

const LONG_WORDS = /[\w-]{20,64}/g;

/** The handbook, with the title of each record that a condition names by its id. Code stays as it is written. */
export async function readHandbook(reader: Reader, app: App): Promise<Handbook> {
  const handbook = handbookOf(app, reader.caller.limits);
  const ids = app.source.match(LONG_WORDS);
  if (!ids) return handbook;
  const titles = new Map<string, string | null>();
  for (const entity of reader.caller.app.entities.values())
    for (const [id, title] of Object.entries(await titlesOf(reader, entity, ids, 'too')))
      titles.set(id, title);
  return JSON.parse(JSON.stringify(handbook), (key, value: unknown) =>
    typeof value === 'string' && key !== 'code'
      ? value.replace(LONG_WORDS, (word) => titles.get(word) || word)
      : value,
  ) as Handbook;
}
