import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { isMultiline } from '../../../core/fields/field-types.ts';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { columnAt, named, useApp, type Field } from '../../model/app.ts';
import { isPath } from '../../model/layout.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, isBlank, type CellValue } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import { InPlaceField } from './in-place-field.tsx';
import classes from './record.module.css';
import type { InPlace } from './use-in-place.ts';
import { usePathValues } from './use-path-values.ts';

const WIDE_FROM = 48;

interface FieldListProps {
  label: string | null;
  /** Names of these fields, and paths through refs. */
  items: string[];
  fields: FieldView[];
  record: RecordJson;
  editing: InPlace;
}

function Shown({ field, cell }: { field: Field; cell: CellValue }): ReactNode {
  if (!isBlank(cell.value)) return <Value field={field} cell={cell} />;
  return (
    <>
      <span className={classes.blank} aria-hidden>
        –
      </span>
      <VisuallyHidden>{t.field.empty}</VisuallyHidden>
    </>
  );
}

export function FieldList({ label, items, fields, record, editing }: FieldListProps): ReactNode {
  const app = useApp();
  const { entity, writable } = editing.form.plan;
  const linked = usePathValues(entity, record.id);
  const isLong = (cell: CellValue | undefined): boolean => String(cell?.value).length > WIDE_FROM;

  function ownField(name: string): ReactNode {
    const [field, cell] = [named(fields, name), cellAt(record, name)];
    if (!field || !cell) return null;
    // Long text that can be edited has its room from the start, so that nothing moves when it is opened.
    const isWide = (isMultiline(field) && named(writable, name) !== undefined) || isLong(cell);
    return (
      <div key={lineageOf(app, 'field', name, entity.name)} data-wide={isWide || undefined}>
        <dt title={field.help}>{field.label}</dt>
        <dd>
          <InPlaceField editing={editing} field={field}>
            <Shown field={field} cell={cell} />
          </InPlaceField>
        </dd>
      </div>
    );
  }

  /** It belongs to another record, so it is changed on that one's page. Its place is kept while it loads. */
  function linkedField(path: string): ReactNode {
    const [column, cell] = [columnAt(app, entity, path), linked && cellAt(linked, path)];
    if (!column || (linked && !cell)) return null;
    return (
      <div key={path} data-wide={isLong(cell) || undefined}>
        <dt title={column.field.help}>{column.label}</dt>
        <dd>{cell ? <Shown field={column.field} cell={cell} /> : '\u00a0'}</dd>
      </div>
    );
  }

  const entries = items.map((item) => (isPath(item) ? linkedField(item) : ownField(item)));
  if (entries.every((entry) => entry === null)) return null;
  return (
    <Section label={label}>
      <dl className={classes.fields}>{entries}</dl>
    </Section>
  );
}
