import type { ActionView } from '../../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../../core/protocol/records.ts';
import { recordsApi, type RecordBody } from '../../../api/records.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { cellAt, versionOf } from '../../../model/values.ts';
import type { Edits } from '../edits/edits.ts';
import { recordPath, writeEach, type Outcome } from '../edits/send-writes.ts';
import { noteChanged, noteDeleted } from '../edits/steps.ts';
import { inChunks } from '../limits.ts';

const IDS_IN_A_FILTER = 50;

export type Outcomes = Map<RecordJson, Outcome>;

/** Something done to each selected record. */
export type Command = (records: RecordJson[], onProgress: (done: number) => void) => Promise<Outcomes>;

export function succeeded(outcomes: Outcomes): RecordJson[] {
  return [...outcomes].flatMap(([record, outcome]) => (outcome instanceof Error ? [] : [record]));
}

/** An action is a transaction of its own, just as when it is run from the record's page. */
export function running({ entity }: Edits, action: ActionView, body: RecordBody): Command {
  return (records, onProgress) =>
    writeEach(
      records,
      (record) => ({
        method: 'POST',
        path: `${recordPath(entity.name, record.id)}/actions/${action.name}`,
        body,
        version: versionOf(record),
      }),
      { singly: true, onProgress },
    );
}

export function deleting(edits: Edits): Command {
  return async (records, onProgress) => {
    const outcomes = await writeEach(
      records,
      (record) => ({
        method: 'DELETE',
        path: recordPath(edits.entity.name, record.id),
        version: versionOf(record),
      }),
      { singly: true, onProgress },
    );
    noteDeleted(edits, succeeded(outcomes));
    return outcomes;
  };
}

export function setting(edits: Edits, field: string, entry: Entry, value: FieldValue): Command {
  const { name } = edits.entity;
  return async (records, onProgress) => {
    // The field may not be among the columns, and undoing needs what it held.
    const before = new Map<string, RecordJson>();
    for (const some of inChunks(records, IDS_IN_A_FILTER)) {
      const filter = `id in ${JSON.stringify(some.map(({ id }) => id))}`;
      const { items } = await recordsApi.list(name, {
        filter,
        fields: `version,${field}`,
        limit: some.length,
      });
      for (const record of items) before.set(record.id, record);
    }
    const outcomes = await writeEach(
      records,
      ({ id }) => ({
        method: 'PATCH',
        path: recordPath(name, id),
        body: { [field]: value },
        version: versionOf(before.get(id) ?? null),
      }),
      { onProgress },
    );
    const changes = succeeded(outcomes).map((record) => ({
      record,
      field,
      entry,
      seen: cellAt(before.get(record.id) ?? record, field) ?? NO_ENTRY,
    }));
    noteChanged(edits, changes);
    return outcomes;
  };
}
