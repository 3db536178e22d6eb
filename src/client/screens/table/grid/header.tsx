import { Menu } from '@mantine/core';
import type { CustomHeaderProps } from 'ag-grid-react';
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ChevronDown,
  EyeOff,
  Pin,
  PinOff,
  Rows3,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { sortPath, type TableView } from '../../../../core/protocol/table-view.ts';
import { FIELD_UIS, isFigure } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { moved, toggled } from '../column-order.ts';
import { useStore } from '../store.ts';
import { mayGroup } from '../use-table.ts';
import { useGrid } from './context.ts';
import classes from './grid.module.css';

/** The header cell has the focus, so its keys never reach what is inside it. */
function useHeaderKeys(header: HTMLElement, onKey: (event: KeyboardEvent) => void): void {
  const listener = useEffectEvent(onKey);
  useEffect(() => {
    const heard = (event: KeyboardEvent): void => listener(event);
    header.addEventListener('keydown', heard, true);
    return () => header.removeEventListener('keydown', heard, true);
  }, [header]);
}

export function GutterHeader({ eGridHeader }: CustomHeaderProps): ReactNode {
  const { ticks, rows } = useGrid().sheet;
  const count = useStore(ticks, () => ticks.records.size);
  const all = useStore(rows, () => rows.layout.sections.reduce((sum, section) => sum + section.count, 0));
  useHeaderKeys(eGridHeader, ({ key }) => (key === ' ' || key === 'Enter') && ticks.toggleAll());
  return (
    <div className={classes.gutterHeader} onClick={() => ticks.toggleAll()}>
      <span
        className={classes.tick}
        role="checkbox"
        aria-checked={count > 0 && (count >= all || 'mixed')}
        aria-label={t.grid.selectAll}
      />
    </div>
  );
}

export function ColumnHeader({ column: placed, eGridHeader, progressSort }: CustomHeaderProps): ReactNode {
  const { table } = useGrid();
  const [opened, setOpened] = useState(false);
  useHeaderKeys(eGridHeader, (event) => {
    if (event.key !== 'ArrowDown' || !event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    setOpened(true);
  });
  const column = table.columns.find(({ path }) => path === placed.getColId());
  if (!column) return null;

  const { path, label, field } = column;
  const { order, sort } = table;
  const Icon = FIELD_UIS[field.type].icon;
  const sortKey = sort.find((key) => sortPath(key) === path);
  const SortIcon = sortKey === path ? ArrowUp : ArrowDown;
  const pinned = order.pinned.includes(path);
  const grouped = table.group?.path === path;
  const item = (ItemIcon: LucideIcon, text: string, change: Partial<TableView> | null | false): ReactNode => (
    <Menu.Item
      leftSection={<ItemIcon size={15} />}
      disabled={!change}
      onClick={() => change && table.change(change)}
    >
      {text}
    </Menu.Item>
  );
  return (
    <div
      className={classes.header}
      data-figure={isFigure(field) || undefined}
      onContextMenu={(event) => {
        event.preventDefault();
        setOpened(true);
      }}
    >
      <div
        className={classes.headerLabel}
        title={field.help}
        onClick={({ shiftKey }) => !field.multiple && progressSort(shiftKey)}
      >
        <Icon size={13} />
        <span>{label}</span>
        {sortKey && <SortIcon size={13} color="var(--accent-text)" />}
      </div>
      <Menu opened={opened} onChange={setOpened} width={220}>
        <Menu.Target>
          <button className={classes.headerMenu} tabIndex={-1} aria-label={t.columns.menu}>
            <ChevronDown size={14} />
          </button>
        </Menu.Target>
        <Menu.Dropdown>
          {item(ArrowUp, t.columns.ascending, !field.multiple && { sort: [path] })}
          {item(ArrowDown, t.columns.descending, !field.multiple && { sort: [`-${path}`] })}
          {item(
            Rows3,
            grouped ? t.group.remove : t.columns.group,
            mayGroup(column) && { group: grouped ? null : path },
          )}
          <Menu.Divider />
          {item(ArrowLeft, t.columns.left, moved(order, path, -1))}
          {item(ArrowRight, t.columns.right, moved(order, path, 1))}
          {item(pinned ? PinOff : Pin, pinned ? t.columns.unpin : t.columns.pin, {
            pinned: toggled(order.pinned, path),
          })}
          {item(
            EyeOff,
            t.columns.hide,
            order.columns.length > 1 && { columns: toggled(order.columns, path) },
          )}
        </Menu.Dropdown>
      </Menu>
    </div>
  );
}
