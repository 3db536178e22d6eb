import { schemaKey, type SchemaKey } from '../../../core/definition/schema-keys.ts';
import type { RenameMap } from '../../../core/migration/rename-map.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { renameMapsAfter } from '../../db/stores/definitions.ts';
import type { Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';

type Revisions = (RenameMap & { revision: number })[];

/** The revisions that renamed or dropped something, newest first. They are read once for each applied definition. */
const renamingRevisions = new WeakMap<Records, Revisions>();

async function revisionsOf(records: Records, actor: Actor): Promise<Revisions> {
  const known = renamingRevisions.get(records);
  if (known) return known;
  const all = await records.read(actor, ({ connection }) => renameMapsAfter(connection, 0));
  const renaming = all.filter(
    ({ revision, became }) => revision <= records.revision && Object.keys(became).length > 0,
  );
  renamingRevisions.set(records, renaming.reverse());
  return renaming;
}

function formerNamesOf(key: SchemaKey, revisions: Revisions): SchemaKey[] {
  const names: SchemaKey[] = [];
  for (const { revision, became } of revisions) {
    const name = names.at(-1) ?? key;
    const earlier = Object.keys(became).find((other) => became[other] === name);
    if (earlier) names.push(earlier);
    // Before this revision, the name belonged to something else.
    else if (Object.hasOwn(became, name)) return [...names, `${name}@${revision}`];
  }
  return names;
}

/** The former names of the entities, fields and actions that the caller knows of. */
export async function formerNames(
  records: Records,
  actor: Actor,
  entities: EntityView[],
): Promise<AppView['former_names']> {
  const revisions = records.revision > 1 ? await revisionsOf(records, actor) : [];
  const keys = entities.flatMap(({ name: entity, fields, actions }) => [
    schemaKey('entity', entity),
    ...fields.map(({ name }) => schemaKey('field', name, entity)),
    ...actions.map(({ name }) => schemaKey('action', name, entity)),
  ]);
  const renamed = keys
    .map((key) => [key, formerNamesOf(key, revisions)] as const)
    .filter(([, names]) => names.length > 0);
  return renamed.length > 0 ? Object.fromEntries(renamed) : undefined;
}
