import { Checkbox, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { NewView, SavedView } from '../../../core/protocol/together.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { viewsApi } from '../../api/views.ts';
import { t } from '../../messages/catalogue.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';

interface ViewDialogProps {
  view: NewView & { id?: string };
  onSaved: (view: SavedView) => void;
  onClose: () => void;
}

export function ViewDialog({ view, onSaved, onClose }: ViewDialogProps): ReactNode {
  const [name, setName] = useState(view.name);
  const [shared, setShared] = useState(view.shared);
  const [tried, setTried] = useState(false);
  const save = useMutation({
    mutationFn: () => viewsApi.save({ ...view, name: name.trim(), shared }, view.id),
    onSuccess(saved) {
      onSaved(saved);
      onClose();
    },
  });
  const refused = sortRefusal(save.error, ['name']);
  return (
    <FormDialog
      title={view.id ? t.views.renameTitle : t.views.saveTitle}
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
