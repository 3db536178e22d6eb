import { structuredPatch } from 'diff';
import { Fragment, useMemo, type ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import classes from '../builder.module.css';

const TAGS: Record<string, 'ins' | 'del' | undefined> = { '+': 'ins', '-': 'del' };

export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const { hunks } = useMemo(
    () => structuredPatch('', '', before, after, '', '', { context: 2 }),
    [before, after],
  );
  return (
    <pre className={classes.text}>
      {hunks.map(({ newStart, lines }) => (
        <Fragment key={newStart}>
          <b>{t.definition.line({ number: newStart })}</b>
          {lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => {
              const Line = TAGS[line.charAt(0)] ?? 'span';
              return <Line key={index}>{`${line.charAt(0)} ${line.slice(1).trimEnd()}`}</Line>;
            })}
        </Fragment>
      ))}
    </pre>
  );
}
