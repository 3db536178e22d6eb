import { useState } from 'react';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { isUnanswered } from '../../../api/http.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { nameOf } from '../../../model/descriptions.ts';
import { toast } from '../../../ui/toasts.tsx';
import type { BulkReport } from './bulk-dialogs.tsx';
import { succeeded, type Command } from './commands.ts';

interface BulkRunOptions {
  /** Starts the work, in its turn among the other writes of its list. */
  perform: (work: () => ReturnType<Command>) => ReturnType<Command>;
  onDeselect: (ids: string[]) => void;
  onLeave: () => void;
}

interface BulkRun {
  carryOut: (title: string, command: Command, records: RecordJson[], onAllDone?: () => void) => Promise<void>;
  /** The records in words: "3 claims". */
  counted: (count: number) => string;
  /** The same, but one record is named. */
  subjectOf: (records: RecordJson[]) => string;
  /** How far a command has come, while one runs. */
  status: string | null;
  /** Set when some record was refused. */
  report: BulkReport | null;
  closeReport: () => void;
}

/** Carries a command out on selected records, and keeps track of what became of them. */
export function useBulkRun(entity: EntityView, { perform, onDeselect, onLeave }: BulkRunOptions): BulkRun {
  const app = useApp();
  const [progress, setProgress] = useState<{ done: number; of: number } | null>(null);
  const [report, setReport] = useState<BulkReport | null>(null);
  const counted = (many: number): string =>
    t.table.count({ count: many, shown: formatInteger(app, many), one: entity.label, many: entity.plural });

  const carryOut: BulkRun['carryOut'] = async (title, command, records, onAllDone) => {
    setReport(null);
    setProgress({ done: 0, of: records.length });
    const finished = perform(() => command(records, (done) => setProgress({ done, of: records.length })));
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
  };

  return {
    carryOut,
    counted,
    subjectOf: (records) =>
      records.length === 1 ? nameOf(app, entity, records[0]!) : counted(records.length),
    status:
      progress &&
      t.bulk.progress({ done: formatInteger(app, progress.done), all: formatInteger(app, progress.of) }),
    report,
    closeReport() {
      setReport(null);
      onLeave();
    },
  };
}
