import { Menu } from '@mantine/core';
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
import { useRef, type ReactNode } from 'react';
import type { TableView } from '../../../../core/protocol/table-view.ts';
import { openPanel } from '../../../builder/panel/panel-store.ts';
import { t } from '../../../messages/catalogue.ts';
import { isAdmin, named, useApp, type Column } from '../../../model/app.ts';
import { moved, toggled } from '../column-order.ts';
import { mayGroup, type TableState } from '../use-table.ts';
import { builderEntries } from './builder-entries.tsx';
import classes from './header.module.css';

interface ColumnMenuProps {
  table: TableState;
  column: Column;
  opened: boolean;
  onChange: (opened: boolean) => void;
  onPanel: () => void;
}

export function ColumnMenu({ table, column, opened, onChange, onPanel }: ColumnMenuProps): ReactNode {
  const { path, field } = column;
  const { order } = table;
  const pinned = order.pinned.includes(path);
  const grouped = table.group?.path === path;
  const own = named(table.entity.fields, path);
  const entries = isAdmin(useApp()) && own ? builderEntries(table.entity, own) : [];
  const trigger = useRef<HTMLButtonElement>(null);

  // The panel gives the focus back to what had it on opening, and the menu will be gone by then.
  function open(panel: ReactNode): void {
    trigger.current?.parentElement?.focus();
    onPanel();
    openPanel(panel);
  }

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
    <Menu opened={opened} onChange={onChange} width={220} returnFocus={false}>
      <Menu.Target>
        <button ref={trigger} className={classes.menu} tabIndex={-1} aria-label={t.columns.menu}>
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
        {item(EyeOff, t.columns.hide, order.columns.length > 1 && { columns: toggled(order.columns, path) })}
        {entries.length > 0 && <Menu.Divider />}
        {entries.map(({ icon: Icon, label, panel }) => (
          <Menu.Item key={label} leftSection={<Icon size={15} />} onClick={() => open(panel)}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
