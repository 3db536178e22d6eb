import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { declaredFields, type Entity } from '../../../core/definition/model.ts';
import { isReservedEntityName } from '../../../core/definition/names.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { AudienceInputs } from '../access/audience-inputs.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { optionsOf, SelectKey, TextKey } from '../controls/key-inputs.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import classes from '../fields/fields.module.css';
import { b } from '../messages.ts';
import { viewHref } from '../page/view.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { DefineList } from './define-list.tsx';
import { changeTableEdits, writtenFields } from './table-edits.ts';

interface TableEditorProps extends EditorProps {
  /** Opens with the order of the fields on show. */
  reorders?: boolean;
}

function TableForm({ path, entity, reorders }: TableEditorProps & { entity: Entity }): ReactNode {
  const { app } = useDefinition();
  const words = b.tables;
  const isPeople = entity === app.user;
  const [keys, changeKeys] = useFormState(keysAt(app, path));
  const [form, change] = useFormState({
    name: entity.name,
    label: entity.label,
    plural: entity.plural,
    fields: writtenFields(app, entity),
  });
  const control = { keys, onChange: changeKeys };
  const fields = declaredFields(entity);
  // Whatever is written stays on offer, such as a built-in field.
  const offered = (key: string, fits: (field: (typeof fields)[number]) => boolean): typeof fields =>
    [...entity.fields.values()].filter(
      (field) => field.name === keys[key] || (fields.includes(field) && fits(field)),
    );
  return (
    <EditPanel
      title={words.title({ name: entity.plural })}
      edits={() => changeTableEdits(app, entity, { ...form, keys })}
      removes={isPeople ? undefined : path}
      onApplied={() => form.name !== entity.name && navigate(viewHref('tables', form.name))}
    >
      <TextInput
        data-key="plural"
        data-autofocus={!reorders || undefined}
        label={words.name}
        value={form.plural}
        onChange={({ target }) => change({ plural: target.value })}
      />
      <TextInput
        data-key="label"
        label={words.singular}
        description={words.singularHint}
        value={form.label}
        onChange={({ target }) => change({ label: target.value })}
      />
      <TextKey {...control} name="help" label={words.help} multiline />
      <SelectKey
        {...control}
        name="title"
        label={words.titleField}
        description={words.titleHint}
        placeholder={
          textIn(keysAt(app, path).title) ? words.firstText : (entity.title?.label ?? words.firstText)
        }
        options={optionsOf(
          offered('title', (field) => !field.multiple && !isFile(field) && field.target !== entity),
        )}
      />
      <Fold label={words.order} open={reorders}>
        <ul data-key="fields" className={classes.rows}>
          {form.fields.map(({ name, label }, index) => (
            <li key={name}>
              <p>{label}</p>
              <MoveButtons
                label={label}
                items={form.fields}
                index={index}
                onChange={(moved) => change({ fields: moved })}
              />
            </li>
          ))}
        </ul>
        <p className={classes.note}>{words.orderHint}</p>
      </Fold>
      <Fold label={b.access.audience.open}>
        <AudienceInputs entity={entity} {...control} />
      </Fold>
      <Fold>
        <SelectKey
          {...control}
          name="key"
          label={words.key}
          description={words.keyHint}
          placeholder={isPeople ? entity.fields.get('email')!.label : words.ownId}
          options={optionsOf(offered('key', ({ unique }) => unique))}
        />
        {!isPeople && (
          <CodeName
            value={form.name}
            onChange={(name) => change({ name })}
            isTaken={(name) => name !== entity.name && (app.entities.has(name) || isReservedEntityName(name))}
          />
        )}
        <div data-key="define">
          <DefineList entity={entity} />
        </div>
      </Fold>
    </EditPanel>
  );
}

export function TableEditor(props: TableEditorProps): ReactNode {
  const name = String(props.path[1]);
  const entity = useDefinition().app.entities.get(name);
  if (entity) return <TableForm {...props} entity={entity} />;
  return (
    <PanelFrame title={b.tables.title({ name })}>
      <p>{b.fields.gone}</p>
    </PanelFrame>
  );
}
