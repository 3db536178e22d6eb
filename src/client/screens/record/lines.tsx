import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { formatInteger } from '../../formats/numbers.ts';
import { lineFields, useApp } from '../../model/app.ts';
import { cellAt } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import { LineTotals } from '../line-totals.tsx';
import { RecordsTable } from './records-table.tsx';

export function Lines({
  label,
  entity,
  lines,
}: {
  label: string;
  entity: EntityView;
  lines: RecordJson[];
}): ReactNode {
  const fields = lineFields(entity).filter((field) => lines.some((line) => cellAt(line, field.name)));
  return (
    <Section label={label} count={formatInteger(useApp(), lines.length)}>
      <RecordsTable
        label={label}
        entity={entity}
        columns={fields.map((field) => ({ path: field.name, label: field.label, field }))}
        records={lines}
        footer={
          <LineTotals
            fields={fields}
            valuesOf={({ name }) => lines.map((line) => cellAt(line, name)?.value)}
          />
        }
      />
    </Section>
  );
}
