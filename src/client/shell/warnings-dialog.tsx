import type { ReactNode } from 'react';
import { warningsQuestion } from '../api/http.ts';
import { t } from '../messages/catalogue.ts';
import { Notice } from '../ui/notice.tsx';
import { QuestionDialog } from './question-dialog.tsx';

/** Puts the app's warnings to the person, for whichever write met them. */
export function WarningsDialog(): ReactNode {
  const pending = warningsQuestion.usePending();
  if (!pending) return null;
  return (
    <QuestionDialog
      key={pending.key}
      title={t.warnings.title}
      submitLabel={t.warnings.goAhead}
      onSubmit={() => pending.answer(true)}
      onClose={() => pending.answer(false)}
    >
      {[...new Set(pending.about)].map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </QuestionDialog>
  );
}
