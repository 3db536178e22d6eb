import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { newEntityName } from '../../../core/editing/new-name.ts';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { addTableEdit, hrefOfTable, singularOf } from './table-edits.ts';

/** A blank table from its name alone, which then opens. */
export function NewTable(): ReactNode {
  const { app } = useDefinition();
  const words = b.tables;
  const [{ name, one }, change] = useFormState({ name: '', one: '' });
  const singular = one.trim() || singularOf(name, app);
  return (
    <EditPanel
      title={words.add}
      saveLabel={b.fields.add}
      done={words.added({ name: name.trim() })}
      edits={() => [addTableEdit(app, singular, name)]}
      onApplied={(applied) => navigate(hrefOfTable(applied, newEntityName(app, singular)))}
    >
      <TextInput
        data-autofocus
        autoComplete="off"
        label={words.name}
        placeholder={words.nameSample}
        value={name}
        onChange={({ target }) => change({ name: target.value })}
      />
      <TextInput
        autoComplete="off"
        label={words.singular}
        description={words.singularHint}
        placeholder={singularOf(name || words.nameSample, app)}
        value={one}
        onChange={({ target }) => change({ one: target.value })}
      />
    </EditPanel>
  );
}
