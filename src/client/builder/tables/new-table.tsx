import { Button, Divider, TextInput } from '@mantine/core';
import { FileSpreadsheet } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { newEntityName } from '../../../core/editing/new-name.ts';
import { deferred } from '../../ui/deferred.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { addTableEdit, hrefOfTable, singularOf } from './table-edits.ts';

const TablesFromSheets = deferred(async () => (await import('./tables-from-sheets.tsx')).TablesFromSheets);

export function NewTable(): ReactNode {
  const [isFromSheets, setFromSheets] = useState(false);
  return isFromSheets ? <TablesFromSheets /> : <BlankTable onFromSheets={() => setFromSheets(true)} />;
}

/** A blank table from its name alone, which then opens. */
function BlankTable({ onFromSheets }: { onFromSheets: () => void }): ReactNode {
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
      <Divider label={words.sheets.or} />
      <Button
        variant="default"
        leftSection={<FileSpreadsheet size={15} />}
        onPointerEnter={TablesFromSheets.preload}
        onFocus={TablesFromSheets.preload}
        onClick={onFromSheets}
      >
        {words.sheets.offer}
      </Button>
    </EditPanel>
  );
}
