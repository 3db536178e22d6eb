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
import type { ReactNode } from 'react';
import type { TableView } from '../../../../core/protocol/table-view.ts';
import { t } from '../../../messages/catalogue.ts';
import type { Column } from '../../../model/app.ts';
import { moved, toggled } from '../column-order.ts';
import { mayGroup, type TableState } from '../use-table.ts';
import classes from './header.module.css';

interface ColumnMenuProps {
  table: TableState;
  column: Column;
  opened: boolean;
  onChange: (opened: boolean) => void;
}

export function ColumnMenu({ table, column, opened, onChange }: ColumnMenuProps): ReactNode {
  const { path, field } = column;
  const { order } = table;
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
    <Menu opened={opened} onChange={onChange} width={220} returnFocus={false}>
      <Menu.Target>
        <button className={classes.menu} tabIndex={-1} aria-label={t.columns.menu}>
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
      </Menu.Dropdown>
    </Menu>
  );
}
