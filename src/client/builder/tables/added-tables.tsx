import { Button } from '@mantine/core';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { FilledTables } from '../../../core/protocol/new-tables.ts';
import { isUnanswered } from '../../api/http.ts';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { Notices } from '../../transfer/findings.tsx';
import { ProgressBar } from '../../transfer/progress-bar.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { fetchDefinitionFile } from '../api.ts';
import { merged } from '../merge.ts';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel, openPanel } from '../panel/panel-store.ts';
import { PlanPanel } from '../panel/plan-panel.tsx';
import { isLoaded, type Adding, type Attempt } from './use-add-tables.ts';

const SHOWN_REASONS = 20;

function reasonsOf({ items }: FilledTables, { tables }: Attempt): string[] {
  const words = b.tables.sheets;
  const reasons = items.flatMap(({ plural, refused, warned }, index) =>
    [...refused, ...warned].map(({ row, value, message }) =>
      index < tables.length
        ? words.refusedRow({ table: plural, row, message })
        : words.refusedRecord({ table: plural, record: value ?? '', message }),
    ),
  );
  const more = reasons.length - SHOWN_REASONS;
  return more > 0 ? [...reasons.slice(0, SHOWN_REASONS), words.moreRefused({ count: more })] : reasons;
}

/** Shows the plan of taking the tables out again, which keeps whatever else was applied since. */
async function planRemoval({ before, change }: Attempt, { settle }: Adding): Promise<void> {
  const words = b.tables.sheets;
  const file = await fetchDefinitionFile();
  const source = merged(change.source, file.source, before);
  if (source === null) throw new Error(b.panel.cannotUndo);
  settle();
  closePanel();
  openPanel(<PlanPanel title={words.remove} source={source} digest={file.digest} done={words.removed} />);
}

/** Goes on to the first new table at once, unless loading brought something up. */
function Loaded({ tables, result }: Pick<Attempt, 'tables'> & { result: FilledTables }): ReactNode {
  const words = b.tables.sheets;
  const notices = result.items.flatMap((item) => item.notices);
  const rows = result.items.slice(0, tables.length).reduce((sum, { created }) => sum + created, 0);
  const done = words.added({ tables: tables.map(({ plural }) => plural).join(', '), rows });
  function open(): void {
    closePanel();
    navigate(paths.table(tables[0]!.entity));
  }
  const goOn = useEffectEvent(() => {
    if (notices.length > 0) return;
    toast(done);
    open();
  });
  useEffect(() => goOn(), []);
  const footer = (
    <Button data-autofocus onClick={open}>
      {words.open({ table: tables[0]!.plural })}
    </Button>
  );
  return (
    <PanelFrame title={words.title} footer={footer}>
      <Notice>{done}</Notice>
      <Notices notices={notices} />
    </PanelFrame>
  );
}

/** How far adding the tables has come, with the ways on where it stopped. */
export function AddedTables({ adding, attempt }: { adding: Adding; attempt: Attempt }): ReactNode {
  const words = b.tables.sheets;
  const { data: result, error, isPending, progress } = adding.task;
  const { tables, isApplied } = attempt;
  if (isPending) {
    return (
      <PanelFrame key="busy" title={words.title} hint={t.start.creatingHint}>
        <ProgressBar label={t.transfer.stages.loading} progress={progress} />
      </PanelFrame>
    );
  }

  if (result && isLoaded(result)) return <Loaded tables={tables} result={result} />;

  const isUnsure = !isApplied || isUnanswered(error);
  const onlyWarns = result?.items.every(({ refused }) => refused.length === 0) ?? false;
  const footer = (
    <>
      {!isUnsure && (
        <Button variant="default" onClick={() => void planRemoval(attempt, adding).catch(toastFailure)}>
          {words.remove}
        </Button>
      )}
      <Button onClick={() => adding.start(onlyWarns || adding.task.variables?.confirm)}>
        {onlyWarns ? words.confirm : t.common.retry}
      </Button>
    </>
  );
  const title = !isApplied ? words.unsureAdded : isUnsure ? words.unsureLoaded : words.notLoaded;
  const reasons = result ? reasonsOf(result, attempt) : (error?.message.split('\n') ?? []);
  return (
    <PanelFrame key="stopped" title={words.title} footer={footer}>
      <Refused title={title} messages={isUnsure ? [...reasons, words.safeToRetry] : reasons} />
    </PanelFrame>
  );
}
