import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import logo from '../favicon.svg';
import door from '../shell/door.module.css';
import classes from './start.module.css';

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={logo} alt="" width={size} height={size} />;
}

/** The frame of the pages that come before there is an app. */
export function Porch({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children?: ReactNode;
}): ReactNode {
  useDocumentTitle(title);
  return (
    <main className={`${door.door} ${classes.porch}`}>
      <Logo size={44} />
      <h1>{title}</h1>
      {hint && <p>{hint}</p>}
      <div className={classes.stack}>{children}</div>
    </main>
  );
}
