import { ActionIcon, Button, Checkbox } from '@mantine/core';
import { ArrowDown, ArrowUp, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import type { Column } from '../../model/app.ts';
import { usePhone } from '../../ui/use-phone.ts';
import { moved, toggled } from './column-order.ts';
import classes from './table.module.css';
import type { TableState } from './use-table.ts';

export function ColumnsPanel({ table }: { table: TableState }): ReactNode {
  const { view, columns } = table;
  const hidden = table.available.filter((column) => !columns.includes(column));
  return (
    <>
      <div className={classes.columnChoices}>
        {[...columns, ...hidden].map((column) => (
          <ColumnChoice key={column.path} table={table} column={column} />
        ))}
      </div>
      {(view.columns !== null || view.pinned.length > 0 || Object.keys(view.widths).length > 0) && (
        <Button
          variant="default"
          fullWidth
          mt="sm"
          onClick={() => table.change({ columns: null, pinned: [], widths: {} })}
        >
          {t.table.reset}
        </Button>
      )}
    </>
  );
}

function ColumnChoice({
  table,
  column: { path, label, field },
}: {
  table: TableState;
  column: Column;
}): ReactNode {
  const { order } = table;
  const phone = usePhone();
  const shown = order.columns.includes(path);
  const pinned = order.pinned.includes(path);
  const Icon = FIELD_UIS[field.type].icon;

  // A button that is truly disabled would drop the focus when the column arrives at the edge.
  function mover(step: 1 | -1, name: string, icon: ReactNode): ReactNode {
    const change = moved(order, path, step);
    return (
      <ActionIcon
        data-repeatable
        size={26}
        aria-label={name}
        aria-disabled={!change}
        onClick={() => change && table.change(change)}
      >
        {icon}
      </ActionIcon>
    );
  }

  return (
    <div>
      <label>
        <Checkbox
          size="xs"
          checked={shown}
          disabled={shown && order.columns.length === 1}
          onChange={() => table.change({ columns: toggled(order.columns, path) })}
        />
        <Icon size={14} />
        <span>{label}</span>
      </label>
      {shown && mover(-1, t.columns.earlier({ label }), <ArrowUp size={14} />)}
      {shown && mover(1, t.columns.later({ label }), <ArrowDown size={14} />)}
      {shown && !phone && (
        <ActionIcon
          size={26}
          aria-label={t.columns.pinNamed({ label })}
          aria-pressed={pinned}
          data-active={pinned || undefined}
          onClick={() => table.change({ pinned: toggled(order.pinned, path) })}
        >
          <Pin size={14} />
        </ActionIcon>
      )}
    </div>
  );
}
