import { MultiSelect, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import { RECORD_PARTS, type Entity, type RecordPart } from '../../../core/definition/model.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { YamlMap, YamlValue } from '../../../core/editing/write-yaml.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { keepFieldsLast } from '../tables/table-edits.ts';
import classes from './access.module.css';
import { roleLabel, tableLabel } from './describe.ts';

/** What each choice starts as. */
const VALUES = { usual: undefined, readers: true, roles: [], condition: GAP, closed: false };
type Mode = keyof typeof VALUES;

interface AudienceProps {
  entity: Entity;
  /** Those of the entity. */
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

function AudienceInput({ entity, keys, onChange, part }: AudienceProps & { part: RecordPart }): ReactNode {
  const { app } = useDefinition();
  const messages = b.access.audience;
  const value = keys[part];
  const [mode, setMode] = useState((): Mode => {
    if (value === undefined || value === null) return 'usual';
    if (typeof value === 'boolean') return value ? 'readers' : 'closed';
    if (Array.isArray(value)) return value.length > 0 ? 'roles' : 'closed';
    return app.roles.has(textIn(value)) ? 'roles' : 'condition';
  });
  const isBlank =
    mode === 'roles' ? namesIn(value).length === 0 : mode === 'condition' && textIn(value) === '';
  useSaveBlocker(isBlank ? messages.unfinished({ label: messages[part].label }) : null);
  const set = (next: YamlValue | undefined): void => onChange({ [part]: next });
  const labels = { ...messages.modes, usual: messages[part].usual, closed: messages[part].closed };
  return (
    <div className={classes.stack} data-key={part}>
      <Select
        label={messages[part].label}
        description={mode === 'usual' && messages[part].usualHint}
        data={Object.keys(VALUES).map((one) => ({ value: one, label: labels[one as Mode] }))}
        value={mode}
        allowDeselect={false}
        onChange={(next) => {
          if (next === mode) return;
          setMode(next as Mode);
          set(VALUES[next as Mode]);
        }}
      />
      {mode === 'roles' && (
        <MultiSelect
          label={messages[part].roles}
          data={[...app.roles.keys()].map((name) => ({ value: name, label: roleLabel(app, name) }))}
          value={namesIn(value)}
          onChange={set}
        />
      )}
      {mode === 'condition' && (
        <ConditionEditor
          name={part}
          label={messages[part].condition}
          value={textIn(value)}
          onChange={set}
          scope={{ entity, names: ['me'], isGrant: true }}
        />
      )}
    </div>
  );
}

/** Who reads a table's comments and its history. */
export function AudienceInputs(props: AudienceProps): ReactNode {
  return RECORD_PARTS.map((part) => <AudienceInput key={part} {...props} part={part} />);
}

export function AudienceEditor({ table }: { table: string }): ReactNode {
  const { app } = useDefinition();
  const entity = app.entities.get(table)!;
  const path = ['entities', table];
  const [keys, change] = useFormState(keysAt(app, path));
  const edits = (): Edit[] => [
    ...RECORD_PARTS.map((part): Edit => ({ kind: 'set', path: [...path, part], value: keys[part] })),
    ...keepFieldsLast(app, entity),
  ];
  return (
    <EditPanel
      title={b.access.audience.title({ table: tableLabel(entity) })}
      hint={b.access.audience.hint}
      edits={edits}
    >
      <AudienceInputs entity={entity} keys={keys} onChange={change} />
    </EditPanel>
  );
}
