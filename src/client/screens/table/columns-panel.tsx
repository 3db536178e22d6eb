import { Button, Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import classes from './table.module.css';
import type { Table } from './use-table.ts';

export function ColumnsPanel({ table }: { table: Table }): ReactNode {
  const shown = table.columns.map((column) => column.path);
  const toggle = (path: string): void =>
    table.change({
      columns: shown.includes(path) ? shown.filter((other) => other !== path) : [...shown, path],
    });
  return (
    <>
      <div className={classes.columnChoices}>
        {table.available.map(({ path, label, field }) => {
          const Icon = FIELD_UIS[field.type].icon;
          return (
            <label key={path}>
              <Icon size={14} />
              <span>{label}</span>
              <Checkbox
                size="xs"
                checked={shown.includes(path)}
                disabled={shown.length === 1 && shown[0] === path}
                onChange={() => toggle(path)}
              />
            </label>
          );
        })}
      </div>
      {table.view.columns && (
        <Button variant="default" fullWidth mt="sm" onClick={() => table.change({ columns: null })}>
          {t.table.reset}
        </Button>
      )}
    </>
  );
}
