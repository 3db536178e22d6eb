import { Checkbox, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { NewView, SavedView } from '../../../core/protocol/saved-views.ts';
import { SavedEarlier } from '../../api/http.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { useDialogDraft } from '../../api/use-dialog-draft.ts';
import { viewsApi } from '../../api/views.ts';
import { t } from '../../messages/catalogue.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';

interface ViewDialogProps {
  view: NewView | SavedView;
  onSaved: (view: SavedView) => void;
  onClose: () => void;
}

export function ViewDialog({ view, onSaved, onClose }: ViewDialogProps): ReactNode {
  const [name, setName] = useState(view.name);
  const [shared, setShared] = useState(view.shared);
  const [tried, setTried] = useState(false);
  const draft = useDialogDraft();
  // The view being edited, or the one that an unanswered attempt turns out to have created.
  const existing = useRef('id' in view ? view : null);

  async function send(): Promise<SavedView> {
    const typed = { name: name.trim(), shared };
    if (!existing.current) {
      try {
        return await viewsApi.create({ ...view, ...typed }, { name: draft });
      } catch (error) {
        if (!(error instanceof SavedEarlier)) throw error;
        existing.current = error.reply as SavedView;
      }
    }
    const before = existing.current;
    return viewsApi.change(before, {
      ...(typed.name !== before.name && { name: typed.name }),
      ...(shared !== before.shared && { shared }),
    });
  }

  const save = useMutation({
    mutationFn: send,
    onSuccess(saved) {
      onSaved(saved);
      onClose();
    },
  });
  const refused = sortRefusal(save.error, ['name']);
  return (
    <FormDialog
      title={'id' in view ? t.views.renameTitle : t.views.saveTitle}
      hint={t.views.saveHint}
      submitLabel={t.common.save}
      busy={save.isPending}
      messages={refused.others}
      onClose={onClose}
      onSubmit={() => (name.trim() ? save.mutate() : setTried(true))}
    >
      <TextInput
        data-autofocus
        required
        label={t.views.name}
        value={name}
        error={tried && !name.trim() ? t.views.nameNeeded : refused.at('name')}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Checkbox
        label={t.views.share}
        description={t.views.shareHint}
        checked={shared}
        onChange={(event) => setShared(event.currentTarget.checked)}
      />
    </FormDialog>
  );
}
