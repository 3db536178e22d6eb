import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import type { Field } from '../../model/app.ts';
import { cellAt, isBlank } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import classes from './record.module.css';

const WIDE_FROM = 48;

interface FieldListProps {
  label: string | null;
  fields: Field[];
  record: RecordJson;
}

export function FieldList({ label, fields, record }: FieldListProps): ReactNode {
  const readable = fields.flatMap((field) => {
    const cell = cellAt(record, field.name);
    return cell ? [{ field, cell }] : [];
  });
  if (readable.length === 0) return null;
  return (
    <Section label={label}>
      <dl className={classes.fields}>
        {readable.map(({ field, cell }) => (
          <div key={field.name} data-wide={String(cell.value).length > WIDE_FROM || undefined}>
            <dt title={field.help}>{field.label}</dt>
            <dd>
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
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
