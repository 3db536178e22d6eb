import { Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { impliedListLabel } from '../../../core/definition/load-entities.ts';
import type { App, Entity, Field, List } from '../../../core/definition/model.ts';
import { USER } from '../../../core/definition/names.ts';
import { treeOf } from '../../../core/definition/trees.ts';
import { textIn } from '../../../core/editing/document.ts';
import { newMemberName, newName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { nearest } from '../../../core/formulas/labels.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { FlagKey, SelectKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { ConversationOptions } from './conversation-options.tsx';
import type { OptionProps } from './field-keys.ts';

/** The list that a link gives the table that it points at. */
export const listOf = (field: Field | undefined): List | undefined =>
  [...(field?.target?.lists.values() ?? [])].find(({ via }) => via === field);

const isLineOf = (line: Entity | undefined, owner: Entity): boolean =>
  line !== undefined && (line === owner || isLineOf(line.ownedBy?.via.target, owner));

/** A link that is labelled "Room" starts as one to the table Rooms. */
export function withLikelyTarget(app: App, label: string, keys: YamlMap): YamlMap {
  if (keys.type !== 'ref' || keys.to) return keys;
  const tables = [...app.entities.values()];
  const likely = nearest(
    label,
    tables.flatMap((table) => [table.label, table.plural]),
  );
  return { ...keys, to: tables.find((table) => table.label === likely || table.plural === likely)?.name };
}

export function LinkTarget({ keys, onChange }: OptionProps): ReactNode {
  const { app } = useDefinition();
  const words = b.fields.link;
  useSaveBlocker(keys.to ? null : words.needsTable);
  const ofOldTarget = {
    inverse: undefined,
    inverse_label: undefined,
    owned: undefined,
    tree: undefined,
    conversation: undefined,
    where: undefined,
    initial: undefined,
  };
  return (
    <SelectKey
      name="to"
      required
      label={words.to}
      placeholder={words.chooseTable}
      options={[...app.entities.values()].map(({ name, plural }) => ({ value: name, label: plural }))}
      keys={keys}
      onChange={(changed) => onChange({ ...changed, ...ofOldTarget })}
    />
  );
}

/** Most links to their own table mean a tree, so this is asked beside the table and not among the further options. */
export function TreeOption({ keys, onChange, field, entity, isInput }: OptionProps): ReactNode {
  const words = b.fields.link;
  if (!entity || isInput) return null;
  const fits = keys.to === entity.name && keys.multiple !== true && keys.required !== true;
  if (keys.tree !== true && !(fits && (treeOf(entity) ?? field) === field)) return null;
  return (
    <FlagKey
      name="tree"
      keys={keys}
      onChange={onChange}
      label={words.tree({ table: entity.plural })}
      description={words.treeHint}
    />
  );
}

function Relationship({
  keys,
  onChange,
  field,
  entity,
  target,
}: OptionProps & { entity: Entity; target: Entity }): ReactNode {
  const words = b.fields.link;
  const own = field?.target === target ? listOf(field) : undefined;
  const [typed, setTyped] = useState(
    keys.inverse ? textIn(keys.inverse_label) || impliedListLabel(textIn(keys.inverse), entity, field) : '',
  );
  function listKeys(label: string): YamlMap {
    if (label === '') return { inverse: undefined, inverse_label: undefined };
    const isOwn = own && (label === own.label || newName(label, 'field', () => false) === own.name);
    const inverse = isOwn ? own.name : newMemberName(target, label);
    return { inverse, inverse_label: label === impliedListLabel(inverse, entity, field) ? undefined : label };
  }
  const isLine = keys.owned === true;
  const isList = keys.multiple === true;
  const mayBeLine =
    !isList &&
    entity.name !== USER &&
    (!entity.ownedBy || entity.ownedBy.via === field) &&
    !isLineOf(target, entity);
  const labels = { table: entity.plural, target: target.label };
  const outcomes = (['restrict', 'clear', 'cascade'] as const).filter(
    (outcome) =>
      !(outcome === 'clear' && keys.required === true) &&
      !(outcome === 'cascade' && (isList || entity.name === USER)),
  );

  function changeOwned(owned: boolean): void {
    const label = typed.trim() || own?.label || entity.plural;
    setTyped(label);
    onChange({
      owned: owned || undefined,
      ...listKeys(label),
      on_delete: undefined,
      conversation: undefined,
      initial: undefined,
      readonly: undefined,
    });
  }

  return (
    <>
      <TextInput
        data-key="inverse inverse_label"
        label={words.inverse(labels)}
        description={words.inverseHint}
        placeholder={isLine ? own?.label : undefined}
        value={typed}
        onChange={({ target: { value } }) => {
          setTyped(value);
          onChange(listKeys(value.trim()));
        }}
      />
      {(keys.on_delete !== undefined || (!isLine && target.name !== USER)) && (
        <Select
          data-key="on_delete"
          label={words.onDelete(labels)}
          allowDeselect={false}
          data={outcomes.map((value) => ({
            value,
            label: words.outcomes[isList && value === 'clear' ? 'unlist' : value],
          }))}
          value={textIn(keys.on_delete) || 'restrict'}
          onChange={(outcome) => onChange({ on_delete: outcome === 'restrict' ? undefined : outcome })}
        />
      )}
      {!isLine && !isList && <ConversationOptions {...{ keys, onChange, entity, target }} />}
      {mayBeLine && (
        <FlagKey
          name="owned"
          keys={keys}
          onChange={({ owned }) => changeOwned(owned === true)}
          label={words.owned(labels)}
          description={words.ownedHint}
        />
      )}
    </>
  );
}

/** What a link may be set to, and what it means for the table that it points at. */
export function LinkOptions(props: OptionProps): ReactNode {
  const { entity, keys, onChange, isInput } = props;
  const words = b.fields.link;
  const target = useDefinition().app.entities.get(textIn(keys.to));
  if (!target) return null;
  return (
    <>
      <ConditionEditor
        name="where"
        label={words.where({ target: target.plural })}
        empty={words.anyRecord}
        scope={{ entity, names: ['me', 'it'], it: target }}
        value={textIn(keys.where)}
        onChange={(text) => onChange({ where: text || undefined })}
      />
      {entity && !isInput && <Relationship {...props} entity={entity} target={target} />}
    </>
  );
}
