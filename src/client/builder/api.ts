import {
  keepPreviousData,
  useQuery,
  type FetchQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { AppliedEdit, ApplyRequest, DefinitionFile } from '../../core/protocol/definition.ts';
import type { Plan, Revision } from '../../core/protocol/plan.ts';
import { queryClient } from '../api/query-client.ts';
import { useApp } from '../model/app.ts';
import { call } from '../api/call.ts';
import { fetchKeptDraft } from './kept-draft.ts';

export const refreshDefinition = (): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['definition'] });

/** The draft comes with the file, so that whatever has the one can rely on the other. */
const fetchWithDraft = async (): Promise<DefinitionFile> =>
  (await Promise.all([call('GET /definition'), fetchKeptDraft()]))[0];

/** The file as it is now. The cache takes it too, since a plan on show compares its digest with that of the cached file. */
export async function fetchDefinitionFile(): Promise<DefinitionFile> {
  const file = await fetchWithDraft();
  queryClient.setQueriesData({ queryKey: ['definition', 'file'] }, file);
  return file;
}

export const fetchPlan = (source: string): Promise<Plan> =>
  call('POST /definition/plan', { body: { source } });

export const definitionFileQuery = (revision: number): FetchQueryOptions<DefinitionFile> => ({
  queryKey: ['definition', 'file', revision],
  queryFn: fetchWithDraft,
});

export function useDefinitionFile(): UseQueryResult<DefinitionFile> {
  return useQuery({ ...definitionFileQuery(useApp().revision), placeholderData: keepPreviousData });
}

/** A plan is what someone agrees to, so it never changes unasked while they read it. */
export function usePlan(source: string, revision: number): UseQueryResult<Plan> {
  return useQuery({
    queryKey: ['definition-plan', revision, source],
    queryFn: ({ signal }) => call('POST /definition/plan', { body: { source }, signal }),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });
}

export const applyDefinition = (body: ApplyRequest): Promise<AppliedEdit> =>
  call('POST /definition/apply', { body });

export function useRevisions(): UseQueryResult<Revision[]> {
  return useQuery({
    queryKey: ['definition', 'revisions', useApp().revision],
    queryFn: async () => (await call('GET /definition/revisions', { query: { reworded: true } })).items,
  });
}

export function useRevisionText(revision: number): UseQueryResult<string> {
  return useQuery({
    queryKey: ['definition', 'revision', revision],
    queryFn: async () =>
      (await call('GET /definition/revisions/:number', { params: { number: String(revision) } })).source,
    staleTime: Infinity,
  });
}
