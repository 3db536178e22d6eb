/** The controls of each kind of step, but for a group of steps. */
import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { plainField, recordsOf } from '../../../core/conditions/vocabulary.ts';
import { isSettable } from '../../../core/definition/load-steps.ts';
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import { sentenceCase, USER } from '../../../core/definition/names.ts';
import { textIn } from '../../../core/editing/document.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { isSequence } from '../../../core/fields/field-types.ts';
import { MessageEditor } from '../conditions/message-editor.tsx';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { optionsOf, SelectKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { Assignments, needsValue } from './assignments.tsx';
import { expressionIn, mapIn, unlessEmpty } from './keys.ts';
import { entityOf, newItemName, typeOf } from './scopes.ts';

export interface StepFormProps {
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
  scope: ExpressionScope;
}

const messages = b.workflows.does;

const settableFields = (entity: Entity, isNew: boolean): Field[] =>
  declaredFields(entity).filter((field) => isSettable(field, isNew));

/** The table of the records under a key. */
function useTarget({ scope }: StepFormProps): (records: YamlMap[string]) => Entity | undefined {
  const draft = useDefinition();
  return (records) => entityOf(typeOf(draft, scope, records));
}

export function SetForm({ keys, onChange, scope }: StepFormProps): ReactNode {
  return (
    <Assignments
      required
      name="set"
      fields={settableFields(scope.entity!, false)}
      scope={scope}
      value={mapIn(keys.set)}
      onChange={(set) => onChange({ set })}
    />
  );
}

export function CreateForm({ keys, onChange, scope }: StepFormProps): ReactNode {
  const { app } = useDefinition();
  const entity = app.entities.get(textIn(keys.create));
  useSaveBlocker(entity ? null : messages.needsTable);

  function pick({ create }: YamlMap): void {
    const fields = settableFields(app.entities.get(textIn(create))!, true);
    const link = fields.find(({ target }) => target === scope.entity && target !== app.user);
    const asked = fields.filter((field) => field === link || (needsValue(field) && !isSequence(field)));
    onChange({
      create,
      values: unlessEmpty(
        Object.fromEntries(asked.map((field) => [field.name, field === link ? 'self' : ''])),
      ),
    });
  }

  return (
    <>
      <SelectKey
        required
        name="create"
        label={messages.table}
        options={optionsOf(app.entities.values())}
        keys={keys}
        onChange={pick}
      />
      {entity && (
        <>
          <Assignments
            name="values"
            fields={settableFields(entity, true)}
            scope={scope}
            value={mapIn(keys.values)}
            onChange={(values) => onChange({ values: unlessEmpty(values) })}
          />
          <Checkbox
            data-key="copy"
            label={messages.copies}
            checked={keys.copy !== undefined}
            onChange={({ target }) => onChange({ copy: target.checked ? 'self' : undefined })}
          />
          {keys.copy !== undefined && (
            <ValueEditor
              required
              name="copy"
              label={messages.copy}
              description={messages.copyHint}
              scope={scope}
              field={plainField('ref', { required: true })}
              value={expressionIn(keys.copy)}
              onChange={(copy) => onChange({ copy })}
            />
          )}
          <Checkbox
            data-key="as"
            label={messages.as}
            description={keys.as && messages.asHint({ name: sentenceCase(textIn(keys.as)) })}
            checked={keys.as !== undefined}
            onChange={({ target }) =>
              onChange({
                as: target.checked
                  ? newItemName(scope, messages.newRecord({ table: entity.label }))
                  : undefined,
              })
            }
          />
        </>
      )}
    </>
  );
}

export function UpdateForm(props: StepFormProps): ReactNode {
  const { keys, onChange, scope } = props;
  const targetOf = useTarget(props);
  const entity = targetOf(keys.update);

  function pick(update: string): void {
    const fields = targetOf(update)?.fields;
    const kept = givenEntries(mapIn(keys.values)).filter(
      ([name]) => !fields || (fields.has(name) && isSettable(fields.get(name)!, false)),
    );
    onChange({ update, values: Object.fromEntries(kept) });
  }

  return (
    <>
      <ValueEditor
        required
        name="update"
        label={messages.records}
        scope={scope}
        field={recordsOf()}
        value={expressionIn(keys.update)}
        onChange={pick}
      />
      {entity && (
        <Assignments
          required
          name="values"
          fields={settableFields(entity, false)}
          scope={{ ...scope, it: entity }}
          value={mapIn(keys.values)}
          onChange={(values) => onChange({ values })}
        />
      )}
    </>
  );
}

export function DeleteForm(props: StepFormProps): ReactNode {
  const { keys, onChange, scope } = props;
  useSaveBlocker(useTarget(props)(keys.delete)?.name === USER ? messages.keepsPeople : null);
  return (
    <ValueEditor
      required
      name="delete"
      label={messages.records}
      description={messages.deleteHint}
      scope={scope}
      field={recordsOf()}
      value={expressionIn(keys.delete)}
      onChange={(text) => onChange({ delete: text })}
    />
  );
}

export function RunForm(props: StepFormProps): ReactNode {
  const { keys, onChange, scope } = props;
  const records = expressionIn(keys.record) || 'self';
  const actions = useTarget(props)(records)?.actions;
  const action = actions?.get(textIn(keys.run));
  const inputs = [...(action?.input.values() ?? [])];
  const lacking = inputs.find((input) => needsValue(input) && !Object.hasOwn(mapIn(keys.input), input.name));
  useSaveBlocker(!action ? messages.needsAction : lacking ? b.conditions.needsValue(lacking) : null);

  function pick({ run }: YamlMap): void {
    const needed = [...actions!.get(textIn(run))!.input.values()].filter(needsValue);
    onChange({ run, input: unlessEmpty(Object.fromEntries(needed.map(({ name }) => [name, '']))) });
  }

  return (
    <>
      <ValueEditor
        name="record"
        label={messages.runOn}
        scope={scope}
        field={recordsOf()}
        value={records}
        onChange={(text) => onChange({ record: text === 'self' ? undefined : text || undefined })}
      />
      <SelectKey
        required
        name="run"
        label={messages.action}
        placeholder={actions?.size ? undefined : messages.noActions}
        options={optionsOf(actions?.values() ?? [])}
        keys={keys}
        onChange={pick}
      />
      {inputs.length > 0 && (
        <Assignments
          name="input"
          fields={inputs}
          scope={scope}
          value={mapIn(keys.input)}
          onChange={(input) => onChange({ input: unlessEmpty(input) })}
        />
      )}
    </>
  );
}

export function NotifyForm({ keys, onChange, scope }: StepFormProps): ReactNode {
  useSaveBlocker(textIn(keys.message) === '' ? messages.needsMessage : null);
  return (
    <>
      <ValueEditor
        required
        name="notify"
        label={messages.whom}
        scope={scope}
        field={recordsOf(USER)}
        value={expressionIn(keys.notify)}
        onChange={(notify) => onChange({ notify })}
      />
      <MessageEditor
        name="message"
        label={messages.message}
        scope={scope}
        value={typeof keys.message === 'string' ? keys.message : ''}
        onChange={(message) => onChange({ message })}
      />
      <ValueEditor
        name="record"
        label={messages.leadsTo}
        scope={scope}
        field={plainField('ref', { required: true })}
        value={expressionIn(keys.record) || 'self'}
        onChange={(text) => onChange({ record: text === 'self' ? undefined : text || undefined })}
      />
    </>
  );
}

export function CallForm({ keys, onChange, scope }: StepFormProps): ReactNode {
  const { app } = useDefinition();
  const webhooks = [...app.webhooks.values()].filter(({ entity }) => !entity || entity === scope.entity);
  useSaveBlocker(keys.call ? null : messages.needsWebhook);
  return (
    <SelectKey
      required
      name="call"
      label={messages.webhook}
      description={webhooks.length > 0 ? undefined : messages.noWebhooks}
      options={optionsOf(webhooks)}
      keys={keys}
      onChange={onChange}
    />
  );
}
