import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { named, useApp, type Field } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { own, type CellValue } from '../model/values.ts';
import { Avatar, Tag, Tags } from '../ui/tag.tsx';
import { asList, asText, type FieldUi, type ViewProps } from './field-ui.ts';
import classes from './fields.module.css';
import { RefListPicker } from './ref-list-picker.tsx';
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

/** The title of each record in a list of links. */
export const titlesIn = ({ value, titles }: CellValue, field: Field): string[] =>
  asList(value).map((id) => own(titles, id) ?? field.label);

function RefListView({ field, cell, tabIndex }: ViewProps): ReactNode {
  const target = named(useApp().entities, field.to);
  return (
    <Tags>
      {asList(cell.value).map((id) => (
        <Tag key={id}>
          <Link className={classes.link} href={paths.record(field.to!, id)} tabIndex={tabIndex}>
            {own(cell.titles, id) ?? target?.label ?? field.label}
          </Link>
        </Tag>
      ))}
    </Tags>
  );
}

export const ref: FieldUi = {
  icon: ArrowUpRight,
  width: 190,
  stretches: true,
  offersUnique: true,
  holdsSeveral: true,
  text: (cell, field) => (field.multiple ? titlesIn(cell, field).join(', ') : (cell.title ?? field.label)),
  View: (props) => (props.field.multiple ? <RefListView {...props} /> : <RefView {...props} />),
  Control: (props) => (props.field.multiple ? <RefListPicker {...props} /> : <RefPicker {...props} />),
};
