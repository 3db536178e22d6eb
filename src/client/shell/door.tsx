import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useApp } from '../model/app.ts';
import { AppMark } from '../ui/tag.tsx';
import classes from './door.module.css';

interface DoorProps {
  title: string;
  hint: string | null;
  footnote?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that come before the app. */
export function Door({ title, hint, footnote, children }: DoorProps): ReactNode {
  useDocumentTitle(title);
  return (
    <main className={classes.door}>
      <AppMark name={useApp().name} size={44} />
      <h1>{title}</h1>
      {hint && <p>{hint}</p>}
      <div className={classes.card}>{children}</div>
      {footnote && <small>{footnote}</small>}
    </main>
  );
}
