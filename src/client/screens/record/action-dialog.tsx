import type { ReactNode } from 'react';
import type { ActionView } from '../../../core/protocol/app-view.ts';
import { InputControl } from '../../fields/input-control.tsx';
import { useActionForm } from '../../fields/use-short-form.ts';
import { t } from '../../messages/catalogue.ts';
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
      title={t.record.listOf({ action: action.label, list: commands.title })}
      hint={action.help}
      submitLabel={action.label}
      busy={commands.running !== null}
      messages={form.messages}
      keepsText
      onCancel={() => forgetInput(app, owner)}
      onClose={commands.stopAsking}
      onSubmit={() => form.submit((input) => commands.answer(action, input))}
    >
      {form.asked.map((field) => (
        <InputControl key={field.name} {...form.control(field)} />
      ))}
    </FormDialog>
  );
}
