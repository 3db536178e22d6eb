import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { reportWords } from '../../messages/catalogue.ts';
import type { Column } from '../../model/app.ts';
import { PanelSelect } from './panel-parts.tsx';
import classes from './table.module.css';
import { chosenTotal, mayTotal, usualTotal } from './totals.ts';
import type { TableState } from './use-table.ts';

export function TotalsPanel({ table }: { table: TableState }): ReactNode {
  const options = [
    ...TOTALS.map((value) => ({ value, label: reportWords.totals[value] })),
    { value: 'none', label: reportWords.footer.none },
  ];

  function choose(column: Column, total: Total | 'none'): void {
    table.change(({ totals }) => ({
      totals: Object.fromEntries(
        Object.entries({ ...totals, [column.path]: total }).filter(
          ([path]) => path !== column.path || total !== usualTotal(column),
        ),
      ),
    }));
  }

  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        {reportWords.footer.hint}
      </Text>
      <div className={classes.totalChoices}>
        {table.columns.filter(mayTotal).map((column) => (
          <div key={column.path}>
            <span>{column.label}</span>
            <PanelSelect
              label={column.label}
              options={options}
              value={chosenTotal(table, column)}
              onChange={(total) => choose(column, total as Total | 'none')}
            />
          </div>
        ))}
      </div>
    </Stack>
  );
}
