import type { LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import classes from './jobs.module.css';

interface JobRowProps {
  icon: LucideIcon;
  title: string;
  tags?: ReactNode;
  /** Short facts, shown on one line of muted text. */
  facts: ReactNode[];
  actions?: ReactNode;
  children?: ReactNode;
}

export function JobRow({ icon: Icon, title, tags, facts, actions, children }: JobRowProps): ReactNode {
  return (
    <li className={classes.row}>
      <Icon size={15} />
      <div>
        <div className={classes.title}>
          <h2>{title}</h2>
          {tags}
        </div>
        <p className={classes.facts}>
          {facts.filter(Boolean).map((fact, index) => (
            <Fragment key={index}>
              {index > 0 && ' · '}
              {fact}
            </Fragment>
          ))}
        </p>
      </div>
      <div className={classes.actions}>{actions}</div>
      <div className={classes.more}>{children}</div>
    </li>
  );
}
