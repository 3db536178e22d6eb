import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import type { App } from '../../../core/definition/model.ts';
import { itemsAt, keysAt, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { newNameIn } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { MessageEditor } from '../conditions/message-editor.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { TextKey } from '../controls/key-inputs.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { scopesOf } from './rule-kinds.ts';

const WORDS_IN_CODE = 4;

/** What the message may name in each rule and action that uses it. */
export function usesOfError(app: App, name: string): ExpressionScope[] {
  return [...app.entities.values()].flatMap((entity) => [
    ...itemsAt(app, ['rules', entity.name])
      .filter(({ error }) => error === name)
      .map((keys) => scopesOf(entity, keys).refusal),
    ...[...entity.actions.values()]
      .filter((action) => keysAt(app, ['workflows', entity.name, action.name]).error === name)
      .map(({ input }): ExpressionScope => ({ entity, names: ['me', 'old'], input, calendars: true })),
  ]);
}

/** Edits the shared message at `errors.NAME`, or with the path `errors` adds one. */
export function ErrorEditor({ path }: EditorProps): ReactNode {
  const { app } = useDefinition();
  const known = path[1] === undefined ? undefined : String(path[1]);
  const [keys, change] = useFormState(known ? keysAt(app, path) : {});
  const [{ table, code }, choose] = useFormState({ table: '', code: known });
  const [use] = known ? usesOfError(app, known) : [];
  const scope: ExpressionScope = use ?? {
    entity: app.entities.get(table) ?? null,
    names: ['me'],
    calendars: true,
  };
  const message = typeof keys.message === 'string' ? keys.message : '';
  const firstWords = message
    .replace(/\{[^}]*\}/g, '')
    .trim()
    .split(/\s+/, WORDS_IN_CODE)
    .join(' ');
  const name = code ?? newNameIn(app, 'errors', textIn(keys.label) || firstWords);
  const words = b.rules.errors;

  function edits(): Edit[] {
    if (message.trim() === '') refuse(words.needsMessage);
    const set: Edit = { kind: 'set', path: ['errors', known ?? name], value: keys };
    return known && known !== name ? [set, { kind: 'rename_error', from: known, to: name }] : [set];
  }

  const control = { keys, onChange: change };
  return (
    <EditPanel
      title={known ? words.title : words.add}
      hint={words.hint}
      edits={edits}
      removes={known ? path : undefined}
    >
      {!use && (
        <Select
          label={words.table}
          description={words.tableHint}
          data={[...app.entities.values()].map((entity) => ({ value: entity.name, label: entity.plural }))}
          value={table || null}
          onChange={(chosen) => choose({ table: chosen ?? '' })}
        />
      )}
      <MessageEditor
        data-autofocus
        name="message"
        label={words.message}
        scope={scope}
        isUnchecked={!use}
        value={message}
        onChange={(text) => change({ message: text })}
      />
      <Fold>
        <TextKey {...control} name="label" label={b.rules.label} />
        <TextKey {...control} name="help" label={b.rules.help} multiline />
        <CodeName
          isUpper
          value={name}
          isTaken={(other) => other !== known && other in keysAt(app, ['errors'])}
          onChange={(typed) => choose({ code: typed })}
        />
      </Fold>
    </EditPanel>
  );
}
