import { useMemo } from 'react';
import type { Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { useDefinition } from '../definition.ts';

function firstThatLoads(draft: Draft, attempts: Edit[][]): Draft {
  for (const edits of attempts) {
    try {
      return { ...draft, app: makeEdit(draft, ...edits) };
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
    }
  }
  return draft;
}

/** The definition with what a panel has added so far, so that its conditions and messages can speak of that. */
export function useWorkingDefinition(...attempts: Edit[][]): Draft {
  const draft = useDefinition();
  const key = JSON.stringify(attempts);
  return useMemo(() => firstThatLoads(draft, JSON.parse(key) as Edit[][]), [draft, key]);
}
