import { Fragment, type ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import type { Preview } from '../../../core/protocol/definition.ts';
import { paths } from '../../model/paths.ts';
import { b } from '../messages.ts';
import classes from './count-box.module.css';
import type { PreviewState } from './use-preview.ts';

interface CountBoxProps {
  entity: Entity;
  preview: PreviewState;
  /** The sentence for a count. */
  say: (preview: Preview) => string;
  /** Whether any record that is counted is a cause for concern. */
  warns?: boolean;
  children?: ReactNode;
}

/** A count of real records, with the first of them as links. */
export function CountBox({
  entity,
  preview: { data, error, isStale },
  say,
  warns,
  children,
}: CountBoxProps): ReactNode {
  const words = b.conditions.count;
  return (
    <div
      className={classes.count}
      data-warning={(warns && Boolean(data?.count)) || undefined}
      hidden={!data && !error && !children}
    >
      <p role="status" aria-busy={isStale}>
        {error ? words.failed : data && <b>{say(data)}</b>}
        {data?.records.map(({ id, title }, index) => (
          <Fragment key={id}>
            {index > 0 ? ', ' : ` ${data.count! > data.records.length ? words.some : words.all} `}
            <a href={paths.record(entity.name, id)} target="_blank" rel="noreferrer">
              {title ?? entity.label}
            </a>
          </Fragment>
        ))}
      </p>
      {children}
    </div>
  );
}
