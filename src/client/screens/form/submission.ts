import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordBody } from '../../api/records.ts';
import { differs, faultOf, valueOf } from '../../fields/checks.ts';
import { NO_ENTRY } from '../../fields/field-ui.ts';
import { cellAt, linesOf, own } from '../../model/values.ts';
import { entryOf, rowsOf, type FormDraft, type DraftRow, type RowAddress } from './draft.ts';
import { isWritable, type FormPlan, type ListPlan } from './form-plan.ts';

/** Error messages, keyed by `errorKeyOf`. */
export type FormErrors = Map<string, string>;

/** A draft converted to a request body. */
export interface Submission {
  body: RecordBody;
  /** What the browser can already tell is wrong. */
  faults: FormErrors;
  /** The error key for each path by which the server may name something in `body`. */
  errorKeys: Map<string, string>;
  /** The keys of each list's rows, as they stand in `body`. */
  sent: Map<string, string[]>;
}

/** The key of a field, a list, a line or a cell. Lines are identified by their key, since their positions change. */
export function errorKeyOf(at: RowAddress, field = ''): string {
  return at ? `${at.list}/${at.key}/${field}` : field;
}

export const mustGive = (row: DraftRow, field: FieldView): boolean =>
  !row.saved && field.required && !field.prefilled && field.default === undefined;

function readRow(row: DraftRow, fields: FieldView[], at: RowAddress, faults: FormErrors): RecordBody {
  const values = fields.flatMap((field) => {
    const edit = own(row.edits, field.name);
    const changed = edit !== undefined && (!row.saved || differs(field, edit, cellAt(row.base, field.name)));
    if (!changed && !mustGive(row, field)) return [];
    const entry = entryOf(row, field.name) ?? NO_ENTRY;
    const fault = faultOf(field, entry);
    if (fault) faults.set(errorKeyOf(at, field.name), fault);
    return [[field.name, valueOf(field, entry)] as const];
  });
  return Object.fromEntries(values);
}

/** A new line into which nothing was entered is left out. */
export function isInUse(plan: ListPlan, row: DraftRow): boolean {
  return (
    row.saved ||
    plan.fields.some((field) => {
      const edit = own(row.edits, field.name);
      return edit !== undefined && differs(field, edit, cellAt(row.base, field.name));
    })
  );
}

/** An edit stays in the form and is sent even if the right to it has gone since, so that the server says why. */
export function enteredFields(plan: FormPlan, row: DraftRow): FieldView[] {
  return plan.entity.fields.filter((field) => plan.writable.includes(field) || own(row.edits, field.name));
}

export function enteredLineFields(plan: ListPlan, row: DraftRow): FieldView[] {
  return plan.fields.filter(
    (field) => isWritable(plan, row, field) || (row.saved && own(row.edits, field.name)),
  );
}

/** `leftOut` names the fields and lists whose entries are not sent. A refusal may still point at them. */
export function submissionOf(plan: FormPlan, draft: FormDraft, leftOut: string[] = []): Submission {
  const faults: FormErrors = new Map();
  const fields = enteredFields(plan, draft.record);
  const body = readRow(
    draft.record,
    fields.filter(({ name }) => !leftOut.includes(name)),
    null,
    faults,
  );
  const errorKeys = new Map(fields.map(({ name }) => [name, name]));
  const sent = new Map<string, string[]>();

  for (const listPlan of plan.lists) {
    const list = listPlan.list.name;
    errorKeys.set(list, list);
    if (leftOut.includes(list)) continue;
    const rows = rowsOf(draft, list).filter((row) => isInUse(listPlan, row));
    const lines = rows.map((row, index) => {
      const at = { list, key: row.key };
      const cells = enteredLineFields(listPlan, row);
      errorKeys.set(`${list}.${index}`, errorKeyOf(at));
      for (const { name } of cells) errorKeys.set(`${list}.${index}.${name}`, errorKeyOf(at, name));
      return { ...(row.saved && { id: row.key }), ...readRow(row, cells, at, faults) };
    });
    const untouched =
      lines.length === (linesOf(draft.record.base, list)?.length ?? 0) &&
      lines.every((line) => line.id !== undefined && Object.keys(line).length === 1);
    if (!untouched) body[list] = lines;
    sent.set(
      list,
      rows.map((row) => row.key),
    );
  }
  return { body, faults, errorKeys, sent };
}
