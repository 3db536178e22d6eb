import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { RefScope } from '../../../api/records.ts';
import { valuesForScope } from '../../../fields/checks.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import type { Field } from '../../../model/app.ts';
import { own } from '../../../model/values.ts';
import { isNew } from './drafts.ts';
import type { Edits } from './edits.ts';

/** What the server needs to evaluate a ref's `where` on a row as it stands in the table, with `typed` on top. */
export function scopeOf(
  edits: Edits,
  row: RecordJson,
  field: Field,
  typed: Record<string, Entry> = {},
): RefScope | undefined {
  if (!field.limited) return undefined;
  const record = edits.latest(row);
  const changes = edits.draftOf(record)?.changes;
  const values = valuesForScope(
    edits.entity.fields,
    ({ name }) => own(typed, name) ?? own(changes, name)?.entry,
  );
  return {
    for: `${edits.entity.name}.${field.name}`,
    record: isNew(record) ? undefined : record.id,
    with: JSON.stringify(values),
  };
}
