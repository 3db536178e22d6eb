import { Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { recordsOf } from '../../../core/conditions/vocabulary.ts';
import { isMemberName } from '../../../core/definition/load-input.ts';
import { declaredFields, type Entity } from '../../../core/definition/model.ts';
import { isReservedFieldName, sentenceCase } from '../../../core/definition/names.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import { labelToWrite, newName } from '../../../core/editing/new-name.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { isFile, isSetByEngine } from '../../../core/fields/field-types.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import { simplified } from '../../fields/options.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { ShowWhenEditor } from '../conditions/show-when-editor.tsx';
import { Card } from '../controls/card.tsx';
import { Group } from '../controls/group.tsx';
import { FlagKey, TextKey } from '../controls/key-inputs.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useDefinition } from '../definition.ts';
import { inUsualOrder } from '../fields/field-keys.ts';
import { FieldOptions } from '../fields/field-options.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { kindKeysOf } from './answers.ts';
import { expressionIn, inputKeys, mapIn, unlessEmpty } from './keys.ts';
import { entityOf, readInputs, typeOf } from './scopes.ts';

/** An input that is offered ready made. */
export interface InputOffer {
  label: string;
  keys: YamlMap;
  /** The field that it is for, whose name it takes. */
  field?: string;
  /** Its own label, where the offer says more than that. */
  question?: string;
}

export const isTable = (keys: YamlMap): boolean => keys.rows !== undefined;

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
      {isTable(keys) ? (
        <TableOptions entity={entity} keys={keys} onChange={onChange} />
      ) : (
        <FieldOptions
          isInput
          entity={entity}
          label={labelOfInput(name, keys)}
          keys={keys}
          onChange={onChange}
        />
      )}
    </>
  );
}

function TableOptions({ entity, keys, onChange }: Omit<InputFormProps, 'name'>): ReactNode {
  const draft = useDefinition();
  const messages = b.workflows.inputs.table;
  const scope: ExpressionScope = { entity, names: ['me'], calendars: true };
  const target = entityOf(typeOf(draft, scope, keys.rows));
  const offers = (target ? declaredFields(target) : [])
    .filter(
      (field) => !isFile(field) && !isSetByEngine(field) && !field.multiple && field !== target!.ownedBy?.via,
    )
    .map((field) => ({
      label: messages.startingAs({ field: field.label }),
      field: `new_${field.name}`,
      question: field.label,
      keys: {
        type: field.type,
        // A formula need not state what it holds.
        ...{
          to: field.to,
          scale: field.scale === DEFAULT_SCALE ? undefined : field.scale,
          values: field.values?.map(({ value }) => value),
        },
        ...kindKeysOf(keysAt(draft.app, fieldPath(target!.name, field.name))),
        ...(field.measuredBy && { unit: undefined }),
        initial: field.name,
      },
    }));
  return (
    <>
      <ValueEditor
        required
        name="rows"
        label={messages.rows}
        scope={scope}
        field={recordsOf()}
        value={expressionIn(keys.rows)}
        onChange={(rows) => onChange({ rows })}
      />
      {target && (
        <InputsEditor
          name="columns"
          label={messages.columns}
          description={messages.columnsHint}
          entity={target}
          value={mapIn(keys.columns)}
          offers={offers}
          onChange={(columns) => onChange({ columns: unlessEmpty(columns) })}
        />
      )}
      <FlagKey name="required" label={messages.required} keys={keys} onChange={onChange} />
      <TextKey name="help" label={b.fields.help} keys={keys} onChange={onChange} />
    </>
  );
}

interface InputsEditorProps {
  /** The key of the format. */
  name?: 'input' | 'columns';
  label: string;
  description?: string;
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

/** The inputs of an action or a named query, or the columns of a table of inputs. */
export function InputsEditor({
  name: key = 'input',
  label,
  description,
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
  const {
    inputs,
    faulty: [faulty],
  } = readInputs(useDefinition(), value, entity);
  useSaveBlocker(faulty ? messages.faulty({ label: labelOfInput(faulty, inputKeys(value[faulty])) }) : null);

  const asked = entries.map(([name, keys]) => simplified(labelOfInput(name, inputKeys(keys))));
  const typed = search.trim();
  const isNew = typed !== '' && offers.every((offer) => simplified(offer.label) !== simplified(typed));
  const choices = [...(isNew ? [{ label: typed, keys: { type: 'text' } }] : []), ...offers].filter(
    (offer) => !asked.includes(simplified(offer.question ?? offer.label)),
  );

  function add(offer: InputOffer): void {
    const name = newName(
      offer.field ?? offer.label,
      'answer',
      (one) =>
        Object.hasOwn(value, one) ||
        (key === 'columns' ? isMemberName(entity!, one) : isReservedFieldName(one)),
    );
    setLastTyped(offers.includes(offer) && !isTable(offer.keys) ? undefined : name);
    onChange(
      {
        ...value,
        [name]: inUsualOrder({ ...offer.keys, label: labelToWrite(offer.question ?? offer.label, name) }),
      },
      name,
      offer,
    );
  }

  return (
    <Group name={key} label={label} description={description}>
      {entries.map(([name, written], at) => {
        const keys = inputKeys(written);
        const title = labelOfInput(name, keys);
        const change = (changed: YamlMap): void =>
          onChange({ ...value, [name]: { ...keys, ...changed } }, name);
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
            <InputForm entity={entity} name={name} keys={keys} onChange={change} />
            {entity && key === 'input' && !isTable(keys) && (
              <ShowWhenEditor of="input" entity={entity} inputs={inputs} keys={keys} onChange={change} />
            )}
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
