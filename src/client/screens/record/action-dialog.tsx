import type { ReactNode } from 'react';
import type { ActionView } from '../../../core/protocol/app-view.ts';
import { Control } from '../../fields/registry.tsx';
import { useActionForm } from '../../fields/use-short-form.ts';
import { forgetInput } from '../../model/action-input.ts';
import { useApp } from '../../model/app.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import type { RecordCommands } from './use-record-commands.ts';

export function ActionDialog({
  action,
  commands,
}: {
  action: ActionView;
  commands: RecordCommands;
}): ReactNode {
  const app = useApp();
  const owner = { ...commands.subject, action: action.name };
  const form = useActionForm(action.input, commands.actionError, owner);
  return (
    <FormDialog
      title={action.label}
      hint={action.help}
      submitLabel={action.label}
      busy={commands.running !== null}
      messages={form.messages}
      keepsText
      onCancel={() => forgetInput(app, owner)}
      onClose={commands.stopAsking}
      onSubmit={() => {
        const input = form.collect();
        if (input) commands.answer(action, input);
      }}
    >
      {action.input.map((field) => (
        <Control key={field.name} {...form.control(field)} />
      ))}
    </FormDialog>
  );
}
