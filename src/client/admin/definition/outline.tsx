import { Select } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { USER } from '../../../core/definition/names.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { t } from '../../messages/catalogue.ts';
import { PageBody } from '../../ui/page.tsx';
import { toast } from '../../ui/toasts.tsx';
import { EditDialog } from './edit-dialog.tsx';
import { optionsOf, type EditForm } from './form-model.ts';
import { Actions, Audiences, Fields, Grants, Roles, Rules, Screens } from './outline-parts.tsx';
import { viewHref } from '../../builder/page/view.ts';

interface OutlineProps {
  draft: Draft;
  entity: string | null;
  onEdit: (text: string) => void;
}

/** What the draft says of one entity, with a form for each of the common changes. */
export function Outline({ draft, entity: chosen, onEdit }: OutlineProps): ReactNode {
  const { app } = draft;
  const [, navigate] = useLocation();
  const [form, open] = useState<EditForm | null>(null);
  const entities = [...app.entities.values()];
  const shown = app.screens.flatMap((screen) => (screen.type === 'dashboard' ? [] : screen.entity));
  const entity =
    app.entities.get(chosen ?? '') ?? [...shown, ...entities].find(({ name }) => name !== USER) ?? app.user;
  const parts = { app, entity, open };

  // An undo puts a whole text back, so it is on offer only until the next change or view.
  const withdrawUndo = useRef<() => void>(undefined);
  useEffect(() => () => withdrawUndo.current?.(), []);

  function edited(text: string): void {
    onEdit(text);
    withdrawUndo.current?.();
    withdrawUndo.current = toast(t.definition.inDraft, {
      label: t.definition.undo,
      run: () => onEdit(app.source),
    });
  }

  return (
    <PageBody>
      <Select
        label={t.definition.outline.entity}
        data={optionsOf(entities)}
        value={entity.name}
        allowDeselect={false}
        maw="20rem"
        onChange={(name) => navigate(viewHref('forms', name!))}
      />
      <Fields {...parts} />
      <Actions {...parts} />
      <Rules {...parts} />
      <Grants {...parts} />
      <Audiences {...parts} />
      <Screens {...parts} />
      <Roles {...parts} />
      {form && <EditDialog form={form} draft={draft} onEdit={edited} onClose={() => open(null)} />}
    </PageBody>
  );
}
