import { ActionIcon, Button, Loader } from '@mantine/core';
import { Pencil, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ActionView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { formatInteger } from '../../../formats/numbers.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { cellAt } from '../../../model/values.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { toast } from '../../../ui/toasts.tsx';
import type { Edits } from '../edits/edits.ts';
import { FieldDialog, InputDialog, OutcomesDialog } from './bulk-dialogs.tsx';
import classes from './bulk.module.css';
import { deleting, running, succeeded, type Command, type Outcomes } from './commands.ts';

/** Where the state is not among the columns, only the server can tell. */
function mayStart({ state, from }: ActionView, record: RecordJson): boolean {
  const value = state === null ? undefined : cellAt(record, state)?.value;
  return !from || typeof value !== 'string' || from.includes(value);
}

export interface BulkBarProps {
  edits: Edits;
  /** The selected records, each as the person last saw it. */
  seen: RecordJson[];
  onSelect: (records: RecordJson[]) => void;
  /** Takes the focus back, as the bar or its dialog goes. */
  onLeave: () => void;
}

export function BulkBar({ edits, seen, onSelect, onLeave }: BulkBarProps): ReactNode {
  const app = useApp();
  const { entity } = edits;
  const count = seen.length;
  // The records are noted when a question is put, so that it is answered for them as they were seen.
  const [asking, setAsking] = useState<{
    about: ActionView | 'field' | 'delete';
    records: RecordJson[];
  } | null>(null);
  const [progress, setProgress] = useState<{ done: number; of: number } | null>(null);
  const [report, setReport] = useState<{ title: string; outcomes: Outcomes } | null>(null);
  const counted = (many: number): string =>
    t.table.count(many, formatInteger(app, many), entity.label, entity.plural);

  async function carryOut(title: string, command: Command, records: RecordJson[]): Promise<void> {
    setAsking(null);
    setProgress({ done: 0, of: records.length });
    const outcomes = await edits
      .inTurn(() => command(records, (done) => setProgress({ done, of: records.length })))
      .catch(() => null);
    setProgress(null);
    if (!outcomes) return;
    const done = new Set(succeeded(outcomes));
    onLeave();
    // What was refused stays selected, for another try.
    onSelect(records.filter((record) => !done.has(record)));
    if (done.size < records.length) setReport({ title, outcomes });
    else toast(t.bulk.allDone(title, counted(done.size)));
  }

  const command = (label: string, run: () => void, icon?: ReactNode): ReactNode => (
    <Button key={label} variant="default" leftSection={icon} disabled={progress !== null} onClick={run}>
      {label}
    </Button>
  );
  const ask = (about: ActionView | 'field' | 'delete') => (): void => setAsking({ about, records: seen });
  const dialog = asking && {
    edits,
    records: asking.records,
    subject: counted(asking.records.length),
    onClose: () => setAsking(null),
    onSubmit: (title: string, chosen: Command) => void carryOut(title, chosen, asking.records),
  };

  return (
    <>
      {count > 0 && (
        <section className={classes.bar} aria-label={t.bulk.title}>
          <strong role="status">
            {progress
              ? t.bulk.progress(formatInteger(app, progress.done), formatInteger(app, progress.of))
              : t.bulk.selected(formatInteger(app, count))}
          </strong>
          {progress && <Loader size={14} />}
          {entity.actions
            .filter((action) => seen.some((record) => mayStart(action, record)))
            .map((action) =>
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
              onSelect([]);
            }}
          >
            <X size={15} />
          </ActionIcon>
        </section>
      )}
      {dialog && asking.about === 'field' && <FieldDialog {...dialog} />}
      {dialog && typeof asking.about === 'object' && <InputDialog {...dialog} action={asking.about} />}
      {dialog && asking.about === 'delete' && (
        <FormDialog
          danger
          title={t.bulk.deleteTitle(dialog.subject)}
          hint={t.bulk.deleteHint}
          submitLabel={t.record.delete}
          onSubmit={() => dialog.onSubmit(t.record.delete, deleting(edits))}
          onClose={dialog.onClose}
        />
      )}
      {report && (
        <OutcomesDialog
          entity={entity}
          {...report}
          onClose={() => {
            setReport(null);
            onLeave();
          }}
        />
      )}
    </>
  );
}
