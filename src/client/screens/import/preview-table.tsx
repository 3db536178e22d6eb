import type { ReactNode } from 'react';
import { isLink, traitsOf } from '../../../core/fields/field-types.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { ImportPreview } from '../../../core/protocol/import-export.ts';
import { asText } from '../../fields/field-ui.ts';
import { isFigure, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { fieldOf, named } from '../../model/app.ts';
import { own } from '../../model/values.ts';
import plain from '../../ui/plain-table.module.css';
import classes from './import.module.css';

/** The first rows as the app would show them. */
export function PreviewTable({ entity, preview }: { entity: EntityView; preview: ImportPreview }): ReactNode {
  const columns = preview.columns
    .flatMap(({ field }) => named(preview.fields, field) ?? [])
    .map(({ name, label, type }) => {
      const field = fieldOf(entity, name);
      // While the question that decides how they are read is open, values are not wrong but undecided.
      const undecided = preview.problems.some(({ code }) => code === traitsOf({ type }).ambiguity);
      return { name, label, field, undecided, numeric: (field && isFigure(field)) || undefined };
    });
  return (
    <div className={`${plain.frame} ${classes.rows}`} role="group" aria-label={t.import.preview} tabIndex={0}>
      <table className={`${plain.table} ${plain.clipped}`} aria-label={t.import.preview}>
        <thead>
          <tr>
            <th scope="col">{t.transfer.row}</th>
            {columns.map(({ label, numeric }, index) => (
              <th key={index} scope="col" data-numeric={numeric}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.sample.map(({ row, values, errors }) => (
            <tr key={row}>
              <th scope="row">{row}</th>
              {columns.map(({ name, field, undecided, numeric }, index) => {
                const [value = null, error] = [own(values, name), own(errors, name)];
                // A ref is still the file's text here, and no record to link to.
                const isRead = field && !isLink(field) && !error;
                const isWrong = error !== undefined && !undecided;
                return (
                  <td key={index} data-numeric={numeric} data-error={isWrong || undefined}>
                    {isRead ? <Value field={field} cell={{ value }} /> : asText(value)}
                    {isWrong && <small>{error}</small>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
