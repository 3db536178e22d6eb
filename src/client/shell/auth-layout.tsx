import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useApp } from '../model/app.ts';
import { AppMark } from '../ui/tag.tsx';
import classes from './auth-layout.module.css';

interface AuthLayoutProps {
  title: string;
  hint: string | null;
  footnote?: ReactNode;
  children: ReactNode;
}

/** The layout of the sign-in and password pages. */
export function AuthLayout({ title, hint, footnote, children }: AuthLayoutProps): ReactNode {
  useDocumentTitle(title);
  return (
    <main className={classes.page}>
      <AppMark name={useApp().name} size={44} />
      <h1>{title}</h1>
      {hint && <p>{hint}</p>}
      <div className={classes.card}>{children}</div>
      {footnote && <small>{footnote}</small>}
    </main>
  );
}
