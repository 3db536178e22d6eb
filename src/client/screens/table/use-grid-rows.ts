import type { GridApi, IDatasource, IGetRowsParams } from 'ag-grid-community';
import { useEffect, useRef, useState } from 'react';
import type { RecordJson, RecordPage } from '../../../core/protocol/records.ts';
import type { FirstPage } from '../../api/queries.ts';
import { recordsApi } from '../../api/records.ts';

/** Feeds the grid one list. A block that follows a loaded one comes by its cursor, and a jump by its offset. */
class RowSource implements IDatasource {
  private cursors = new Map<number, string | null>();
  private total: number | undefined;

  constructor(
    private readonly entity: string,
    private first: FirstPage,
    private readonly onFailure: () => void,
  ) {}

  serves(page: FirstPage): boolean {
    return JSON.stringify(page.query) === JSON.stringify(this.first.query);
  }

  renew(first: FirstPage, total: number | undefined): void {
    this.first = first;
    this.total = total;
    this.cursors.clear();
  }

  getRows(params: IGetRowsParams): void {
    const { startRow, endRow } = params;
    const deliver = ({ items, next }: RecordPage): void => {
      this.cursors.set(endRow, next);
      const known = this.total !== undefined && this.total > endRow ? this.total : undefined;
      params.successCallback(items, next === null ? startRow + items.length : known);
    };
    if (startRow === 0) return deliver(this.first);
    const after = this.cursors.get(startRow);
    recordsApi
      .list(this.entity, { ...this.first.query, ...(after ? { after } : { offset: startRow }) })
      .then(deliver, () => {
        params.failCallback();
        this.onFailure();
      });
  }
}

interface GridRows {
  failed: boolean;
  retry: () => void;
}

/** Keeps the grid's rows in step with the first page: a new list starts at the top, a reload stays in place. */
export function useGridRows(
  api: GridApi<RecordJson> | null,
  entity: string,
  first: FirstPage,
  loadedAt: number,
  total: number | undefined,
): GridRows {
  const source = useRef<RowSource>(null);
  const [failedAt, setFailedAt] = useState<FirstPage | null>(null);

  useEffect(() => {
    if (!api || api.isDestroyed()) return;
    const reloaded = source.current?.serves(first);
    if (reloaded === false && api.getDisplayedRowCount() > 0) api.ensureIndexVisible(0);
    if (!source.current || !reloaded) source.current = new RowSource(entity, first, () => setFailedAt(first));
    source.current.renew(first, total);
    if (reloaded) api.refreshInfiniteCache();
    else api.setGridOption('datasource', source.current);
    if (total !== undefined && first.next !== null) api.setRowCount(total, true);
  }, [api, entity, first, loadedAt, total]);

  return {
    failed: failedAt !== null && JSON.stringify(failedAt.query) === JSON.stringify(first.query),
    retry() {
      setFailedAt(null);
      api?.refreshInfiniteCache();
    },
  };
}
