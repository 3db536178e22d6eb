import type { AppView, EntityView, FieldView, ListView } from '../../../core/protocol/app-view.ts';
import type { LinePermissions, RecordJson } from '../../../core/protocol/records.ts';
import type { OpenRecord } from '../../api/queries.ts';
import type { Defaults } from '../../api/records.ts';
import { lineFields, named } from '../../model/app.ts';
import { lineageOf } from '../../model/lineage.ts';
import { linesOf, own } from '../../model/values.ts';
import { savedRow, type FormDraft, type DraftRow } from './draft.ts';
import { prefilled } from './prefill.ts';
import { shapeOf, type FormShape } from './reshape.ts';

const NO_LINE_RIGHTS = { create: false, update: false, delete: false };

export interface ListPlan {
  list: ListView;
  entity: EntityView;
  fields: FieldView[];
  can: LinePermissions;
  /** The initial values of a new line. */
  blank: RecordJson;
  /** The fields, of the line and of its record, that a new line's `initial` values read. */
  dependsOn: string[];
}

/** What this person may enter for this record, and what the form holds before they do. */
export interface FormPlan {
  entity: EntityView;
  /** Absent for a new record. */
  id?: string;
  /** Whether the form was opened for a new record, which it has created since. */
  continues?: boolean;
  /** Tells this form's draft from others. */
  key: string;
  /** The fields as they are named now, by which a draft follows a change of the app. */
  shape: FormShape;
  writable: FieldView[];
  lists: ListPlan[];
  start: FormDraft;
  /** The fields that a new record's `initial` values read. */
  dependsOn: string[];
}

export function newRow(key: string, base: RecordJson): DraftRow {
  return { key, saved: false, base, edits: {} };
}

export function isWritable({ can }: ListPlan, row: DraftRow, field: FieldView): boolean {
  return row.saved ? can.update && field.can.update : field.can.create;
}

/** The entities of lines that the person could add, whose defaults the form needs. */
export function addableLines(entity: EntityView, open?: OpenRecord): string[] {
  return entity.lists
    .filter((list) => list.owned && (open ? own(open.permissions.lines, list.name)?.create : list.creatable))
    .map((list) => list.entity);
}

export function blankRecord(defaults: Defaults | undefined): RecordJson {
  return { ...defaults?.values, id: '', _titles: defaults?.titles };
}

function listPlans(
  app: AppView,
  entity: EntityView,
  defaults: Map<string, Defaults>,
  rights: (list: ListView) => LinePermissions | null,
): ListPlan[] {
  return entity.lists.flatMap((list) => {
    const target = list.owned ? named(app.entities, list.entity) : undefined;
    const can = rights(list);
    if (!target || !can) return [];
    return [
      {
        list,
        entity: target,
        fields: lineFields(target),
        can,
        blank: blankRecord(defaults.get(target.name)),
        dependsOn: defaults.get(target.name)?.depends_on ?? [],
      },
    ];
  });
}

/** `given` holds the values that the URL fills in. */
export function planToCreate(
  app: AppView,
  entity: EntityView,
  defaults: Map<string, Defaults>,
  given: URLSearchParams,
): FormPlan {
  const writable = entity.fields.filter((field) => field.can.create);
  const lists = listPlans(app, entity, defaults, (list) =>
    list.creatable ? { ...NO_LINE_RIGHTS, create: true } : null,
  );
  const record = {
    ...newRow('', blankRecord(defaults.get(entity.name))),
    edits: prefilled(writable, given),
  };
  const lines = Object.fromEntries(lists.map(({ list, blank }) => [list.name, [newRow('first', blank)]]));
  return {
    entity,
    key: `${lineageOf(app, 'entity', entity.name)}?${given}`,
    shape: shapeOf(app, entity),
    writable,
    lists,
    start: { record, lines },
    dependsOn: defaults.get(entity.name)?.depends_on ?? [],
  };
}

function savedDraft(lists: ListPlan[], record: RecordJson): FormDraft {
  const lines = lists.map(
    ({ list }) => [list.name, (linesOf(record, list.name) ?? []).map(savedRow)] as const,
  );
  return { record: savedRow(record), lines: Object.fromEntries(lines) };
}

export function editKey(app: AppView, entity: EntityView, id: string): string {
  return `${lineageOf(app, 'entity', entity.name)}/${id}`;
}

/** A new record's form goes on to edit that record, if more was entered than had been sent when it was created. */
export function planToContinue(plan: FormPlan, record: RecordJson): FormPlan {
  const lists = plan.lists.map((list) => ({ ...list, can: { create: true, update: true, delete: true } }));
  return { ...plan, id: record.id, continues: true, lists, start: savedDraft(lists, record) };
}

export function planToEdit(
  app: AppView,
  entity: EntityView,
  defaults: Map<string, Defaults>,
  { record, permissions }: OpenRecord,
): FormPlan {
  const lists = listPlans(app, entity, defaults, ({ name }) =>
    linesOf(record, name) ? (own(permissions.lines, name) ?? NO_LINE_RIGHTS) : null,
  );
  return {
    entity,
    id: record.id,
    key: editKey(app, entity, record.id),
    shape: shapeOf(app, entity),
    writable: entity.fields.filter((field) => permissions.update.includes(field.name)),
    lists,
    start: savedDraft(lists, record),
    dependsOn: [],
  };
}
