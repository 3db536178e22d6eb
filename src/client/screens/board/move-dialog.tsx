import { Radio, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { InputControl } from '../../fields/input-control.tsx';
import { useActionForm } from '../../fields/use-short-form.ts';
import { t } from '../../messages/catalogue.ts';
import { forgetInput } from '../../model/action-input.ts';
import { named, useApp } from '../../model/app.ts';
import { nameOf } from '../../model/descriptions.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import type { BoardMoves, MoveQuestion } from './use-moves.ts';

interface MoveDialogProps {
  entity: EntityView;
  question: MoveQuestion;
  moves: BoardMoves;
}

export function MoveDialog({ entity, question, moves }: MoveDialogProps): ReactNode {
  const app = useApp();
  const { record, to, actions } = question;
  const [chosen, choose] = useState<string>();
  const action = named(actions, chosen) ?? actions[0]!;
  const owner = { entity: entity.name, action: action.name, record: record.id };
  const form = useActionForm(action.input, moves.refusal, owner);
  const several = actions.length > 1;
  return (
    <FormDialog
      title={t.board.moveNamed({ title: nameOf(app, entity, record), column: to.label })}
      hint={several ? null : action.help}
      submitLabel={action.label}
      busy={moves.answering}
      messages={form.messages}
      keepsText
      onCancel={() => forgetInput(app, owner)}
      onClose={moves.dismiss}
      onSubmit={() => form.submit((input) => moves.answer(question, action, input))}
    >
      {several && (
        <Radio.Group label={t.board.which} value={action.name} onChange={choose}>
          <Stack gap="xs" mt={4}>
            {actions.map(({ name, label, help }, index) => (
              <Radio
                key={name}
                value={name}
                label={label}
                description={help}
                data-autofocus={index === 0 || undefined}
              />
            ))}
          </Stack>
        </Radio.Group>
      )}
      {form.asked.map((field) => (
        <InputControl key={`${action.name}.${field.name}`} {...form.control(field)} />
      ))}
    </FormDialog>
  );
}
