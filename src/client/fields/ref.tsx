import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { named, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Avatar } from '../ui/tag.tsx';
import { asText, type FieldUi, type ViewProps } from './field-ui.ts';
import classes from './fields.module.css';
import { RefPicker } from './ref-picker.tsx';

function RefView({ field, cell, tabIndex }: ViewProps): ReactNode {
  const target = named(useApp().entities, field.to);
  const title = cell.title ?? target?.label ?? field.label;
  if (!target?.can.read) return <span className={classes.muted}>{title}</span>;
  return (
    <Link className={classes.ref} href={paths.record(target.name, asText(cell.value))} tabIndex={tabIndex}>
      {target.name === 'user' && cell.title && <Avatar name={cell.title} size={20} />}
      <span className={cell.title ? undefined : classes.muted}>{title}</span>
    </Link>
  );
}

export const ref: FieldUi = {
  icon: ArrowUpRight,
  width: 190,
  stretches: true,
  offersUnique: true,
  text: (cell, field) => cell.title ?? field.label,
  View: RefView,
  Control: RefPicker,
};
