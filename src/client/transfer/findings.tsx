import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { Notice } from '../ui/notice.tsx';
import classes from './transfer.module.css';

/** What the server repaired, assumed or left out. */
export function Notices({ notices }: { notices: string[] }): ReactNode {
  if (notices.length === 0) return null;
  return (
    <Notice title={t.transfer.notices}>
      {[...new Set(notices)].map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
    </Notice>
  );
}

/** As many of a column's first values as fit on a line. */
export function Samples({ values }: { values: string[] }): ReactNode {
  return (
    <div className={classes.samples}>
      {values.length === 0 && t.transfer.noValues}
      {values.map((value, index) => (
        <bdi key={index} title={value}>
          {value}
        </bdi>
      ))}
    </div>
  );
}
