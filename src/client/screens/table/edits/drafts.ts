import { parseSchemaKey, schemaKey } from '../../../../core/definition/schema-keys.ts';
import { sameValue } from '../../../../core/fields/field-types.ts';
import type { AppView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { Violation } from '../../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { RecordBody } from '../../../api/records.ts';
import { differs, faultOf, valueOf } from '../../../fields/checks.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { t } from '../../../messages/catalogue.ts';
import { named, type Column } from '../../../model/app.ts';
import { cellAt, own, titleOf, type CellValue } from '../../../model/values.ts';

export interface CellChange {
  entry: Entry;
  /** What the person saw there when they began. */
  was: CellValue;
  /** What someone else has put there since. */
  theirs?: CellValue;
}

/** A row's changes that the server does not have yet. It is plain data, so that it can be kept in the tab. */
export interface RowDraft {
  record: RecordJson;
  changes: Record<string, CellChange>;
  /** Why it is not saved. Empty while it is being saved. */
  problems: Violation[];
}

/** The code of the problem that someone else has changed the same field. */
export const CLASH = 'CLASH';

let newRows = 0;

/** Stands for a record that does not exist yet. No real id starts with a plus. */
export function newRecord(): RecordJson {
  return { id: `+${Date.now()}.${newRows++}` };
}

export function isNew(record: RecordJson): boolean {
  return record.id.startsWith('+');
}

export function rowTitle(entity: EntityView, record: RecordJson): string {
  return isNew(record) ? t.common.newRecord({ label: entity.label }) : titleOf(entity, record);
}

export function entryAt(record: RecordJson, draft: RowDraft | undefined, path: string): Entry {
  return own(draft?.changes, path)?.entry ?? cellAt(record, path) ?? NO_ENTRY;
}

/** What a field is called now. It may have been renamed since something was typed into it. */
export function currentName(app: AppView, entity: EntityView, name: string): string {
  if (named(entity.fields, name)) return name;
  const former = (field: string): string[] =>
    own(app.former_names, schemaKey('field', field, entity.name)) ?? [];
  return (
    entity.fields.find((field) => former(field.name).some((key) => parseSchemaKey(key).name === name))
      ?.name ?? name
  );
}

/** As far as the definition tells. A lock or a grant may still stop the change on this one record. */
export function mayChange(entity: EntityView, record: RecordJson, { path }: Column): boolean {
  const can = named(entity.fields, path)?.can;
  return (isNew(record) ? can?.create : can?.update && cellAt(record, path) !== undefined) === true;
}

/** Compares a draft with the newest state of its record, and returns what is left to save and what prevents that. */
export function reviewed(
  entity: EntityView,
  draft: RowDraft,
  record: RecordJson,
): RowDraft & { body: RecordBody } {
  const changes: [string, CellChange][] = [];
  const problems: Violation[] = [];
  const body: RecordBody = {};
  for (const field of entity.fields) {
    const change = own(draft.changes, field.name);
    if (!change) continue;
    const { entry, was } = change;
    const now = cellAt(record, field.name) ?? was;
    if (!differs(field, entry, now) || !differs(field, entry, was)) continue;
    const fault = faultOf(field, entry);
    const clashes = !fault && !sameValue(valueOf(field, now), valueOf(field, was));
    const message = clashes ? t.edits.clash({ label: field.label }) : fault;
    if (message) problems.push({ code: clashes ? CLASH : 'BAD_VALUE', field: field.name, message });
    changes.push([field.name, { entry, was, theirs: clashes ? now : undefined }]);
    body[field.name] = valueOf(field, entry);
  }
  return { record, changes: Object.fromEntries(changes), problems, body };
}

/** What was typed while `sent` was on its way, and so is still to be saved. */
export function changesAfter(draft: RowDraft, sent: RowDraft, saved: RecordJson): RowDraft['changes'] {
  return Object.fromEntries(
    Object.entries(draft.changes).flatMap(([name, change]) => {
      const went = own(sent.changes, name);
      // After a reload, the two are alike but no longer the same object.
      if (JSON.stringify(went?.entry) === JSON.stringify(change.entry)) return [];
      const rebased = went !== undefined || isNew(sent.record);
      return [[name, rebased ? { entry: change.entry, was: cellAt(saved, name) ?? change.was } : change]];
    }),
  );
}
