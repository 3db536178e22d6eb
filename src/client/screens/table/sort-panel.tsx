import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sortPath } from '../../../core/protocol/table-view.ts';
import { t } from '../../messages/catalogue.ts';
import { columnOptions, PanelFooter, PanelSelect, RemoveButton } from './panel-parts.tsx';
import classes from './table.module.css';
import type { TableState } from './use-table.ts';

export function SortPanel({ table }: { table: TableState }): ReactNode {
  const { sort } = table;
  const sortable = table.available.filter((column) => !column.field.multiple);
  const unused = sortable.filter((column) => !sort.map(sortPath).includes(column.path));
  const [next] = unused;
  const set = (index: number, key: string): void => table.change({ sort: sort.with(index, key) });
  return (
    <Stack gap="xs">
      {sort.length === 0 && (
        <Text size="sm" c="dimmed">
          {t.sort.none}
        </Text>
      )}
      {sort.map((key, index) => {
        const path = sortPath(key);
        const sign = key === path ? '' : '-';
        return (
          <div key={index} className={classes.sortKey}>
            <PanelSelect
              label={t.sort.field({ position: index + 1 })}
              options={columnOptions(
                sortable.filter((column) => column.path === path || unused.includes(column)),
              )}
              value={path}
              onChange={(chosen) => set(index, sign + chosen)}
            />
            <PanelSelect
              label={t.sort.direction({ position: index + 1 })}
              options={[
                { value: 'up', label: t.sort.ascending },
                { value: 'down', label: t.sort.descending },
              ]}
              value={sign ? 'down' : 'up'}
              onChange={(direction) => set(index, direction === 'down' ? `-${path}` : path)}
            />
            <RemoveButton
              label={t.sort.remove({ position: index + 1 })}
              onClick={() => table.change({ sort: sort.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      <PanelFooter
        addLabel={t.sort.add}
        onAdd={next && (() => table.change({ sort: [...sort, next.path] }))}
        clearLabel={t.table.reset}
        onClear={table.view.sort ? () => table.change({ sort: null }) : undefined}
      />
    </Stack>
  );
}
