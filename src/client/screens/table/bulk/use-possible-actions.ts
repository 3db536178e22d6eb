import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ActionView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { call } from '../../../api/call.ts';
import { cellAt } from '../../../model/values.ts';
import { inChunks } from '../limits.ts';

/** As many ids as fit well into an address. */
const IDS_AT_ONCE = 100;

/** Where the state is not among the columns, only the server can tell. */
function mayStart({ state, from }: ActionView, record: RecordJson): boolean {
  const value = state === null ? undefined : cellAt(record, state)?.value;
  return !from || typeof value !== 'string' || from.includes(value);
}

/** The actions that the person can take on at least one of the records. */
export function usePossibleActions(
  { name: entity, actions }: EntityView,
  records: RecordJson[],
): ActionView[] {
  const likely = actions.filter((action) => records.some((record) => mayStart(action, record)));
  const ids = records.map(({ id }) => id);
  const { data: possible, isError } = useQuery({
    queryKey: ['records', entity, 'actions', ids],
    async queryFn({ signal }) {
      const found = new Set<string>();
      for (const some of inChunks(ids, IDS_AT_ONCE)) {
        if (likely.every(({ name }) => found.has(name))) break;
        const reply = await call('GET /actions/:entity', {
          params: { entity },
          query: { ids: some.join() },
          signal,
        });
        for (const name of reply.actions) found.add(name);
      }
      return [...found];
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // Without an answer, a refusal says more than a missing button would.
  return isError ? likely : likely.filter(({ name }) => possible?.includes(name));
}
