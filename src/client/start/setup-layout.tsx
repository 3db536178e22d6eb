import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import logo from '../favicon.svg';
import auth from '../shell/auth-layout.module.css';
import classes from './start.module.css';

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={logo} alt="" width={size} height={size} />;
}

/** The layout of the pages that are shown before there is an app. */
export function SetupLayout({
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
    <main className={`${auth.page} ${classes.setup}`}>
      <Logo size={44} />
      <h1>{title}</h1>
      {hint && <p>{hint}</p>}
      <div className={classes.stack}>{children}</div>
    </main>
  );
}
