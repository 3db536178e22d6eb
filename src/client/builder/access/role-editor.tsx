import { Button, TextInput } from '@mantine/core';
import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newNameIn } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { Notice } from '../../ui/notice.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { NamesKey, TextKey } from '../controls/key-inputs.tsx';
import { PartList, PartRow } from '../controls/part-list.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { openPanel } from '../panel/panel-store.ts';
import { CellEditor } from './cell-editor.tsx';
import { editableRoles, ownLines, roleLabel, tableLabel } from './describe.ts';
import { RolePeople } from './role-people.tsx';

function TablesOfRole({ role }: { role: string }): ReactNode {
  const { app } = useDefinition();
  const messages = b.access.role;
  const tables = [...app.entities.values()].map((entity) => ({ entity, lines: ownLines(app, role, entity) }));
  const open = (table: string): void => openPanel(<CellEditor role={role} table={table} />);
  const next = tables.find(({ entity, lines }) => lines.length === 0 && entity !== app.user) ?? tables[0]!;
  return (
    <div data-key="grants">
      <PartList
        label={messages.tables}
        addLabel={messages.addTable}
        empty={b.access.nothing}
        onAdd={() => open(next.entity.name)}
      >
        {tables
          .filter(({ lines }) => lines.length > 0)
          .map(({ entity, lines }) => (
            <PartRow
              key={entity.name}
              title={tableLabel(entity)}
              detail={[...new Set(lines.flatMap(({ operations }) => operations))].join(', ')}
              onOpen={() => open(entity.name)}
            />
          ))}
      </PartList>
    </div>
  );
}

/** The path `roles` alone adds one. */
export function RoleEditor({ path }: EditorProps): ReactNode {
  const { app, applied } = useDefinition();
  const messages = b.access.role;
  const role = app.roles.get(String(path[1] ?? ''));
  const written = role ? keysAt(app, path) : {};
  const [keys, change] = useFormState(written);
  const [{ label, code }, rename] = useFormState({ label: role?.label ?? '', code: role?.name ?? '' });
  const isBuiltIn = role?.name === PUBLIC || role?.name === ADMIN;

  function edits(): Edit[] {
    if (label.trim() === '') refuse(messages.needsName);
    const others = [...app.roles.values()].filter((other) => other !== role);
    const isRelabelled = label !== role?.label;
    if (isRelabelled && others.some((other) => other.label.toLowerCase() === label.trim().toLowerCase()))
      refuse(messages.taken({ name: label.trim() }));
    const name = role ? code : newNameIn(app, 'roles', label);
    const isRenamed = role !== undefined && name !== role.name;
    if (keys === written && !isRelabelled && !isRenamed) return [];
    const { grants, ...rest }: YamlMap = {
      ...keys,
      ...((isRelabelled || isRenamed) && { label: labelToWrite(label, name) }),
    };
    // What is new stands before the grants, as people write it.
    const value = { ...('label' in written ? {} : { label: undefined }), ...rest, grants };
    const set: Edit = { kind: 'set', path: ['roles', role?.name ?? name], value };
    return isRenamed ? [set, { kind: 'rename_role', from: role.name, to: name }] : [set];
  }

  const includable = editableRoles(app).filter(({ name, holds }) =>
    name === PUBLIC ? namesIn(written.includes).includes(PUBLIC) : !role || !holds.has(role.name),
  );
  const control = { keys, onChange: change };
  return (
    <EditPanel
      title={role ? messages.title({ name: roleLabel(app, role.name) }) : messages.add}
      hint={role ? undefined : messages.addHint}
      edits={edits}
      removes={role && !isBuiltIn ? path : undefined}
      done={role ? undefined : messages.added({ name: label.trim() })}
    >
      {role?.name === PUBLIC && (
        <Notice tone="warning" icon={Globe}>
          {b.access.publicWarning}
        </Notice>
      )}
      {(role?.name !== PUBLIC || textIn(written.label) !== '') && (
        <TextInput
          data-key="label"
          data-autofocus
          label={messages.name}
          placeholder={messages.nameExample}
          value={label}
          onChange={({ target }) => rename({ label: target.value })}
        />
      )}
      <TextKey {...control} name="help" label={messages.help} description={messages.helpHint} multiline />
      {role?.name !== ADMIN && includable.length > 0 && (
        <NamesKey
          {...control}
          name="includes"
          label={messages.includes}
          placeholder={messages.noOther}
          options={includable.map(({ name }) => ({ value: name, label: roleLabel(app, name) }))}
        />
      )}
      {role && role.name !== ADMIN && <TablesOfRole role={role.name} />}
      {role && role.name !== PUBLIC && applied.roles.has(role.name) && (
        <Button variant="default" me="auto" onClick={() => openPanel(<RolePeople roles={[role.name]} />)}>
          {messages.give}
        </Button>
      )}
      {role && !isBuiltIn && (
        <Fold>
          <CodeName
            value={code}
            onChange={(next) => rename({ code: next })}
            isTaken={(name) => name !== role.name && app.roles.has(name)}
          />
        </Fold>
      )}
    </EditPanel>
  );
}
