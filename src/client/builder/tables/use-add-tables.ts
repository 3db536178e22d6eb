import { useEffect, useRef, useState } from 'react';
import { makeEdit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { ApplyRequest } from '../../../core/protocol/definition.ts';
import type { FilledTables, TablesRequest } from '../../../core/protocol/new-tables.ts';
import type { ProposedTable } from '../../../core/protocol/proposal.ts';
import { call } from '../../api/call.ts';
import { isUnanswered } from '../../api/http.ts';
import { newKey } from '../../api/idempotency.ts';
import { queryClient } from '../../api/query-client.ts';
import { refreshSession } from '../../api/session.ts';
import { newTablesApi, type ProgressListener } from '../../api/transfer.ts';
import { useTask, type Task } from '../../transfer/use-task.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import { fetchDefinitionFile, fetchPlan } from '../api.ts';
import { loadDraft } from '../definition.ts';
import { b } from '../messages.ts';
import { announceFile } from '../plan/use-apply.ts';
import { addTablesEdits, includedTables, withLinksStated } from './sheet-edits.ts';

/** What was sent, so that a second try repeats it under the same keys and nothing is done twice. */
export interface Attempt {
  tables: ProposedTable[];
  /** The text of app.yaml without the new tables. */
  before: string;
  change: ApplyRequest;
  rows: TablesRequest;
  keys: { change: string; rows: string };
  isApplied: boolean;
}

export interface Adding {
  task: Task<{ confirm: boolean }, FilledTables>;
  /** Null until the change is on its way, and again if it is refused. */
  attempt: Attempt | null;
  start: (confirm?: boolean) => void;
  /** For when the person has chosen what becomes of empty tables, and needs no reminder. */
  settle: () => void;
}

export const isLoaded = (result?: FilledTables): boolean =>
  result?.items.every(({ saved }) => saved) ?? false;

async function prepare(request: TablesRequest, watcher: ProgressListener): Promise<Attempt> {
  // The proposal on show may lack a name that was typed just now.
  const proposal = await newTablesApi.propose(request, watcher);
  if (proposal.problems.length > 0) refuse(...proposal.problems.map(({ message }) => message));
  const file = await fetchDefinitionFile();
  if (file.source !== file.applied) refuse(b.tables.sheets.hasDraft);
  const draft = loadDraft(file.source, file)!;
  const tables = includedTables(proposal);
  if (tables.some(({ entity }) => draft.app.entities.has(entity))) refuse(b.panel.changedMeanwhile);
  const { source } = makeEdit(draft, ...addTablesEdits(proposal, draft.app));
  const corrections = {
    ...request.corrections,
    tables: withLinksStated(proposal, request.corrections?.tables),
  };
  return {
    tables,
    before: file.source,
    change: { source, digest: file.digest, approved: await fetchPlan(source) },
    rows: { ...request, corrections },
    keys: { change: newKey(), rows: newKey() },
    isApplied: false,
  };
}

/** Adds the proposed tables to the definition, and then imports their rows. */
export function useAddTables(request: TablesRequest): Adding {
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  /** The names of the tables that may stand empty. */
  const unfinished = useRef<string | null>(null);
  const isRunning = useRef(false);

  const task = useTask(async ({ confirm }: { confirm: boolean }, watcher) => {
    const sent = attempt ?? (await prepare(request, watcher));
    watcher.signal.throwIfAborted();
    setAttempt(sent);
    unfinished.current = sent.tables.map(({ plural }) => plural).join(', ');
    if (!sent.isApplied) {
      try {
        announceFile(await call('POST /definition/apply', { body: sent.change, key: sent.keys.change }));
      } catch (error) {
        // After a try that got no reply, a refusal does not show that nothing was added.
        if (!attempt && !isUnanswered(error)) setAttempt((unfinished.current = null));
        throw error;
      }
      setAttempt({ ...sent, isApplied: true });
    }
    try {
      const result = await newTablesApi.fill({ ...sent.rows, confirm }, sent.keys.rows, watcher);
      if (isLoaded(result)) unfinished.current = null;
      return result;
    } finally {
      await refreshSession().catch(() => undefined);
      void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'reading' });
    }
  });

  useEffect(
    () => () => {
      if (unfinished.current)
        toastFailure(new Error(b.tables.sheets.leftHalfway({ tables: unfinished.current })));
    },
    [],
  );

  return {
    task,
    attempt,
    start(confirm = false) {
      if (isRunning.current) return;
      isRunning.current = true;
      task.mutate({ confirm }, { onSettled: () => (isRunning.current = false) });
    },
    settle: () => void (unfinished.current = null),
  };
}
