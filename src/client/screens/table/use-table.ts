import { useDebouncedValue } from '@mantine/hooks';
import { useMemo } from 'react';
import { navigate, usePathname } from 'wouter/use-browser-location';
import { isFile, isMultiline } from '../../../core/fields/field-types.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { ColorsView, TableScreenView } from '../../../core/protocol/screens.ts';
import {
  readView,
  sortPath,
  writeView,
  type Condition,
  type Report,
  type TableView,
} from '../../../core/protocol/table-view.ts';
import type { ListQuery, SelectionParams } from '../../api/records.ts';
import { columnAt, columnsOf, useApp, type Column } from '../../model/app.ts';
import { useAsWayBack, useScreenSearch } from '../../model/preview.ts';
import { usableReport } from '../report/layout.ts';
import { pinnedFirst, type ColumnOrder } from './column-order.ts';
import { PAGE_SIZE } from './limits.ts';
import { useOutline, type Outline } from './outline.ts';
import { applyConditions, filterOf } from './conditions.ts';

const TYPING_PAUSE = 200;

export type ViewChange = Partial<TableView> | ((view: TableView) => Partial<TableView>);

export interface TableState {
  entity: EntityView;
  /** Null for the entity's plain table. */
  screen: string | null;
  label: string;
  view: TableView;
  /** With `replace`, the change joins the last one, so that Back does not undo it letter by letter. */
  change: (change: ViewChange, options?: { replace: boolean }) => void;
  /** Every column on offer, the screen's own first. */
  available: Column[];
  columns: Column[];
  order: ColumnOrder;
  group: Column | null;
  /** The pivot or chart that stands in place of the rows. */
  report: Report | null;
  outline: Outline | null;
  colors: ColorsView | null;
  sort: string[];
  /** How many conditions are complete. */
  filters: number;
  /** The conditions that cannot be applied for this person. While there is one, the table has no rows. */
  unusable: Condition[];
  selection: SelectionParams;
  query: ListQuery;
}

export function useTable(entity: EntityView, screen: TableScreenView | undefined): TableState {
  const app = useApp();
  const path = usePathname();
  const queryString = useScreenSearch();
  const view = useMemo(() => readView(queryString), [queryString]);
  const label = view.within?.label || (screen?.label ?? entity.plural);
  useAsWayBack(entity.name, label, path + queryString);

  const chosen = view.columns?.join(',');
  const pinned = view.pinned.join(',');
  const { available, columns, order } = useMemo(() => {
    const usual = columnsOf(app, entity, screen?.columns ?? entity.columns);
    const others = entity.fields.filter((field) => !usual.some((column) => column.path === field.name));
    const all = [
      ...usual,
      ...columnsOf(
        app,
        entity,
        others.map((field) => ({ path: field.name })),
      ),
    ];
    const at = (path: string): Column[] => all.filter((column) => column.path === path).slice(0, 1);
    const picked = chosen?.split(',').flatMap(at) ?? [];
    const shown = new Set((picked.length > 0 ? picked : usual).map((column) => column.path));
    const order = pinnedFirst([...shown], pinned.split(','));
    return { available: all, columns: order.columns.flatMap(at), order };
  }, [app, entity, screen, chosen, pinned]);

  const sort = (view.sort ?? screen?.sort ?? []).filter((key) => columnAt(app, entity, sortPath(key)));
  const [search] = useDebouncedValue(view.search.trim(), TYPING_PAUSE);
  const [filter] = useDebouncedValue(filterOf(app, entity, view), TYPING_PAUSE);
  const { complete, unusable } = applyConditions(app, entity, view.conditions);
  const outline = useOutline(entity, view);
  const selection = { screen: view.within?.screen ?? screen?.name, search, filter };

  return {
    entity,
    screen: screen?.name ?? null,
    label,
    view,
    // A change may come late, after a save or a lookup. It is applied on top of those made since, and is
    // dropped if the page has been left.
    change(change, options) {
      if (location.pathname !== path) return;
      const now = readView(location.search);
      navigate(
        path + writeView({ ...now, ...(typeof change === 'function' ? change(now) : change) }),
        options,
      );
    },
    available,
    columns,
    order,
    group: available.find((column) => column.path === view.group && mayGroup(column)) ?? null,
    report: view.report && usableReport(app, entity, view.report),
    outline,
    colors: screen?.colors ?? null,
    sort,
    filters: complete,
    unusable,
    selection,
    query: {
      ...selection,
      sort: sort.join(','),
      fields: ['version', ...order.columns.toSorted()].join(','),
      colors: screen?.colors?.name,
      limit: PAGE_SIZE,
      ...(outline && { outline: true, folded: outline.folded.join(',') }),
    },
  };
}

export function mayGroup({ field }: Column): boolean {
  return !field.multiple && !isMultiline(field) && !isFile(field);
}
