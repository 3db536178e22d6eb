import type { ReactNode } from 'react';
import type { FormView } from '../../core/protocol/screens.ts';
import { ScreenPage } from '../screens/screen-page.tsx';
import classes from './shell.module.css';
import { SkippedDialog } from './skipped-dialog.tsx';
import { WarningsDialog } from './warnings-dialog.tsx';

/** A form for someone who is not signed in, with nothing of the app around it. */
export function BarePage({ screen }: { screen: FormView }): ReactNode {
  return (
    <main className={classes.bare}>
      <ScreenPage screen={screen} />
      <WarningsDialog />
      <SkippedDialog />
    </main>
  );
}
