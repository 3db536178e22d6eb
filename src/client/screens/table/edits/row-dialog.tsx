import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { recordsApi } from '../../../api/records.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import { Control } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { own } from '../../../model/values.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { useStore } from '../store.ts';
import { currentName, entryAt, isNew, rowTitle } from './drafts.ts';
import type { Edits } from './edits.ts';
import { scopeOf } from './ref-scope.ts';
import { changeCells } from './steps.ts';

export interface RowDialogProps {
  edits: Edits;
  record: RecordJson;
  /**
   * A field whose control needs more room than a cell has. Without it, the dialog is for correcting a refused
   * draft.
   */
  field?: string;
  onClose: () => void;
}

/** A row as a short form. It also reaches the fields that a rule asks for and that the table does not show. */
export function RowDialog({ edits, record: row, field: only, onClose }: RowDialogProps): ReactNode {
  const app = useApp();
  const { entity } = edits;
  const draft = useStore(edits, () => edits.draftOf(row));
  const fresh = isNew(edits.latest(row));
  const whole = useQuery({
    queryKey: ['row', entity.name, row.id],
    queryFn: () => recordsApi.get(entity.name, edits.idOf(row)),
    enabled: !fresh,
    gcTime: 0,
    staleTime: Infinity,
  });
  const record = whole.data ?? edits.latest(row);
  const [entered, setTyped] = useState<Record<string, Entry>>({});
  const typed = Object.fromEntries(
    Object.entries(entered).map(([name, entry]) => [currentName(app, entity, name), entry]),
  );
  const [busy, setBusy] = useState(false);
  const [tried, setTried] = useState(false);

  const problems = draft?.problems ?? [];
  const fields = entity.fields.filter(({ name, can, required, prefilled }) => {
    if (own(draft?.changes, name) ?? own(typed, name)) return true;
    if (!(fresh ? can.create : can.update)) return false;
    return name === only || problems.some(({ field }) => field === name) || (fresh && required && !prefilled);
  });

  async function save(): Promise<void> {
    const changes = Object.entries(typed).map(([field, entry]) => ({
      record,
      field,
      entry,
      seen: entryAt(record, draft, field),
    }));
    setTried(true);
    if (changes.some(({ entry }) => entry.fault)) return;
    setBusy(true);
    await (changes.length > 0 ? changeCells(edits, changes) : edits.save([record]));
    setBusy(false);
    setTyped({});
    if (!edits.draftOf(row)) onClose();
  }

  if (whole.isLoading) return null;
  return (
    <FormDialog
      title={rowTitle(entity, record)}
      submitLabel={t.common.save}
      busy={busy}
      messages={problems
        .filter(({ field }) => !fields.some(({ name }) => name === field))
        .map(({ message }) => message)}
      onSubmit={() => void save()}
      onClose={onClose}
    >
      {fields.map((field, index) => {
        const { name } = field;
        const entry = own(typed, name) ?? entryAt(record, draft, name);
        const error = own(typed, name)
          ? tried
            ? entry.fault
            : undefined
          : problems.find((problem) => problem.field === name)?.message;
        return (
          <Control
            key={name}
            field={field}
            entry={entry}
            scope={scopeOf(edits, record, field, typed)}
            frame={{
              label: field.label,
              description: field.help,
              required: field.required,
              error,
              'data-autofocus': index === 0 || undefined,
            }}
            onChange={(changed) => setTyped((held) => ({ ...held, [name]: changed }))}
          />
        );
      })}
    </FormDialog>
  );
}
