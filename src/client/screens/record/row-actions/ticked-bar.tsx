import { ActionIcon, Button, Loader } from '@mantine/core';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { ActionView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { refreshRecords } from '../../../api/query-client.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { InputDialog, OutcomesDialog } from '../../table/bulk/bulk-dialogs.tsx';
import { running } from '../../table/bulk/commands.ts';
import { useBulkRun } from '../../table/bulk/use-bulk-run.ts';
import classes from './row-actions.module.css';

interface TickedBarProps {
  entity: EntityView;
  within: string;
  /** The ticked records. */
  records: RecordJson[];
  /** Those that can run on at least one of them. */
  actions: ActionView[];
  onUntick: (ids: string[]) => void;
  /** Takes the focus back when the bar or its dialog closes. */
  onLeave: () => void;
}

/** Runs an action on each ticked row of a list on a record's page. */
export function TickedBar({
  entity,
  within,
  records,
  actions,
  onUntick,
  onLeave,
}: TickedBarProps): ReactNode {
  const app = useApp();
  const edits = { entity, storageKey: `list:${app.me?.id}:${entity.name}:${within}` };
  // The records are captured when a question is asked, so that the answer applies to the versions that were seen.
  const [asking, setAsking] = useState<{ action: ActionView; records: RecordJson[] } | null>(null);
  const { carryOut, subjectOf, status, report, closeReport } = useBulkRun(entity, {
    perform: (work) => work().finally(refreshRecords),
    onDeselect: onUntick,
    onLeave,
  });

  function start(action: ActionView): void {
    if (action.input.length > 0) setAsking({ action, records });
    else void carryOut(action.label, running(edits, action, {}), records);
  }

  return (
    <>
      {(records.length > 0 || status) && (
        <section data-screen-only className={classes.bar} aria-label={t.bulk.title}>
          <strong role="status">
            {status ?? t.bulk.selected({ count: formatInteger(app, records.length) })}
          </strong>
          {status && <Loader size={14} />}
          {actions.map((action) => (
            <Button
              key={action.name}
              variant="default"
              disabled={status !== null}
              onClick={() => start(action)}
            >
              {action.label}
            </Button>
          ))}
          <ActionIcon
            ms="auto"
            aria-label={t.bulk.clear}
            onClick={() => {
              onLeave();
              onUntick(records.map(({ id }) => id));
            }}
          >
            <X size={15} />
          </ActionIcon>
        </section>
      )}
      {asking && (
        <InputDialog
          {...asking}
          edits={edits}
          subject={subjectOf(asking.records)}
          onClose={() => setAsking(null)}
          onSubmit={(title, command, onAllDone) => {
            setAsking(null);
            void carryOut(title, command, asking.records, onAllDone);
          }}
        />
      )}
      {report && <OutcomesDialog entity={entity} {...report} onClose={closeReport} />}
    </>
  );
}
