import { ActionIcon, Button, Loader } from '@mantine/core';
import { Pencil, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { ActionView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { isUnanswered } from '../../../api/http.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { toast } from '../../../ui/toasts.tsx';
import type { Edits } from '../edits/edits.ts';
import {
  FieldDialog,
  InputDialog,
  OutcomesDialog,
  type FieldEdit,
  type BulkReport,
} from './bulk-dialogs.tsx';
import classes from './bulk.module.css';
import { deleting, running, succeeded, type Command } from './commands.ts';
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
  const [progress, setProgress] = useState<{ done: number; of: number } | null>(null);
  const [report, setReport] = useState<BulkReport | null>(null);
  const [unfinished, setUnfinished] = useState<FieldEdit | null>(null);
  const counted = (many: number): string =>
    t.table.count({ count: many, shown: formatInteger(app, many), one: entity.label, many: entity.plural });

  async function carryOut(
    title: string,
    command: Command,
    records: RecordJson[],
    onAllDone?: () => void,
  ): Promise<void> {
    setAsking(null);
    setReport(null);
    setProgress({ done: 0, of: records.length });
    const finished = edits.enqueue(() =>
      command(records, (done) => setProgress({ done, of: records.length })),
    );
    edits.history.add(finished.then(({ step }) => step));
    const result = await finished.catch(() => null);
    setProgress(null);
    if (!result) return;
    const { outcomes } = result;
    const done = succeeded(outcomes);
    onLeave();
    // What was refused stays selected, for another try.
    onDeselect(done.map(({ id }) => id));
    const unanswered = records.filter((record) => isUnanswered(outcomes.get(record)));
    const wasRefused = done.length + unanswered.length < records.length;
    const retry = (): void => void carryOut(title, command, unanswered, wasRefused ? undefined : onAllDone);
    if (done.length < records.length)
      return setReport({ title, outcomes, onRetry: unanswered.length > 0 ? retry : undefined });
    onAllDone?.();
    toast(t.bulk.allDone({ title, records: counted(done.length) }));
  }

  const command = (label: string, run: () => void, icon?: ReactNode): ReactNode => (
    <Button key={label} variant="default" leftSection={icon} disabled={progress !== null} onClick={run}>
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
          <strong role="status">
            {progress
              ? t.bulk.progress({
                  done: formatInteger(app, progress.done),
                  all: formatInteger(app, progress.of),
                })
              : t.bulk.selected({ count: formatInteger(app, count) })}
          </strong>
          {progress && <Loader size={14} />}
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
      {dialog && typeof asking.about === 'object' && <InputDialog {...dialog} action={asking.about} />}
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
