import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';

export function DiscardDialog({
  onDiscard,
  onClose,
}: {
  onDiscard: () => void;
  onClose: () => void;
}): ReactNode {
  return (
    <FormDialog
      danger
      title={t.form.discardTitle}
      hint={t.form.discardHint}
      submitLabel={t.form.discard}
      cancelLabel={t.form.keepEditing}
      onSubmit={onDiscard}
      onClose={onClose}
    />
  );
}
