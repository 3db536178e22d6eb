import type { AppView, EntityView } from '../../core/protocol/app-view.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { t } from '../messages/catalogue.ts';
import { lineFields, named } from '../model/app.ts';
import { merge, type FieldConflict, type Merged, type Side, type Versions } from '../model/merge.ts';
import { versionOf } from '../model/values.ts';
import { authorsOf } from './conflict-authors.ts';
import { ApiError, hasCode, SavedEarlier, type DraftRef } from './http.ts';
import { question } from './question.ts';
import { recordsApi, type RecordBody } from './records.ts';

/** How often a save starts over on a record that never stops changing. */
const MOST_MERGES = 5;

export interface Conflict {
  entity: EntityView;
  latest: RecordJson;
  conflicts: FieldConflict[];
  /** Who made the other change, by each conflict's key. */
  authors: Map<string, string>;
}

/** Answered with a side for each conflict's key, or with null to save nothing. */
export const conflictQuestion = question<Conflict, Map<string, Side> | null>(null);

export function versionsOf(app: AppView, entity: EntityView, base: RecordJson, latest: RecordJson): Versions {
  function creatable(list: string): string[] {
    const lines = named(app.entities, named(entity.lists, list)?.entity);
    return (lines ? lineFields(lines) : []).filter(({ can }) => can.create).map(({ name }) => name);
  }
  return { entity, base, latest, creatable };
}

/** A refusal names lines by their position in what was sent, and the caller knows only its own list. */
function inCallersTerms(error: unknown, origins: Merged['origins']): unknown {
  if (!(error instanceof ApiError) || error instanceof SavedEarlier) return error;
  const violations = error.violations.map((violation) => {
    const [list = '', position, ...rest] = violation.field?.split('.') ?? [];
    if (position === undefined || !origins.has(list)) return violation;
    const origin = origins.get(list)?.[Number(position)];
    return { ...violation, field: origin === undefined ? list : [list, origin, ...rest].join('.') };
  });
  return new ApiError(error.code, error.message, violations);
}

/**
 * Saves the fields and lines that a person changed in `base`, the record as they saw it. What others have saved
 * since stays, and where both changed the same thing the person chooses. If they will not, it fails as CALLED_OFF.
 */
export async function saveChanges(
  app: AppView,
  entity: EntityView,
  base: RecordJson,
  changes: RecordBody,
  draft?: DraftRef,
): Promise<RecordJson> {
  const choices = new Map<string, Side>();
  let latest = base;
  let merged: Merged = { changes, conflicts: [], origins: new Map() };
  for (let merges = 0; ; merges++) {
    try {
      const write = { entity: entity.name, id: base.id, version: versionOf(latest), body: merged.changes };
      return await recordsApi.save({ ...write, draft });
    } catch (error) {
      if (!hasCode(error, 'STALE_VERSION') || merges === MOST_MERGES)
        throw inCallersTerms(error, merged.origins);
    }
    latest = await recordsApi.get(entity.name, base.id);
    const versions = versionsOf(app, entity, base, latest);
    const { conflicts } = merge(versions, changes, choices);
    const chosen =
      conflicts.length > 0
        ? await conflictQuestion.ask({
            entity,
            latest,
            conflicts,
            authors: await authorsOf(versions, conflicts),
          })
        : [];
    if (!chosen) throw new ApiError('CALLED_OFF', t.warnings.calledOff);
    for (const [key, side] of chosen) choices.set(key, side);
    merged = merge(versions, changes, choices);
    if (Object.keys(merged.changes).length === 0) return latest;
  }
}
