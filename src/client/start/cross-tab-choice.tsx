import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { correctionOf, type Correcting } from './draft.ts';

/** Whether a table with a column for each period keeps those columns, or has a record for each of their cells. */
export function CrossTabChoice({ start, table }: { start: Correcting; table: ProposedTable }): ReactNode {
  const { include = table.include, wide = table.cross_tab?.is_wide } = correctionOf(start.draft, table.id);
  if (!table.cross_tab || !include) return null;
  return (
    <Checkbox
      label={t.start.wide}
      description={t.start.wideHint}
      checked={wide}
      // The two forms have different columns, so what was said of one does not hold for the other.
      onChange={() => start.correct(table.id, { wide: !wide, columns: {} })}
    />
  );
}
