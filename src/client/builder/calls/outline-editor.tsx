import { TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import { newName } from '../../../core/editing/new-name.ts';
import { givenEntries, isYamlMap, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { Group } from '../controls/group.tsx';
import classes from '../controls/layout.module.css';
import { AddButton, RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { expressionIn, expressionToWrite, mapIn } from '../workflows/keys.ts';
import { LoopsEditor } from '../workflows/loops-editor.tsx';
import { newItemName, withLoops } from '../workflows/scopes.ts';

const messages = b.workflows.outline;
const UNNAMED = /^value(_\d+)?$/;

interface NameInputProps {
  name: string;
  isTaken: (name: string) => boolean;
  onChange: (name: string) => void;
}

/** The name changes only while what is typed can be one, since two entries of one name would become one. */
function NameInput({ name, isTaken, onChange }: NameInputProps): ReactNode {
  const [unfit, setUnfit] = useState<string | null>(null);
  useSaveBlocker(unfit === null ? null : messages.badName);
  function change(typed: string): void {
    const fits = typed === name || (/^\D/.test(typed) && !isTaken(typed));
    setUnfit(fits ? null : typed);
    if (fits) onChange(typed);
  }
  return (
    <TextInput
      aria-label={messages.name}
      error={unfit !== null && messages.badName}
      spellCheck={false}
      value={unfit ?? name}
      onChange={({ target }) => change(target.value.trim())}
    />
  );
}

interface OutlineEditorProps {
  /** The key of the format. */
  name: string;
  label: string;
  value: YamlMap;
  onChange: (outline: YamlMap) => void;
  scope: ExpressionScope;
}

/** A group of further values, or with `for` a list that has such a group for each record. */
function Branch({ name, value, onChange, scope }: Omit<OutlineEditorProps, 'label'>): ReactNode {
  const draft = useDefinition();
  if (!isYamlMap(value.for))
    return (
      <OutlineEditor name={name} label={messages.inGroup} value={value} onChange={onChange} scope={scope} />
    );
  const { for: loops, ...rest } = value;
  return (
    <>
      <LoopsEditor
        required
        scope={scope}
        value={mapIn(loops)}
        onChange={(changed) => onChange({ ...value, for: changed })}
      />
      <OutlineEditor
        name={name}
        label={messages.inList}
        value={rest}
        onChange={(changed) => onChange({ for: loops, ...changed })}
        scope={withLoops(draft, scope, givenEntries(mapIn(loops)))}
      />
    </>
  );
}

/** A webhook's body or a query's answer: a tree of names and values. */
export function OutlineEditor({ name: key, label, value, onChange, scope }: OutlineEditorProps): ReactNode {
  const { rows, set, add, replace, remove } = useRows<[string, YamlValue]>(givenEntries(value), (entries) =>
    onChange(Object.fromEntries(entries)),
  );
  const isTaken = (name: string): boolean => name === 'for' || Object.hasOwn(value, name);
  const freeName = (wanted: string): string => newName(wanted, 'value', isTaken);

  /** An entry that has no name of its own yet takes that of the field which is picked. */
  function pick(at: number, name: string, text: string): void {
    const field =
      UNNAMED.test(name) && rows[at]!.item[1] === '' && /^[a-z][\w.]*$/.test(text) && text.split('.').at(-1);
    replace(at, [field ? freeName(field) : name, expressionToWrite(text)]);
  }

  return (
    <Group name={key} label={label}>
      {rows.map(({ id, item: [name, held] }, at) => (
        <div key={id} role="group" aria-label={name} className={classes.card}>
          <div className={classes.head}>
            <NameInput name={name} isTaken={isTaken} onChange={(typed) => replace(at, [typed, held])} />
            {rows.length > 1 && <MoveButtons label={name} items={rows} index={at} onChange={set} />}
            <RemoveButton label={name} onRemove={() => remove(at)} />
          </div>
          <div className={classes.body}>
            {isYamlMap(held) ? (
              <Branch
                name={key}
                value={held}
                onChange={(changed) => replace(at, [name, changed])}
                scope={scope}
              />
            ) : (
              <ValueEditor
                required
                takesAny
                name={key}
                label={messages.value}
                scope={scope}
                field={plainField('text')}
                value={expressionIn(held)}
                onChange={(text) => pick(at, name, text)}
              />
            )}
          </div>
        </div>
      ))}
      <div className={classes.adders}>
        <AddButton label={messages.addValue} onClick={() => add([freeName('value'), ''])} />
        <AddButton label={messages.addGroup} onClick={() => add([freeName('group'), {}])} />
        <AddButton
          label={messages.addList}
          onClick={() => add([freeName('list'), { for: { [newItemName(scope, 'item')]: '' } }])}
        />
      </div>
    </Group>
  );
}
