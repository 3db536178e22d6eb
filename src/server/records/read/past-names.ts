import { partsOf, thingOf } from '../../../core/definition/things.ts';
import { follow } from '../../../core/migration/succession.ts';
import type { Connection } from '../../db/database.ts';
import { successionsAfter } from '../../db/stores/definitions.ts';
import type { HistoryRow } from '../../db/stores/history.ts';

/** `retyped` names the fields whose values in this entry are of a type that they no longer have. */
export type PastEntry = HistoryRow & { retyped: string[] };

/** Entries under today's names. What a dropped field held is left out, even where another has taken its name since. */
export async function inPresentNames(connection: Connection, rows: HistoryRow[]): Promise<PastEntry[]> {
  const oldest = rows.reduce((least, { revision }) => Math.min(least, revision), Infinity);
  const successions = rows.length > 0 ? await successionsAfter(connection, oldest) : [];
  return rows.map((row) => {
    const since = successions.filter(({ revision }) => revision > row.revision);
    const now = (kind: 'field' | 'action', name: string): ReturnType<typeof follow> =>
      follow(thingOf(kind, name, row.entity), since);
    const fields = Object.entries(row.changes).flatMap(([name, values]) => {
      const found = now('field', name);
      return found ? [{ name: partsOf(found.thing).name, values, retyped: found.retyped }] : [];
    });
    return {
      ...row,
      entity: partsOf(follow(thingOf('entity', row.entity), since)?.thing ?? ' ').name,
      action: row.action && partsOf(now('action', row.action)?.thing ?? ` ${row.action}`).name,
      changes: Object.fromEntries(fields.map(({ name, values }) => [name, values])),
      retyped: fields.filter(({ retyped }) => retyped).map(({ name }) => name),
    };
  });
}
