import type { ReactNode } from 'react';
import { isBoolean, isState } from '../../core/fields/field-types.ts';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { textOf, Value } from '../fields/registry.tsx';
import { columnsOf, useApp } from '../model/app.ts';
import { cellAt, isBlank } from '../model/values.ts';
import { Refused } from '../ui/notice.tsx';
import classes from './record-row.module.css';

const FACTS = 3;

interface RecordRowProps {
  entity: EntityView;
  record: RecordJson;
  title: ReactNode;
  /** Leaves out formulas, which in the trash see none of the lines that went with the record. */
  deleted?: boolean;
  /** Why it is in this list. */
  note: ReactNode;
  refusals: string[];
  /** What can be done about it. */
  children: ReactNode;
}

/** A record as an item of a list, with enough of its usual columns to know it by. */
export function RecordRow({
  entity,
  record,
  title,
  deleted,
  note,
  refusals,
  children,
}: RecordRowProps): ReactNode {
  const app = useApp();
  const filled = columnsOf(app, entity, entity.columns).filter(
    ({ path, field }) =>
      path !== entity.title && !(deleted && field.computed) && !isBlank(cellAt(record, path)?.value),
  );
  const state = filled.find(({ field }) => isState(field));
  // A bare "Yes" says nothing without its label.
  const facts = filled.filter(({ field }) => !isState(field) && !isBoolean(field)).slice(0, FACTS);
  return (
    <li className={classes.row}>
      <div className={classes.text}>
        <p className={classes.title}>
          {title} {state && <Value field={state.field} cell={cellAt(record, state.path)} />}
        </p>
        <p className={classes.facts}>
          {facts.map(({ path, field }) => textOf(field, cellAt(record, path), app)).join(' · ')}
        </p>
      </div>
      <small>{note}</small>
      <div className={classes.actions}>{children}</div>
      <Refused messages={refusals} />
    </li>
  );
}
