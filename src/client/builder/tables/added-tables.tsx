import { Button } from '@mantine/core';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { Notices } from '../../transfer/findings.tsx';
import { ProgressBar } from '../../transfer/progress-bar.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { toast } from '../../ui/toasts.tsx';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel } from '../panel/panel-store.ts';
import { isLoaded, type AddedTables, type Adding } from './use-add-tables.ts';

const SHOWN_REASONS = 20;

function reasonsOf({ items, tables }: AddedTables): string[] {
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

/** Goes on to the first new table at once, unless loading brought something up. */
function Loaded({ tables, items }: AddedTables): ReactNode {
  const words = b.tables.sheets;
  const notices = items.flatMap((item) => item.notices);
  const rows = items.slice(0, tables.length).reduce((sum, { created }) => sum + created, 0);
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
export function AddingTables({ adding }: { adding: Adding }): ReactNode {
  const words = b.tables.sheets;
  const { data: result, error, isPending, progress, reset, variables } = adding.task;
  if (isPending) {
    return (
      <PanelFrame key="busy" title={words.title} hint={t.start.creatingHint}>
        <ProgressBar label={t.transfer.stages.loading} progress={progress} />
      </PanelFrame>
    );
  }
  if (result && isLoaded(result)) return <Loaded {...result} />;

  const reasons = result ? reasonsOf(result) : (error?.message.split('\n') ?? []);
  if (adding.isUnsure) {
    const retry = <Button onClick={() => adding.start(variables?.confirm)}>{t.common.retry}</Button>;
    return (
      <PanelFrame key="unsure" title={words.title} footer={retry}>
        <Refused title={words.unsureAdded} messages={[...reasons, words.safeToRetry]} />
      </PanelFrame>
    );
  }
  const onlyWarns = result?.items.every(({ refused }) => refused.length === 0) ?? false;
  const footer = (
    <>
      <Button variant={onlyWarns ? 'default' : 'filled'} onClick={reset}>
        {words.back}
      </Button>
      {onlyWarns && <Button onClick={() => adding.start(true)}>{words.confirm}</Button>}
    </>
  );
  return (
    <PanelFrame key="stopped" title={words.title} footer={footer}>
      <Refused title={words.notAdded} messages={reasons} />
    </PanelFrame>
  );
}
