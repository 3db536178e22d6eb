import { Checkbox, CloseButton, MultiSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { isWritable, type Entity } from '../../../core/definition/model.ts';
import { ALWAYS_READABLE } from '../../../core/definition/names.ts';
import { canHaveReadOnly, withWhere, type Permission } from '../../../core/editing/access/permissions.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { Fold } from '../controls/fold.tsx';
import { optionsOf, TextKey } from '../controls/key-inputs.tsx';
import { b } from '../messages.ts';
import classes from './access.module.css';
import { operationOptions } from './describe.ts';
import { RecordsChoice } from './records-choice.tsx';

interface PermissionProps {
  entity: Entity;
  permission: Permission;
  onChange: (changed: Partial<Permission>) => void;
}

function FieldsChoice({ entity, permission: { keys, readOnly }, onChange }: PermissionProps): ReactNode {
  const messages = b.access.fields;
  const isListed = keys.fields !== undefined;
  const named = namesIn(isListed ? keys.fields : keys.except);
  const members = [...entity.fields.values(), ...entity.lists.values()].filter(
    ({ name }) => !ALWAYS_READABLE.includes(name) || named.includes(name),
  );
  const covered = members.filter(({ name }) => named.includes(name) === isListed);
  const writable = covered.filter(
    (member) => ('via' in member ? member.owned : isWritable(member)) || readOnly.includes(member.name),
  );

  function set(listed: boolean, names: string[]): void {
    onChange({
      keys: {
        ...keys,
        fields: listed ? names : undefined,
        except: !listed && names.length > 0 ? names : undefined,
      },
      readOnly: readOnly.filter((name) => names.includes(name) === listed),
    });
  }

  const others = members.map(({ name }) => name).filter((name) => !named.includes(name));
  const reads = namesIn(keys.can).includes('read');
  return (
    <div className={classes.stack} data-key="fields except">
      <MultiSelect
        label={isListed ? messages.only : reads ? messages.hidden : messages.readOnly}
        placeholder={named.length === 0 ? messages.none : undefined}
        data={optionsOf(members)}
        searchable
        value={named}
        onChange={(names) => set(isListed, names)}
      />
      {canHaveReadOnly(keys) && (
        <MultiSelect
          label={messages.readOnly}
          placeholder={readOnly.length === 0 ? messages.none : undefined}
          data={optionsOf(writable)}
          searchable
          value={readOnly}
          onChange={(names) => onChange({ readOnly: names })}
        />
      )}
      <Checkbox
        label={messages.listed}
        description={isListed && messages.listedHint}
        checked={isListed}
        onChange={() => set(!isListed, isListed || named.length > 0 ? others : [])}
      />
    </div>
  );
}

export function PermissionCard(
  props: PermissionProps & { position: number; onRemove: () => void },
): ReactNode {
  const { entity, permission, position, onChange, onRemove } = props;
  const { keys } = permission;
  const messages = b.access.cell;
  const operations = operationOptions(entity);
  const can = namesIn(keys.can);
  const change = (changed: YamlMap): void => onChange({ keys: { ...keys, ...changed } });
  const inOrder = (ticked: string[]): string[] =>
    operations.map(({ value }) => value).filter((name) => ticked.includes(name));
  const limitsFields =
    keys.fields !== undefined || keys.except !== undefined || permission.readOnly.length > 0;
  return (
    <div role="group" aria-label={messages.permission({ position })} className={classes.card}>
      <Checkbox.Group
        data-key="can"
        label={messages.can}
        value={can}
        onChange={(ticked) => change({ can: inOrder(ticked) })}
      >
        <div className={classes.choices}>
          {operations.map(({ value, label }) => (
            <Checkbox key={value} value={value} label={label} />
          ))}
        </div>
      </Checkbox.Group>
      <RecordsChoice
        entity={entity}
        value={textIn(keys.where)}
        onChange={(where) => onChange({ keys: withWhere(keys, where) })}
      />
      <Fold label={b.access.fields.fold} open={limitsFields}>
        <FieldsChoice {...props} />
      </Fold>
      <Fold label={messages.notes} open={keys.label !== undefined || keys.help !== undefined}>
        <TextKey name="label" keys={keys} onChange={change} label={messages.label} />
        <TextKey name="help" keys={keys} onChange={change} label={messages.help} multiline />
      </Fold>
      <CloseButton className={classes.remove} aria-label={messages.remove({ position })} onClick={onRemove} />
    </div>
  );
}
