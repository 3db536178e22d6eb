import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { fitsField } from '../../../core/conditions/choices.ts';
import { isSettable } from '../../../core/definition/load-steps.ts';
import { declaredFields, type Entity, type Field, type Input } from '../../../core/definition/model.ts';
import { keysAt } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import { labelToWrite, newMemberName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isFile, valueKindOf } from '../../../core/fields/field-types.ts';
import { simplified } from '../../fields/options.ts';
import { optionsOf } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { inUsualOrder, takes } from '../fields/field-keys.ts';
import { b } from '../messages.ts';
import type { Additions } from './action-draft.ts';
import { fieldKeeping, kindKeysOf, stepsKeeping } from './answers.ts';
import { InputsEditor, isTable, labelOfInput, type InputOffer } from './inputs-editor.tsx';
import { inputKeys, mapIn, unlessEmpty } from './keys.ts';

/** No field is spelt like these. */
const [NEW_FIELD, NOWHERE] = ['+', '-'];

interface ActionInputsProps {
  entity: Entity;
  keys: YamlMap;
  inputs: Map<string, Input>;
  newFields: Additions['newFields'];
  onChange: (changed: YamlMap) => void;
  onNewFields: (fields: Additions['newFields']) => void;
}

/** Any input may take several values, but only some types of field can hold them. */
const isStorable = (keys: YamlMap): boolean => keys.multiple !== true || takes(keys, 'multiple');

const canHold = (field: Field, input: Input): boolean =>
  fitsField(input, field) &&
  valueKindOf(field) === valueKindOf(input) &&
  Boolean(field.multiple) === Boolean(input.multiple);

/** What an action asks for, and the fields in which the answers are kept. */
export function ActionInputs({
  entity,
  keys,
  inputs,
  newFields,
  onChange,
  onNewFields,
}: ActionInputsProps): ReactNode {
  const { app } = useDefinition();
  const messages = b.workflows.inputs;
  const fields = declaredFields(entity).filter((field) => isSettable(field, false));
  const written = mapIn(keys.input);

  function offerOf(field: Field): InputOffer {
    const { name, label, required, readonly } = field;
    const kind = { type: field.type, ...kindKeysOf(keysAt(app, fieldPath(entity.name, name))) };
    // Left as it starts, the answer does not empty a field that people fill in.
    return {
      label,
      field: name,
      keys: {
        ...kind,
        required: required || undefined,
        initial: readonly || isFile(field) ? undefined : name,
      },
    };
  }
  const usual = [
    { label: messages.reason, keys: { type: 'longtext', required: true } },
    { label: messages.note, keys: { type: 'longtext' } },
  ].filter((offer) => fields.every(({ label }) => simplified(label) !== simplified(offer.label)));

  const tables = [...entity.lists.values()].map(({ name, label }) => ({
    label: messages.table.offer({ list: label }),
    field: name,
    question: label,
    keys: { rows: name },
  }));

  /** A field that is made for an input follows its label and its type. */
  function keepInNewField(name: string, input: YamlMap, field?: string): string {
    const label = labelOfInput(name, input);
    const made = field ?? newMemberName(entity, label);
    onNewFields({
      ...newFields,
      [made]: inUsualOrder({ ...kindKeysOf(input), label: labelToWrite(label, made), readonly: true }),
    });
    return made;
  }

  function keeperAfter(name: string, input: YamlMap, offer?: InputOffer): string | null {
    if (isTable(input)) return null;
    if (offer) return offer.field ?? keepInNewField(name, input);
    const field = fieldKeeping(keys, name) ?? null;
    if (!field || !Object.hasOwn(newFields, field)) return field;
    return isStorable(input) ? keepInNewField(name, input, field) : null;
  }

  function change(input: YamlMap, name?: string, offer?: InputOffer): void {
    const keeper =
      name && Object.hasOwn(input, name) ? keeperAfter(name, inputKeys(input[name]), offer) : null;
    const isKeptAsBefore = !name || keeper === (fieldKeeping(keys, name) ?? null);
    onChange({ input: unlessEmpty(input), ...(!isKeptAsBefore && { do: stepsKeeping(keys, name, keeper) }) });
  }

  function summaryOf(name: string): ReactNode {
    const field = entity.fields.get(fieldKeeping(keys, name) ?? '');
    return field && <small>{messages.keptIn({ field: field.label })}</small>;
  }

  function keeper(name: string): ReactNode {
    const [input, own, current] = [inputs.get(name), inputKeys(written[name]), fieldKeeping(keys, name)];
    if (isTable(own)) return null;
    const isMade = (field?: string): boolean => field !== undefined && Object.hasOwn(newFields, field);
    const fitting = fields.filter((field) =>
      field.name === current ? !isMade(current) : input && canHold(field, input),
    );
    const keep = (chosen: string | null): void =>
      onChange({
        do: stepsKeeping(
          keys,
          name,
          chosen === NEW_FIELD ? keepInNewField(name, own) : chosen === NOWHERE ? null : chosen,
        ),
      });
    return (
      <Select
        label={messages.keep}
        allowDeselect={false}
        data={[
          ...(isStorable(own)
            ? [{ value: NEW_FIELD, label: messages.newField({ label: labelOfInput(name, own) }) }]
            : []),
          ...optionsOf(fitting),
          { value: NOWHERE, label: messages.nowhere },
        ]}
        value={isMade(current) ? NEW_FIELD : (current ?? NOWHERE)}
        onChange={keep}
      />
    );
  }

  return (
    <InputsEditor
      label={messages.label}
      entity={entity}
      value={written}
      onChange={change}
      offers={[...usual, ...fields.map(offerOf), ...tables]}
      more={keeper}
      summaryOf={summaryOf}
    />
  );
}
