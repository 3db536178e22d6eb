import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { columnOptions, PanelSelect, RemoveButton } from './panel-parts.tsx';
import { mayGroup, type TableState } from './use-table.ts';

export function GroupPanel({ table }: { table: TableState }): ReactNode {
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        {t.group.hint}
      </Text>
      <Group gap={6} wrap="nowrap" grow preventGrowOverflow={false}>
        <PanelSelect
          label={t.group.by}
          options={columnOptions(table.available.filter(mayGroup))}
          value={table.group?.path ?? null}
          onChange={(group) => table.change({ group })}
        />
        {table.group && <RemoveButton label={t.group.remove} onClick={() => table.change({ group: null })} />}
      </Group>
    </Stack>
  );
}
