import type { ReactNode } from 'react';
import type { FieldTypeName } from '../../core/fields/field-spec.ts';
import { isNumeric } from '../../core/fields/field-types.ts';
import { formatFieldValue } from '../../core/format/field-value.ts';
import { measuredIn } from '../../core/format/numbers.ts';
import type { Region } from '../../core/format/region.ts';
import { useApp, type Field } from '../model/app.ts';
import { isBlank, type CellValue } from '../model/values.ts';
import { boolean } from './boolean.tsx';
import { choice, state } from './choices.tsx';
import type { ControlProps, FieldUi } from './field-ui.ts';
import { file } from './file.tsx';
import { decimal, integer } from './numbers.tsx';
import { recurrence } from './recurrence.tsx';
import { ref } from './ref.tsx';
import { sequence } from './sequence.tsx';
import { MultiInput } from './multi-input.tsx';
import { email, longtext, phone, text, url } from './text.tsx';
import { date, datetime, time } from './times.tsx';

export const FIELD_UIS: Record<FieldTypeName, FieldUi> = {
  text,
  longtext,
  email,
  url,
  phone,
  integer,
  decimal,
  boolean,
  date,
  time,
  datetime,
  recurrence,
  choice,
  state,
  ref,
  file,
  sequence,
};

export function isFigure(field: Field): boolean {
  return isNumeric(field) && !field.identifies;
}

export function textOf(field: Field, cell: CellValue | undefined, region: Region): string {
  if (!cell || isBlank(cell.value)) return '';
  return (
    FIELD_UIS[field.type].text?.(cell, field) ??
    formatFieldValue(cell.value, measuredIn(field, cell.title), region)
  );
}

interface ValueProps {
  field: Field;
  cell: CellValue | undefined;
  tabIndex?: number;
}

/** A field's value as people read it. Shows nothing for one that is blank or hidden. */
export function Value({ field, cell, tabIndex }: ValueProps): ReactNode {
  const app = useApp();
  const { View } = FIELD_UIS[field.type];
  if (!View || !cell || isBlank(cell.value)) return textOf(field, cell, app);
  return <View field={field} cell={cell} tabIndex={tabIndex} />;
}

export function Control(props: ControlProps): ReactNode {
  const { Control: Chosen, holdsSeveral } = FIELD_UIS[props.field.type];
  if (props.field.multiple && !props.field.values && !holdsSeveral)
    return <MultiInput {...props} One={Chosen} />;
  return <Chosen {...props} />;
}
