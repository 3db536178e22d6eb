import { Button } from '@mantine/core';
import { FunnelX } from 'lucide-react';
import type { ReactNode } from 'react';
import { mapConditions } from '../../../core/protocol/table-view.ts';
import { useViews } from '../../api/views.ts';
import { t } from '../../messages/catalogue.ts';
import { EmptyState } from '../../ui/states.tsx';
import type { TableState } from './use-table.ts';

/** Stands in place of the rows of a view that has a filter which cannot be applied. */
export function UnusableFilter({ table }: { table: TableState }): ReactNode {
  const { view, unusable } = table;
  const { data: views } = useViews(table.entity.name, table.screen, view.saved !== null);

  function removeUnusable(): void {
    // The view's name stays only for someone who can save the mended view under it.
    const mayRepair = views?.some(({ id, can_change }) => id === view.saved && can_change);
    table.change({
      conditions: mapConditions(view.conditions, (condition) =>
        unusable.includes(condition) ? null : condition,
      ),
      saved: mayRepair ? view.saved : null,
    });
  }

  return (
    <div role="alert">
      <EmptyState icon={FunnelX} title={t.filter.unusableTitle} hint={t.filter.unusableHint}>
        <Button variant="default" onClick={removeUnusable}>
          {t.filter.withoutUnusable({ count: unusable.length })}
        </Button>
      </EmptyState>
    </div>
  );
}
