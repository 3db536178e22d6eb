import type { AppView, EntityView, FieldView, ListView } from '../../../core/protocol/app-view.ts';
import type { LinePermissions, RecordJson } from '../../../core/protocol/records.ts';
import type { OpenRecord } from '../../api/queries.ts';
import type { Defaults } from '../../api/records.ts';
import { lineFields, named } from '../../model/app.ts';
import { linesOf, own } from '../../model/values.ts';
import { savedRow, type Draft, type Row } from './draft.ts';
import { prefilled } from './prefill.ts';

const NO_LINE_RIGHTS = { create: false, update: false, delete: false };

export interface ListPlan {
  list: ListView;
  entity: EntityView;
  fields: FieldView[];
  can: LinePermissions;
  /** What a new line starts with. */
  blank: RecordJson;
}

/** What this person may enter for this record, and what the form holds before they do. */
export interface FormPlan {
  entity: EntityView;
  /** Absent for a new record. */
  id?: string;
  /** Tells this form's draft from others. */
  key: string;
  writable: FieldView[];
  lists: ListPlan[];
  start: Draft;
}

export function newRow(key: string, base: RecordJson): Row {
  return { key, saved: false, base, edits: {} };
}

export function isWritable({ can }: ListPlan, row: Row, field: FieldView): boolean {
  return row.saved ? can.update && field.can.update : field.can.create;
}

/** The entities of lines that the person could add, whose defaults the form needs. */
export function addableLines(entity: EntityView, open?: OpenRecord): string[] {
  return entity.lists
    .filter((list) => list.owned && (open ? own(open.permissions.lines, list.name)?.create : list.creatable))
    .map((list) => list.entity);
}

function blankRecord(defaults: Defaults | undefined): RecordJson {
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
  return { entity, key: `${entity.name}?${given}`, writable, lists, start: { record, lines } };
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
  const lines = Object.fromEntries(
    lists.map(({ list }) => [list.name, (linesOf(record, list.name) ?? []).map(savedRow)]),
  );
  return {
    entity,
    id: record.id,
    key: `${entity.name}/${record.id}`,
    writable: entity.fields.filter((field) => permissions.update.includes(field.name)),
    lists,
    start: { record: savedRow(record), lines },
  };
}
