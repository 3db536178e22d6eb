import { Select } from '@mantine/core';
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportPreview } from '../../../core/protocol/import-export.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { named } from '../../model/app.ts';
import { Samples } from '../../transfer/findings.tsx';
import shared from '../../transfer/transfer.module.css';
import plain from '../../ui/plain-table.module.css';
import classes from './import.module.css';

interface MappingTableProps {
  preview: ImportPreview;
  /** Gets the field of each header. */
  onChange: (fields: Map<string, string | null>) => void;
}

export function MappingTable({ preview: { columns, fields }, onChange }: MappingTableProps): ReactNode {
  const options = [
    { value: '', label: t.import.skip },
    ...fields.map(({ name, label }) => ({ value: name, label })),
  ];

  /** A field takes one column, so it is unassigned from the column that had it. */
  function assign(header: string, chosen: string | null): void {
    const others = columns.map(
      (other) => [other.header, other.field === chosen ? null : other.field] as const,
    );
    onChange(new Map(others).set(header, chosen));
  }

  return (
    <div className={plain.frame}>
      <table className={`${plain.table} ${shared.columns} ${classes.mapping}`} aria-label={t.import.columns}>
        <thead>
          <tr>
            <th scope="col">{t.import.inFile}</th>
            <th scope="col">{t.transfer.samples}</th>
            <th scope="col">{t.import.field}</th>
          </tr>
        </thead>
        <tbody>
          {columns.map(({ header, samples, field }) => {
            const type = named(fields, field)?.type;
            const Icon = type ? FIELD_UIS[type].icon : Ban;
            return (
              <tr key={header} data-unused={!field || undefined}>
                <th scope="row">{header}</th>
                <td>
                  <Samples values={samples} />
                </td>
                <td>
                  <Select
                    aria-label={t.import.fieldOf({ column: header })}
                    leftSection={<Icon size={14} />}
                    leftSectionPointerEvents="none"
                    data={options}
                    allowDeselect={false}
                    comboboxProps={{ keepMounted: false }}
                    value={field ?? ''}
                    onChange={(chosen) => assign(header, chosen || null)}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
