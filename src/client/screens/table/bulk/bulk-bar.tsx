import { ActionIcon, Button, Loader } from '@mantine/core';
import { Pencil, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { ActionView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import type { Edits } from '../edits/edits.ts';
import { FieldDialog, InputDialog, OutcomesDialog, type FieldEdit } from './bulk-dialogs.tsx';
import classes from './bulk.module.css';
import { deleting, running, type Command } from './commands.ts';
import { useBulkRun } from './use-bulk-run.ts';
import { usePossibleActions } from './use-possible-actions.ts';

export interface BulkBarProps {
  edits: Edits;
  /** The selected records, each as the person last saw it. */
  seen: RecordJson[];
  onDeselect: (ids: string[]) => void;
  /** Takes the focus back when the bar or its dialog closes. */
  onLeave: () => void;
}

export function BulkBar({ edits, seen, onDeselect, onLeave }: BulkBarProps): ReactNode {
  const app = useApp();
  const { entity } = edits;
  const count = seen.length;
  const actions = usePossibleActions(entity, seen);
  // The records are captured when a question is asked, so that the answer applies to the versions that were
  // seen.
  const [asking, setAsking] = useState<{
    about: ActionView | 'field' | 'delete';
    records: RecordJson[];
  } | null>(null);
  const [unfinished, setUnfinished] = useState<FieldEdit | null>(null);
  const { carryOut, counted, subjectOf, status, report, closeReport } = useBulkRun(entity, {
    perform(work) {
      setAsking(null);
      const finished = edits.enqueue(work);
      edits.history.add(finished.then(({ step }) => step));
      return finished;
    },
    onDeselect,
    onLeave,
  });

  const command = (label: string, run: () => void, icon?: ReactNode): ReactNode => (
    <Button key={label} variant="default" leftSection={icon} disabled={status !== null} onClick={run}>
      {label}
    </Button>
  );
  const ask = (about: ActionView | 'field' | 'delete') => (): void => setAsking({ about, records: seen });
  // A record that leaves the view while the question is open is no longer selected, and no longer meant.
  const selected = new Set(seen.map(({ id }) => id));
  const meant = asking?.records.filter(({ id }) => selected.has(id)) ?? [];
  if (asking && meant.length === 0) setAsking(null);
  const dialog = asking && {
    edits,
    records: meant,
    subject: counted(meant.length),
    onClose: () => setAsking(null),
    onSubmit: (title: string, chosen: Command, onAllDone?: () => void) =>
      void carryOut(title, chosen, meant, onAllDone),
  };

  return (
    <>
      {count > 0 && (
        <section className={classes.bar} aria-label={t.bulk.title}>
          <strong role="status">{status ?? t.bulk.selected({ count: formatInteger(app, count) })}</strong>
          {status && <Loader size={14} />}
          {actions.map((action) =>
            command(
              action.label,
              action.input.length > 0
                ? ask(action)
                : () => void carryOut(action.label, running(edits, action, {}), seen),
            ),
          )}
          {entity.fields.some(({ can }) => can.update) &&
            command(t.bulk.edit, ask('field'), <Pencil size={14} />)}
          {entity.can.delete && command(t.record.delete, ask('delete'), <Trash2 size={14} />)}
          <ActionIcon
            ms="auto"
            aria-label={t.bulk.clear}
            onClick={() => {
              onLeave();
              onDeselect(seen.map(({ id }) => id));
            }}
          >
            <X size={15} />
          </ActionIcon>
        </section>
      )}
      {dialog && asking.about === 'field' && (
        <FieldDialog {...dialog} unfinished={unfinished} onUnfinished={setUnfinished} />
      )}
      {dialog && typeof asking.about === 'object' && (
        <InputDialog {...dialog} subject={subjectOf(meant)} action={asking.about} />
      )}
      {dialog && asking.about === 'delete' && (
        <FormDialog
          danger
          title={t.bulk.deleteTitle({ records: dialog.subject })}
          hint={t.bulk.deleteHint}
          submitLabel={t.record.delete}
          onSubmit={() => dialog.onSubmit(t.record.delete, deleting(edits))}
          onClose={dialog.onClose}
        />
      )}
      {report && <OutcomesDialog entity={entity} {...report} onClose={closeReport} />}
    </>
  );
}
