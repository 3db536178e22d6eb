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
import { useTableTotals, type Table } from '../use-table.ts';
import { copy, paste } from './range-commands.ts';
import { Sheet } from './sheet.ts';

const CURSOR_PAUSE = 150;

export function useSheet(table: Table, edits: Edits): Sheet {
  const app = useApp();
  const [sheet] = useState(() => new Sheet(app, table, edits));
  useLayoutEffect(() => sheet.serve(app, table), [sheet, app, table]);
  useEffect(() => sheet.rows.start(), [sheet]);

  // Browsers send these to the body when the focus is on a cell.
  useEffect(() => {
    function onClipboard(event: ClipboardEvent): void {
      const { type, clipboardData } = event;
      if (!sheet.range || !sheet.surface.hasFocus || !clipboardData) return;
      event.preventDefault();
      if (type === 'paste') paste(sheet, clipboardData.getData('text/plain')).catch(toastFailure);
      else copy(sheet, clipboardData, type === 'cut');
    }
    const gone = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, onClipboard, { signal: gone.signal });
    return () => gone.abort();
  }, [sheet]);
  return sheet;
}

/** The rows are read again after any change. Their count comes by itself, and only sets the length of the list. */
export function useRowSource({ rows }: Sheet, table: Table): { error: Error | null; retry: () => void } {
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
export function CursorRights({ sheet }: { sheet: Sheet }): null {
  const { entity } = sheet.table;
  const [id] = useDebouncedValue(
    useStore(sheet, () => sheet.record?.id),
    CURSOR_PAUSE,
  );
  const { data } = useQuery({
    queryKey: ['records', entity.name, 'permissions', id],
    queryFn: () => recordsApi.permissions(entity.name, id ?? ''),
    enabled: id !== undefined && entity.can.update,
    gcTime: 0,
  });
  useEffect(() => sheet.permit(id, data), [sheet, id, data]);
  return null;
}
