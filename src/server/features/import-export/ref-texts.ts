import { isStored, type Entity, type Ref } from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import { dependenciesOf, untrackedDependency } from '../../../core/expression/dependencies.ts';
import { textsOfAll } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';
import { isTypedText, RecordFinder, titleWithId } from './record-finder.ts';

/** Whether the target will have today's title when an import looks for it, perhaps before other rows are there. */
function hasStableTitle({ entity, target }: Ref): boolean {
  if (target === entity) return target.title !== null && isStored(target.title) && isTypedText(target.title);
  const title = asText(self(target));
  const readsLists = dependenciesOf(title).some(({ hops }) => hops.some(({ inverse }) => inverse));
  return !readsLists && untrackedDependency(title) === undefined;
}

/** The texts by which an export names records that have no key, so that people can read them and an import finds them. */
export class RefTexts {
  private readonly finders = new Map<Entity, RecordFinder>();

  constructor(private readonly reader: Reader) {}

  /**
   * Maps ids to titles, with the id appended where the title is ambiguous. A record with no readable title is
   * left out.
   */
  async of(ref: Ref, ids: string[]): Promise<Map<string, string>> {
    const { reader, finders } = this;
    const { target } = ref;
    const titles = new Map<string, string>();
    for await (const page of textsOfAll(reader, target, asText(self(target)), [...new Set(ids)]))
      for (const [id, title] of page) titles.set(id, title);

    if (!finders.has(target)) finders.set(target, new RecordFinder(reader.caller, target));
    const found = hasStableTitle(ref) ? await finders.get(target)!.find(reader, [...titles.values()]) : null;
    for (const [id, title] of titles)
      if (found?.get(title)?.id !== id) titles.set(id, titleWithId(title, id));
    return titles;
  }
}
