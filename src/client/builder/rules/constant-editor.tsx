import { Checkbox, Select, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { constantField } from '../../../core/conditions/scope.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newNameIn } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { asText, type YamlValue } from '../../../core/editing/write-yaml.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { toJson } from '../../../core/expression/values.ts';
import { isNumeric } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { NO_ENTRY, type Entry } from '../../fields/field-ui.ts';
import { Control } from '../../fields/registry.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { TextKey } from '../controls/key-inputs.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';

const TYPES = ['decimal', 'text', 'date', 'boolean'] as const;
type ConstantType = (typeof TYPES)[number];

function valuesOf(constant: Expression): FieldValue[] {
  return constant.kind === 'literal'
    ? [toJson(constant.value, constant.type)]
    : constant.operands.flatMap(valuesOf);
}

function startOf(constant?: Expression): { type: ConstantType; multiple: boolean; entry: Entry } {
  if (!constant) return { type: 'decimal', multiple: false, entry: NO_ENTRY };
  const field = constantField(constant);
  const { multiple = false } = field;
  const items = valuesOf(constant).map((value): Entry => ({ value }));
  return {
    type: isNumeric(field) ? 'decimal' : (field.type as ConstantType),
    multiple,
    entry: multiple ? { value: null, items } : items[0]!,
  };
}

/** Edits the fixed value at `constants.NAME`, or with the path `constants` adds one. */
export function ConstantEditor({ path }: EditorProps): ReactNode {
  const { app } = useDefinition();
  const known = path[1] === undefined ? undefined : String(path[1]);
  const written = known ? keysAt(app, path) : {};
  const writtenLabel = known ? textIn(written.label) || sentenceCase(known) : '';
  const [keys, change] = useFormState(written);
  const [state, set] = useFormState(() => ({
    ...startOf(app.constants.get(known ?? '')),
    label: writtenLabel,
    code: known,
    isEdited: false,
  }));
  const { type, multiple, entry, label } = state;
  const name = state.code ?? newNameIn(app, 'constants', label);
  const words = b.rules.constants;

  function value(): YamlValue {
    const entries = multiple ? (entry.items ?? []) : [entry];
    const fault = entries.find((one) => one.fault)?.fault;
    if (fault) refuse(`${words.value} ${fault}`);
    const given = entries.filter((one) => one.value !== null || type === 'boolean');
    if (given.length === 0) refuse(words.needsValue);
    const values = given.map((one) =>
      type === 'boolean'
        ? one.value === true
        : type === 'decimal'
          ? String(one.value)
          : asText(String(one.value)),
    );
    return multiple ? values : values[0]!;
  }

  function edits(): Edit[] {
    if (label.trim() === '') refuse(words.needsName);
    const changed = {
      value: known && !state.isEdited ? written.value : value(),
      label: label === writtenLabel && name === known ? written.label : labelToWrite(label, name),
    };
    const edit: Edit = {
      kind: 'set',
      path: ['constants', known ?? name],
      value: { ...changed, ...keys, ...changed },
    };
    return known && known !== name ? [edit, { kind: 'rename_constant', from: known, to: name }] : [edit];
  }

  return (
    <EditPanel
      title={known ? words.title : words.add}
      hint={words.hint}
      edits={edits}
      removes={known ? path : undefined}
    >
      <TextInput
        data-autofocus
        data-key="label"
        label={words.name}
        placeholder={words.nameExample}
        value={label}
        onChange={({ target }) => set({ label: target.value })}
      />
      <Select<ConstantType>
        label={words.type}
        data={TYPES.map((one) => ({ value: one, label: words.types[one] }))}
        allowDeselect={false}
        value={type}
        onChange={(one) => one !== type && set({ type: one!, entry: NO_ENTRY, isEdited: true })}
      />
      <div data-key="value">
        <Control
          field={plainField(type, { label: words.value, multiple })}
          entry={entry}
          frame={{ label: words.value, error: entry.fault }}
          onChange={(changed) => set({ entry: changed, isEdited: true })}
        />
      </div>
      <Checkbox
        label={words.several}
        checked={multiple}
        onChange={() =>
          set({
            multiple: !multiple,
            entry: multiple ? (entry.items?.[0] ?? NO_ENTRY) : { value: null, items: [entry] },
            isEdited: true,
          })
        }
      />
      <TextKey name="help" label={b.rules.help} keys={keys} onChange={change} multiline />
      <Fold>
        <CodeName
          isUpper
          value={name}
          isTaken={(other) => other !== known && app.constants.has(other)}
          onChange={(code) => set({ code })}
        />
      </Fold>
    </EditPanel>
  );
}
