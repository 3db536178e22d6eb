import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { isMultiline } from '../../../core/fields/field-types.ts';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, isBlank, type CellValue } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import { InPlaceField } from './in-place-field.tsx';
import classes from './record.module.css';
import type { InPlace } from './use-in-place.ts';

const WIDE_FROM = 48;

interface FieldListProps {
  label: string | null;
  fields: FieldView[];
  record: RecordJson;
  editing: InPlace;
}

export function FieldList({ label, fields, record, editing }: FieldListProps): ReactNode {
  const app = useApp();
  const readable = fields.flatMap((field) => {
    const cell = cellAt(record, field.name);
    return cell ? [{ field, cell }] : [];
  });
  // Long text that can be edited has its room from the start, so that nothing moves when it is opened.
  const isWide = (field: FieldView, { value }: CellValue): boolean =>
    (isMultiline(field) && named(editing.form.plan.writable, field.name) !== undefined) ||
    String(value).length > WIDE_FROM;
  if (readable.length === 0) return null;
  return (
    <Section label={label}>
      <dl className={classes.fields}>
        {readable.map(({ field, cell }) => (
          <div
            key={lineageOf(app, 'field', field.name, editing.form.plan.entity.name)}
            data-wide={isWide(field, cell) || undefined}
          >
            <dt title={field.help}>{field.label}</dt>
            <dd>
              <InPlaceField editing={editing} field={field}>
                {isBlank(cell.value) ? (
                  <>
                    <span className={classes.blank} aria-hidden>
                      –
                    </span>
                    <VisuallyHidden>{t.field.empty}</VisuallyHidden>
                  </>
                ) : (
                  <Value field={field} cell={cell} />
                )}
              </InPlaceField>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
