import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { UPPER_SNAKE } from '../../../core/definition/names.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newNameIn } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { NamesKey, optionsOf, SelectKey, TextKey } from '../controls/key-inputs.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { InputsEditor } from '../workflows/inputs-editor.tsx';
import { mapIn, unlessEmpty } from '../workflows/keys.ts';
import { readInputs } from '../workflows/scopes.ts';
import { OutlineEditor } from './outline-editor.tsx';

const messages = b.workflows.calls;

interface FormProps {
  /** The call's code name. */
  name: string;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

const addressVariableOf = (name: string): string => `${name.toUpperCase()}_URL`;

/** The name of the environment variable that holds an address or a secret. */
function VariableInput({
  name,
  keys,
  onChange,
  ...rest
}: FormProps & { label: string; description: string; placeholder?: string }): ReactNode {
  const variable = textIn(mapIn(keys[name]).env);
  const fault = variable === '' || UPPER_SNAKE.test(variable) ? null : messages.badVariable;
  useSaveBlocker(fault);
  return (
    <TextInput
      {...rest}
      data-key={`${name} env`}
      error={fault}
      spellCheck={false}
      value={variable}
      onChange={({ target }) =>
        onChange({ [name]: target.value.trim() ? { env: target.value.trim().toUpperCase() } : undefined })
      }
    />
  );
}

function WebhookForm({ name, keys, onChange }: FormProps): ReactNode {
  const { app } = useDefinition();
  const entity = app.entities.get(textIn(keys.entity)) ?? null;
  const control = { keys, onChange };
  return (
    <>
      <SelectKey
        {...control}
        name="entity"
        label={messages.table}
        placeholder={messages.anyTable}
        options={optionsOf(app.entities.values())}
      />
      <OutlineEditor
        name="body"
        label={messages.body}
        value={mapIn(keys.body)}
        onChange={(body) => onChange({ body: unlessEmpty(body) })}
        scope={{ entity, names: entity ? ['me', 'old'] : ['me'], calendars: true }}
      />
      <VariableInput
        {...control}
        name="post"
        label={messages.post}
        description={messages.postHint}
        placeholder={addressVariableOf(name)}
      />
      <VariableInput {...control} name="secret" label={messages.secret} description={messages.secretHint} />
    </>
  );
}

function QueryForm({ keys, onChange }: FormProps): ReactNode {
  const draft = useDefinition();
  const { inputs } = readInputs(draft, keys.input);
  return (
    <>
      <NamesKey
        keys={keys}
        onChange={onChange}
        name="roles"
        label={messages.roles}
        placeholder={messages.everyone}
        description={messages.rolesHint}
        options={optionsOf(draft.app.roles.values())}
      />
      <InputsEditor
        label={messages.inputs}
        entity={null}
        value={mapIn(keys.input)}
        onChange={(input) => onChange({ input: unlessEmpty(input) })}
      />
      <OutlineEditor
        name="returns"
        label={messages.returns}
        value={mapIn(keys.returns)}
        onChange={(returns) => onChange({ returns })}
        scope={{ entity: null, names: ['me'], input: inputs, calendars: true }}
      />
    </>
  );
}

const USUAL_ORDER = Object.fromEntries(
  'label help entity post secret body input roles returns'.split(' ').map((key) => [key, undefined]),
);

/** Edits the webhook or named query at `calls.NAME`, or adds one at `calls`. */
export function CallEditor({
  path,
  addsWebhook = false,
}: EditorProps & { addsWebhook?: boolean }): ReactNode {
  const { app } = useDefinition();
  const stored =
    path.length > 1 ? (app.webhooks.get(String(path[1])) ?? app.queries.get(String(path[1]))) : undefined;
  const isWebhook = stored ? app.webhooks.has(stored.name) : addsWebhook;
  const [{ keys, label, typedName }, change] = useFormState({
    keys: stored ? keysAt(app, path) : (USUAL_ORDER as YamlMap),
    label: stored?.label ?? '',
    typedName: stored?.name,
  });
  const name = typedName ?? newNameIn(app, 'calls', label);

  function edits(): Edit[] {
    if (label.trim() === '') refuse(messages.needsLabel);
    if (!stored && !isWebhook && !unlessEmpty(mapIn(keys.returns))) refuse(messages.needsAnswer);
    const value = {
      ...keys,
      label: stored?.name === name && stored.label === label ? keys.label : labelToWrite(label, name),
      ...(isWebhook && !keys.post && { post: { env: addressVariableOf(name) } }),
    };
    const written = ['calls', stored?.name ?? name];
    const edited: Edit[] = [{ kind: 'set', path: written, value }];
    // The actions of another table can no longer send it.
    if (stored && keys.entity !== keysAt(app, written).entity)
      edited.push({ kind: 'remove_broken_uses', path: written });
    return stored && stored.name !== name
      ? [...edited, { kind: 'rename_call', from: stored.name, to: name }]
      : edited;
  }

  const control = { keys, onChange: (changed: YamlMap): void => change({ keys: { ...keys, ...changed } }) };
  const Form = isWebhook ? WebhookForm : QueryForm;
  return (
    <EditPanel
      size="wide"
      title={stored?.label ?? (isWebhook ? messages.newWebhook : messages.newQuery)}
      hint={isWebhook ? messages.webhookHint : messages.queryHint({ address: `/api/calls/${name}` })}
      edits={edits}
      removes={stored && path}
    >
      <TextInput
        data-key="label"
        data-autofocus
        label={messages.name}
        value={label}
        onChange={({ target }) => change({ label: target.value })}
      />
      <Form {...control} name={name} />
      <Fold>
        <TextKey {...control} name="help" label={b.workflows.action.help} />
        <CodeName
          value={name}
          onChange={(typed) => change({ typedName: typed })}
          isTaken={(typed) => typed !== stored?.name && (app.webhooks.has(typed) || app.queries.has(typed))}
        />
      </Fold>
    </EditPanel>
  );
}
