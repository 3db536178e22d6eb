import { Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { isReservedFieldName, sentenceCase } from '../../../core/definition/names.ts';
import { textIn } from '../../../core/editing/document.ts';
import { labelToWrite, newName } from '../../../core/editing/new-name.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { simplified } from '../../fields/options.ts';
import { Card } from '../controls/card.tsx';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useDefinition } from '../definition.ts';
import { inUsualOrder } from '../fields/field-keys.ts';
import { FieldOptions } from '../fields/field-options.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { inputKeys } from './keys.ts';
import { readInputs } from './scopes.ts';

/** An input that is offered ready made. */
export interface InputOffer {
  label: string;
  keys: YamlMap;
  /** The field that it is for, whose name it takes. */
  field?: string;
}

export const labelOfInput = (name: string, keys: YamlMap): string => textIn(keys.label) || sentenceCase(name);

interface InputFormProps {
  entity: Entity | null;
  name: string;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

function InputForm({ entity, name, keys, onChange }: InputFormProps): ReactNode {
  const [typed, setTyped] = useState(labelOfInput(name, keys));
  return (
    <>
      <TextInput
        data-key="label"
        label={b.workflows.inputs.question}
        placeholder={sentenceCase(name)}
        value={typed}
        onChange={({ target }) => (
          setTyped(target.value),
          onChange({ label: labelToWrite(target.value, name) })
        )}
      />
      <FieldOptions
        isInput
        entity={entity}
        label={labelOfInput(name, keys)}
        keys={keys}
        onChange={onChange}
      />
    </>
  );
}

interface InputsEditorProps {
  label: string;
  entity: Entity | null;
  /** What stands under `input`. */
  value: YamlMap;
  /** `name` is the input that was changed, added or removed, and `offer` what a new one was made from. */
  onChange: (inputs: YamlMap, name?: string, offer?: InputOffer) => void;
  offers?: InputOffer[];
  /** What is said beside an input's label. */
  summaryOf?: (name: string) => ReactNode;
  /** Further controls for an input. */
  more?: (name: string) => ReactNode;
}

/** The inputs of an action or a named query. */
export function InputsEditor({
  label,
  entity,
  value,
  onChange,
  offers = [],
  summaryOf,
  more,
}: InputsEditorProps): ReactNode {
  const messages = b.workflows.inputs;
  const entries = givenEntries(value);
  // One that was typed has no type of its own yet, so it opens.
  const [lastTyped, setLastTyped] = useState<string>();
  const [search, setSearch] = useState('');
  const [faulty] = readInputs(useDefinition(), value).faulty;
  useSaveBlocker(faulty ? messages.faulty({ label: labelOfInput(faulty, inputKeys(value[faulty])) }) : null);

  const asked = entries.map(([name, keys]) => simplified(labelOfInput(name, inputKeys(keys))));
  const typed = search.trim();
  const isNew = typed !== '' && offers.every((offer) => simplified(offer.label) !== simplified(typed));
  const choices = [...(isNew ? [{ label: typed, keys: { type: 'text' } }] : []), ...offers].filter(
    (offer) => !asked.includes(simplified(offer.label)),
  );

  function add(offer: InputOffer): void {
    const name = newName(
      offer.field ?? offer.label,
      'answer',
      (one) => Object.hasOwn(value, one) || isReservedFieldName(one),
    );
    setLastTyped(offers.includes(offer) ? undefined : name);
    onChange(
      { ...value, [name]: inUsualOrder({ ...offer.keys, label: labelToWrite(offer.label, name) }) },
      name,
      offer,
    );
  }

  return (
    <Group name="input" label={label}>
      {entries.map(([name, written], at) => {
        const keys = inputKeys(written);
        const title = labelOfInput(name, keys);
        const buttons = (
          <>
            {entries.length > 1 && (
              <MoveButtons
                label={title}
                items={entries}
                index={at}
                onChange={(moved) => onChange(Object.fromEntries(moved))}
              />
            )}
            <RemoveButton
              label={title}
              onRemove={() => onChange(Object.fromEntries(entries.toSpliced(at, 1)), name)}
            />
          </>
        );
        return (
          <Card
            key={name}
            label={title}
            buttons={buttons}
            summary={summaryOf?.(name)}
            startsOpen={name === lastTyped}
            isEager
          >
            <InputForm
              entity={entity}
              name={name}
              keys={keys}
              onChange={(changed) => onChange({ ...value, [name]: { ...keys, ...changed } }, name)}
            />
            {more?.(name)}
          </Card>
        );
      })}
      <Select
        searchable
        selectFirstOptionOnChange
        aria-label={messages.add}
        placeholder={offers.length > 0 ? messages.pickOrType : messages.type}
        data={choices.map((offer, at) => ({
          value: String(at),
          label: 'field' in offer ? offer.label : messages.new({ label: offer.label }),
        }))}
        searchValue={search}
        onSearchChange={setSearch}
        value={null}
        onChange={(at) => at !== null && add(choices[Number(at)]!)}
      />
    </Group>
  );
}
