import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Edit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { useFormState } from '../controls/use-form-state.ts';
import { DefinitionContext, useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import {
  actionEdits,
  actionPath,
  additionEdits,
  kindOf,
  newAction,
  readAction,
  type ActionKind,
  type ActionsDraft,
} from './action-draft.ts';
import { ActionForm, KIND_KEYS } from './action-form.tsx';
import { useActionSaving } from './use-action-saving.tsx';
import { useWorkingDefinition } from './use-working-definition.ts';

/** Edits the action at `workflows.TABLE.NAME`, or adds one at `workflows.TABLE`. */
export function ActionEditor({ path, kind = 'button' }: EditorProps & { kind?: ActionKind }): ReactNode {
  const { app } = useDefinition();
  const messages = b.workflows.action;
  const entity = app.entities.get(String(path[1]))!;
  const stored = entity.actions.get(String(path[2]));
  const actions = [...entity.actions.values()];
  const [draft, change] = useFormState<ActionsDraft & { position: number }>(() => ({
    actions: [stored ? readAction(app, entity, stored.name) : newAction('', KIND_KEYS[kind])],
    newFields: {},
    newRoles: {},
    position: actions.indexOf(stored!),
  }));
  const action = draft.actions[0]!;
  const working = useWorkingDefinition(additionEdits(app, entity, draft));

  function edits(): Edit[] {
    const { keys } = action;
    if (!stored && kindOf(keys) !== 'button' && !keys.to && !keys.do) refuse(messages.doesNothing);
    const moves: Edit[] = stored
      ? [{ kind: 'move', path: actionPath(entity, stored.name), to: draft.position }]
      : [];
    return [...moves, ...actionEdits(app, entity, draft)];
  }

  const { saving, offers } = useActionSaving(entity, draft, edits);
  const places = [
    messages.first,
    ...actions.filter((other) => other !== stored).map(({ label }) => messages.behind({ action: label })),
  ];
  return (
    <EditPanel
      size="wide"
      title={
        stored
          ? messages.title({ action: stored.label, plural: entity.plural })
          : messages.newTitle({ plural: entity.plural })
      }
      {...saving}
      removes={stored && actionPath(entity, stored.name)}
    >
      <DefinitionContext value={working}>
        <ActionForm
          table={entity.name}
          action={action}
          onChange={(changed) => change({ actions: [{ ...action, ...changed }] })}
          additions={draft}
          onAdd={change}
        >
          {stored && actions.length > 1 && (
            <Select
              label={messages.position}
              description={messages.positionHint}
              allowDeselect={false}
              data={places.map((label, at) => ({ value: String(at), label }))}
              value={String(draft.position)}
              onChange={(at) => change({ position: Number(at) })}
            />
          )}
        </ActionForm>
      </DefinitionContext>
      {offers}
    </EditPanel>
  );
}
