import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState, type ReactNode } from 'react';
import { whenWarned } from '../api/http.ts';
import { t } from '../messages/catalogue.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';

/** Above other dialogs, below the one that asks for a new sign-in. */
const LAYER = 450;

interface Question {
  warnings: string[];
  answer: (goAhead: boolean) => void;
}

/** Puts the app's warnings to the person, for whichever write met them. */
export function WarningsDialog(): ReactNode {
  const [[question], setQuestions] = useState<Question[]>([]);
  useEffect(
    () =>
      whenWarned(
        (warnings) => new Promise((answer) => setQuestions((held) => [...held, { warnings, answer }])),
      ),
    [],
  );

  function settle(goAhead: boolean): void {
    question?.answer(goAhead);
    setQuestions((held) => held.filter((other) => other !== question));
  }

  // Back leaves the page that the question was about.
  useWindowEvent('popstate', () => settle(false));

  if (!question) return null;
  return (
    <FormDialog
      title={t.warnings.title}
      submitLabel={t.warnings.goAhead}
      zIndex={LAYER}
      onSubmit={() => settle(true)}
      onClose={() => settle(false)}
    >
      {[...new Set(question.warnings)].map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </FormDialog>
  );
}
