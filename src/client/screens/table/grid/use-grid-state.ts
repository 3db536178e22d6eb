import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { refreshRecords, useRecordsRefresh } from '../../../api/query-client.ts';
import { recordsApi } from '../../../api/records.ts';
import { useApp } from '../../../model/app.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import type { Edits } from '../edits/edits.ts';
import { useGroups } from '../groups.ts';
import { useStore } from '../store.ts';
import { useTableTotals } from '../totals.ts';
import type { TableState } from '../use-table.ts';
import { copy, paste } from './range-commands.ts';
import { GridState } from './grid-state.ts';

const CURSOR_PAUSE = 150;

export function useGridState(table: TableState, edits: Edits): GridState {
  const app = useApp();
  const [gridState] = useState(() => new GridState(app, table, edits));
  useLayoutEffect(() => gridState.serve(app, table), [gridState, app, table]);
  useEffect(() => gridState.rows.start(), [gridState]);

  // Browsers send clipboard events to the body when the focus is on a cell.
  useEffect(() => {
    function onClipboard(event: ClipboardEvent): void {
      const { type, clipboardData } = event;
      if (!gridState.range || !gridState.surface.hasFocus || !clipboardData) return;
      event.preventDefault();
      if (type === 'paste') paste(gridState, clipboardData.getData('text/plain')).catch(toastFailure);
      else copy(gridState, clipboardData, type === 'cut');
    }
    const gone = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, onClipboard, { signal: gone.signal });
    return () => gone.abort();
  }, [gridState]);
  return gridState;
}

/** The rows are read again after any change. Their count comes by itself, and only sets the length of the list. */
export function useRowSource(
  { rows }: GridState,
  table: TableState,
): { error: Error | null; retry: () => void } {
  const totals = useTableTotals(table);
  const { data: groups, error: groupsError } = useGroups(table, useApp().locale);
  const total = totals.isPlaceholderData ? undefined : totals.data?.count;
  const show = useEffectEvent(() => {
    if (table.group && !groups) return;
    rows.show({
      query: table.query,
      groupedBy: table.group?.path ?? null,
      groups: (table.group && groups) ?? null,
    });
  });
  const asked = JSON.stringify([table.query, table.group?.path]);
  // Ahead of the effects that ask for counts.
  useLayoutEffect(() => show(), [asked, groups]);
  useLayoutEffect(() => rows.count(total), [rows, asked, total]);
  useRecordsRefresh(() => rows.refresh());
  const error = useStore(rows, () => rows.error);
  return { error: (table.group && groupsError) ?? error, retry: () => void refreshRecords() };
}

/** Learns what may be done to the record under the cursor, so that a locked cell says so before anything is typed. */
export function CursorPermissions({ gridState }: { gridState: GridState }): null {
  const { entity } = gridState.table;
  const [id] = useDebouncedValue(
    useStore(gridState, () => gridState.record?.id),
    CURSOR_PAUSE,
  );
  const { data } = useQuery({
    queryKey: ['records', entity.name, 'permissions', id],
    queryFn: () => recordsApi.permissions(entity.name, id ?? ''),
    enabled: id !== undefined && entity.can.update,
    gcTime: 0,
  });
  useEffect(() => gridState.permit(id, data), [gridState, id, data]);
  return null;
}
