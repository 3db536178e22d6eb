import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { FIELD_UIS, textOf, Value } from '../fields/registry.tsx';
import { useApp, type Column } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { cellAt } from '../model/values.ts';

interface RowCellProps {
  entity: EntityView;
  record: RecordJson;
  column: Column;
  /** The row's first cell links to its record, unless its value has a look or a link of its own. */
  leads: boolean;
  tabIndex?: number;
}

export function RowCell({
  entity,
  record,
  column: { path, field },
  leads,
  tabIndex,
}: RowCellProps): ReactNode {
  const cell = cellAt(record, path);
  const text = textOf(field, cell, useApp());
  if (!leads || !text || FIELD_UIS[field.type].View)
    return <Value field={field} cell={cell} tabIndex={tabIndex} />;
  return (
    <Link href={paths.record(entity.name, record.id)} tabIndex={tabIndex} style={{ fontWeight: 500 }}>
      {text}
    </Link>
  );
}

/** Whether a click on a row means "open it", and not a link inside it or the end of selecting text. */
export function opensRow(target: EventTarget | null | undefined): boolean {
  return target instanceof Element && !target.closest('a, button') && getSelection()?.type !== 'Range';
}
