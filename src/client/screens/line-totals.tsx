import type { ReactNode } from 'react';
import type { FieldValue } from '../../core/protocol/records.ts';
import { textOf } from '../fields/registry.tsx';
import { t } from '../messages/catalogue.ts';
import { useApp, type Field } from '../model/app.ts';
import { sumOf, totalledInLines } from '../model/sums.ts';

interface LineTotalsProps {
  fields: Field[];
  /** Null while the values are not all known. */
  valuesOf: (field: Field) => (FieldValue | undefined)[] | null;
  /** Further cells at the row's end. */
  children?: ReactNode;
}

/** The foot of a table of lines. */
export function LineTotals({ fields, valuesOf, children }: LineTotalsProps): ReactNode {
  const app = useApp();
  const summed = totalledInLines(fields);
  if (summed.length === 0) return null;
  return (
    <tfoot>
      <tr>
        {fields.map((field, index) => {
          if (!summed.includes(field)) return <td key={field.name}>{index === 0 && t.record.total}</td>;
          const values = valuesOf(field);
          return (
            <td
              key={field.name}
              data-numeric
              data-label={summed.length === 1 ? t.record.total : t.table.sumOf({ label: field.label })}
            >
              {values && textOf(field, { value: sumOf(values) }, app)}
            </td>
          );
        })}
        {children}
      </tr>
    </tfoot>
  );
}
