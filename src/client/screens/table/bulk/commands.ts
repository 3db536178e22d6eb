import type { ActionView } from '../../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../../core/protocol/records.ts';
import { recordPath, type RecordBody } from '../../../api/records.ts';
import { asList, type Entry } from '../../../fields/field-ui.ts';
import { cellAt, versionOf } from '../../../model/values.ts';
import type { CellEdit, Edits } from '../edits/edits.ts';
import { IRREVERSIBLE, type UndoStep } from '../edits/history.ts';
import type { WriteOutcome } from '../edits/send-writes.ts';
import { changeStep, deletionStep } from '../edits/steps.ts';
import { writeEach, type WriteResult } from '../edits/write-each.ts';
import { readByIds } from '../read-by-ids.ts';

export type Outcomes = Map<RecordJson, WriteOutcome>;

/** An operation on each selected record, with the step that undoes it. */
export type Command = (
  records: RecordJson[],
  onProgress: (done: number) => void,
) => Promise<{ outcomes: Outcomes; step: UndoStep | null }>;

export function succeeded(outcomes: Outcomes): RecordJson[] {
  return [...outcomes].flatMap(([record, outcome]) => (outcome instanceof Error ? [] : [record]));
}

function outcomesOf(written: Map<RecordJson, WriteResult>): Outcomes {
  return new Map([...written].map(([record, { outcome }]) => [record, outcome]));
}

/** An action is a transaction of its own, just as when it is run from the record's page. */
export function running(
  edits: Pick<Edits, 'entity' | 'storageKey'>,
  action: ActionView,
  body: RecordBody,
): Command {
  return async (records, onProgress) => {
    const written = await writeEach(
      edits,
      records,
      (record) => ({
        method: 'POST',
        path: `${recordPath(edits.entity.name, record.id)}/actions/${action.name}`,
        body,
        version: versionOf(record),
      }),
      { singly: true, onProgress },
    );
    const outcomes = outcomesOf(written);
    return { outcomes, step: succeeded(outcomes).length > 0 ? IRREVERSIBLE : null };
  };
}

export function deleting(edits: Edits): Command {
  return async (records, onProgress) => {
    const written = await writeEach(
      edits,
      records,
      (record) => ({
        method: 'DELETE',
        path: recordPath(edits.entity.name, record.id),
        version: versionOf(record),
      }),
      { singly: true, onProgress },
    );
    const outcomes = outcomesOf(written);
    return { outcomes, step: deletionStep(edits, succeeded(outcomes)) };
  };
}

export const LIST_CHANGES = ['add', 'remove', 'replace'] as const;
export type ListChange = (typeof LIST_CHANGES)[number];

function changedValue(was: FieldValue, value: FieldValue, change: ListChange): FieldValue {
  if (change === 'replace') return value;
  const [held, given] = [asList(was), asList(value)];
  return change === 'add' ? [...new Set([...held, ...given])] : held.filter((item) => !given.includes(item));
}

export function setting(
  edits: Edits,
  field: string,
  entry: Entry,
  value: FieldValue,
  change: ListChange,
): Command {
  const { name } = edits.entity;
  return async (records, onProgress) => {
    // The field may not be among the columns, and undoing needs what it held.
    const before = await readByIds(
      name,
      records.map(({ id }) => id),
      { fields: `version,${field}` },
    );
    const written = await writeEach(
      edits,
      records,
      (record) => {
        const now = before.get(record.id) ?? record;
        const path = recordPath(name, record.id);
        const was = cellAt(now, field);
        const body = { [field]: changedValue(was?.value ?? null, value, change) };
        return { method: 'PATCH', path, body, version: versionOf(now), was };
      },
      { fields: edits.replyFields([field]), onProgress },
    );
    const saved: RecordJson[] = [];
    const changes: CellEdit[] = [];
    for (const [record, { write, outcome }] of written) {
      if (!outcome || outcome instanceof Error) continue;
      saved.push(outcome);
      // A trigger may have changed the value as it was saved.
      if (write.was) changes.push({ record, field, entry: cellAt(outcome, field) ?? entry, seen: write.was });
    }
    // Undoing compares with the newest state that is known of a record, which must not be the one before this write.
    edits.remember(saved);
    // What a person may overwrite but not read cannot be put back.
    const step = changes.length < saved.length ? IRREVERSIBLE : changeStep(edits, changes);
    return { outcomes: outcomesOf(written), step };
  };
}
