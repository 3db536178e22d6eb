import { isFile, isLink } from '../../../core/fields/field-types.ts';
import type { AppView, EntityView, FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { differs } from '../../fields/checks.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { textOf } from '../../fields/registry.tsx';
import { named } from '../../model/app.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, linesOf, own } from '../../model/values.ts';
import { pastedEntry } from '../table/clipboard/cell-text.ts';
import type { FormDraft, DraftRow } from './draft.ts';

/** Fields by their lineage. */
type Fields = Record<string, FieldView>;

/** The fields and lists of a form under one revision of the app. It is kept with a draft, and so is plain data. */
export interface FormShape {
  revision: number;
  fields: Fields;
  /** By the lineage of the lines' entity. */
  lists: Record<string, { name: string; fields: Fields }>;
}

export function shapeOf(app: AppView, entity: EntityView): FormShape {
  const fieldsOf = ({ name, fields }: EntityView): Fields =>
    Object.fromEntries(fields.map((field) => [lineageOf(app, 'field', field.name, name), field]));
  const shapes = entity.lists.flatMap((list) => {
    const lines = list.owned && named(app.entities, list.entity);
    return lines
      ? [[lineageOf(app, 'entity', lines.name), { name: list.name, fields: fieldsOf(lines) }] as const]
      : [];
  });
  return { revision: app.revision, fields: fieldsOf(entity), lists: Object.fromEntries(shapes) };
}

function renamedKeys<Value>(object: Record<string, Value>, was: Fields, now: Fields): Record<string, Value> {
  const moved = Object.entries(was).flatMap(([lineage, { name }]) => {
    const successor = own(now, lineage);
    return successor && Object.hasOwn(object, name) ? [[successor.name, object[name]!] as const] : [];
  });
  return { ...object, ...Object.fromEntries(moved) };
}

function renamedRecord(record: RecordJson, was: Fields, now: Fields): RecordJson {
  return {
    ...renamedKeys(record, was, now),
    id: record.id,
    _titles: renamedKeys(record._titles ?? {}, was, now),
  };
}

const isSameKind = (a: FieldView, b: FieldView): boolean => a.type === b.type && a.multiple === b.multiple;

/** Carries a draft over to another revision of the app, where its fields may be renamed, of another type, or gone. */
export function reshaped(app: AppView, draft: FormDraft, from: FormShape, to: FormShape): FormDraft {
  const orphans = [...(draft.orphans ?? [])];

  function reshapedRow(row: DraftRow, was: Fields, now: Fields): DraftRow {
    const edits = Object.entries(was).flatMap(([lineage, field]): [string, Entry][] => {
      const [entry, successor] = [own(row.edits, field.name), own(now, lineage)];
      if (!entry) return [];
      if (successor && !successor.computed && isSameKind(field, successor)) return [[successor.name, entry]];
      if (!differs(field, entry, cellAt(row.base, field.name))) return [];
      const text = entry.typed ?? textOf(field, entry, app);
      if (successor && !successor.computed && !isLink(successor) && !isFile(successor))
        return [[successor.name, pastedEntry(successor, text, app)]];
      if (text) orphans.push({ label: field.label, text });
      return [];
    });
    return { ...row, base: renamedRecord(row.base, was, now), edits: Object.fromEntries(edits) };
  }

  const record = reshapedRow(draft.record, from.fields, to.fields);
  const lines: FormDraft['lines'] = {};
  for (const [lineage, was] of Object.entries(from.lists)) {
    const now = own(to.lists, lineage);
    const rows = (own(draft.lines, was.name) ?? []).map((row) =>
      reshapedRow(row, was.fields, now?.fields ?? {}),
    );
    if (!now || !own(draft.lines, was.name)) continue;
    lines[now.name] = rows;
    const saved = linesOf(draft.record.base, was.name);
    if (saved) record.base[now.name] = saved.map((line) => renamedRecord(line, was.fields, now.fields));
  }
  return { record, lines, orphans };
}
