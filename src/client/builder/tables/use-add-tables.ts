import { useRef, useState } from 'react';
import { makeEdit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { ApplyRequest } from '../../../core/protocol/definition.ts';
import type { FilledTables, TablesRequest } from '../../../core/protocol/new-tables.ts';
import type { ProposedTable } from '../../../core/protocol/proposal.ts';
import { hasCode, isUnanswered } from '../../api/http.ts';
import { newKey } from '../../api/idempotency.ts';
import { queryClient } from '../../api/query-client.ts';
import { newTablesApi, type ProgressListener } from '../../api/transfer.ts';
import { useTask, type Task } from '../../transfer/use-task.ts';
import { fetchDefinitionFile, fetchPlan } from '../api.ts';
import { loadDraft } from '../definition.ts';
import { b } from '../messages.ts';
import { announceFile } from '../plan/use-apply.ts';
import { addTablesEdits, includedTables, withLinksStated } from './sheet-edits.ts';

/** What is sent, so that a try after a lost reply repeats it under the same key and nothing is done twice. */
interface Attempt {
  tables: ProposedTable[];
  body: TablesRequest & { change: ApplyRequest };
  key: string;
}

export type AddedTables = FilledTables & Pick<Attempt, 'tables'>;

export interface Adding {
  task: Task<{ confirm: boolean }, AddedTables>;
  /** Whether the tables may have been added, although no reply said so. */
  isUnsure: boolean;
  start: (confirm?: boolean) => void;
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
  const change = { source, digest: file.digest, approved: await fetchPlan(source) };
  return { tables, body: { ...request, corrections, change }, key: newKey() };
}

/** Adds the proposed tables with all their rows, or nothing. */
export function useAddTables(request: TablesRequest): Adding {
  const [unanswered, setUnanswered] = useState<Attempt | null>(null);
  const isRunning = useRef(false);

  const task = useTask(async ({ confirm }: { confirm: boolean }, watcher): Promise<AddedTables> => {
    const attempt = unanswered ?? (await prepare(request, watcher));
    watcher.signal.throwIfAborted();
    try {
      const result = await newTablesApi.add({ ...attempt.body, confirm }, attempt.key, watcher);
      setUnanswered(null);
      announceFile(result);
      if (isLoaded(result))
        await queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'reading' });
      return { ...result, tables: attempt.tables };
    } catch (error) {
      // A busy server may be busy with the first try.
      setUnanswered(isUnanswered(error) ? attempt : hasCode(error, 'BUSY') ? unanswered : null);
      throw error;
    }
  });

  return {
    task,
    isUnsure: unanswered !== null,
    start(confirm = false) {
      if (isRunning.current) return;
      isRunning.current = true;
      task.mutate({ confirm }, { onSettled: () => (isRunning.current = false) });
    },
  };
}
