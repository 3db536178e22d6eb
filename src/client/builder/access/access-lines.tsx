import type { ReactNode } from 'react';
import type { App, Entity } from '../../../core/definition/model.ts';
import { b } from '../messages.ts';
import classes from './access.module.css';
import { inBrief, includedLines, roleLabel, type AccessLine } from './describe.ts';

/** These stand inside buttons too, and so are made of spans. */
export function AccessLines({ lines }: { lines: AccessLine[] }): ReactNode {
  return lines.map(({ operations, records, limits }, index) => (
    <span key={index} className={classes.line}>
      <b>{operations.join(', ')}</b> <span>{records}</span>{' '}
      {limits.map((limit) => (
        <small key={limit}>{limit} </small>
      ))}
    </span>
  ));
}

interface IncludedLinesProps {
  app: App;
  role: string;
  entity: Entity;
  brief?: boolean;
}

export function IncludedLines({ app, role, entity, brief }: IncludedLinesProps): ReactNode {
  return includedLines(app, role, entity).map((included) => (
    <span key={included.role} className={classes.included}>
      <small>{b.access.through({ role: roleLabel(app, included.role) })} </small>
      <AccessLines lines={brief ? inBrief(included.lines) : included.lines} />
    </span>
  ));
}
