import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Field } from '../../../core/definition/model.ts';
import { keysAt, valueAt } from '../../../core/editing/document.ts';
import { isMemberNameTaken } from '../../../core/editing/new-name.ts';
import builder from '../builder.module.css';
import { ShowWhenEditor } from '../conditions/show-when-editor.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { CarryOver } from './carry-over.tsx';
import { ConversionPreview } from './conversion-preview.tsx';
import { changeFieldEdits, keysToEdit, storedFieldOf } from './field-edits.ts';
import { FieldOptions } from './field-options.tsx';

export interface FieldEditorProps extends EditorProps {
  /** What was asked for in the column's menu. All but `convert` lead straight to their plan. */
  command?: 'convert' | 'require' | 'release' | 'remove';
}

function FieldForm({ path, command, field }: FieldEditorProps & { field: Field }): ReactNode {
  const draft = useDefinition();
  const words = b.fields;
  const { entity } = field;
  const [keys, changeKeys] = useFormState(() => {
    const written = keysToEdit(draft.app, field);
    const onDelete = written.on_delete === 'clear' ? undefined : written.on_delete;
    if (command === 'require') return { ...written, required: true, on_delete: onDelete };
    return command === 'release' ? { ...written, required: undefined } : written;
  });
  const [form, change] = useFormState({
    label: field.label,
    name: field.name,
    renamedValues: new Map<string, string>(),
  });
  const stored = storedFieldOf(draft, field);
  const options = { entity, field, stored, label: form.label, keys, onChange: changeKeys };
  return (
    <EditPanel
      title={words.title({ label: field.label })}
      edits={() => changeFieldEdits(draft, field, { ...form, keys })}
      removes={path}
      startsWith={command === 'remove' ? command : command && command !== 'convert' ? 'save' : undefined}
    >
      <TextInput
        data-key="label"
        data-autofocus={command !== 'convert' || undefined}
        autoComplete="off"
        label={words.label}
        value={form.label}
        onChange={({ target }) => change({ label: target.value })}
      />
      <FieldOptions {...options} picksType={command === 'convert' && 'focus'}>
        {stored && <ConversionPreview field={field} keys={keys} />}
      </FieldOptions>
      {(!entity.ownedBy || keys.show_when !== undefined) && (
        <ShowWhenEditor of="field" entity={entity} keys={keys} onChange={changeKeys} />
      )}
      <Fold>
        <CodeName
          value={form.name}
          onChange={(name) => change({ name })}
          isTaken={(name) => name !== field.name && isMemberNameTaken(entity, name)}
        />
        {keys.values &&
          keysAt(draft.app, path).values &&
          field.values?.map(({ value, label }) => (
            <TextInput
              key={value}
              className={builder.code}
              label={words.codeName.ofValue({ label })}
              value={form.renamedValues.get(value) ?? value}
              onChange={({ target }) =>
                change({ renamedValues: new Map(form.renamedValues).set(value, target.value) })
              }
            />
          ))}
        <CarryOver {...options} />
      </Fold>
    </EditPanel>
  );
}

export function FieldEditor(props: FieldEditorProps): ReactNode {
  const { app } = useDefinition();
  const [, entity, , name] = props.path as string[];
  const field = app.entities.get(entity!)?.fields.get(name!);
  if (field && valueAt(app, props.path) !== undefined) return <FieldForm {...props} field={field} />;
  return (
    <PanelFrame title={b.fields.title({ label: field?.label ?? name! })}>
      <p>{field ? b.fields.builtIn : b.fields.gone}</p>
    </PanelFrame>
  );
}
