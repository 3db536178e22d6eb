import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { isFile } from '../../../core/fields/field-types.ts';
import { formatIfDate } from '../../../core/format/field-value.ts';
import { expressionMessages } from '../../../core/messages/topics.ts';
import type { Sample } from '../../../core/protocol/plan.ts';
import { shortened } from '../../../core/shortened.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import shared from '../builder.module.css';
import classes from './plan.module.css';

const SHOWN_LENGTH = 60;

function SampleRecord({ entity, id, title, value, field }: Sample & { field?: string }): ReactNode {
  const app = useApp();
  const table = named(app.entities, entity);
  const spec = table && field !== undefined ? named(table.fields, field) : undefined;
  const { yes, no } = expressionMessages();
  const name = title ?? t.definition.plan.untitled;
  // The value of a link or a file is an id, which says nothing to anyone.
  const items = spec && (spec.to || isFile(spec)) ? [] : [value ?? []].flat();
  const text = items
    .map((item) =>
      typeof item === 'boolean'
        ? item
          ? yes
          : no
        : (spec?.values?.find((one) => one.value === item)?.label ??
          (spec ? formatIfDate(String(item), spec, app) : item)),
    )
    .join(', ');
  return (
    <li>
      {table ? <Link href={paths.record(entity, id)}>{name}</Link> : name}
      {text !== '' && text !== title && (
        <span className={classes.value}>{shortened(text, SHOWN_LENGTH)}</span>
      )}
    </li>
  );
}

/** A few of the records that a statement is about. `field` is the one whose values they come with. */
export function Samples({ samples, field }: { samples: Sample[]; field?: string }): ReactNode {
  if (samples.length === 0) return null;
  return (
    <ul className={shared.samples} aria-label={t.definition.plan.samples}>
      {samples.map((sample) => (
        <SampleRecord key={sample.id} {...sample} field={field} />
      ))}
    </ul>
  );
}
