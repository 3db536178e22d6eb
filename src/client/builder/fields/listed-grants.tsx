import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { App, Entity } from '../../../core/definition/model.ts';
import { grantsOf, setGrants } from '../../../core/editing/access/permissions.ts';
import { namesIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { Option } from '../../fields/options.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import classes from './fields.module.css';

/** The grants that list their fields, and so leave a new one out. Each value is a role and the position among its grants. */
function listingGrants(app: App, entity: Entity): Option[] {
  return [...app.roles.values()].flatMap((role) =>
    grantsOf(app, role.name).flatMap(({ entity: name, can, fields }, index) => {
      if (name !== entity.name || fields === undefined) return [];
      const writes = namesIn(can).some((permission) => permission === 'create' || permission === 'update');
      const like = namesIn(fields).map(
        (member) => (entity.fields.get(member) ?? entity.lists.get(member))!.label,
      );
      return {
        value: `${role.name}.${index}`,
        label: b.fields.grants.one({ role: role.label, writes, like }),
      };
    }),
  );
}

export function grantEdits(app: App, chosen: string[], name: string): Edit[] {
  return [...app.roles.keys()].flatMap((role) => {
    const grants = grantsOf(app, role).map((grant, index) =>
      chosen.includes(`${role}.${index}`) ? { ...grant, fields: [...namesIn(grant.fields), name] } : grant,
    );
    return setGrants(app, role, grants);
  });
}

interface ListedGrantsProps {
  entity: Entity;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Offers a new field to the roles that would otherwise not get it. */
export function ListedGrants({ entity, chosen, onChange }: ListedGrantsProps): ReactNode {
  const grants = listingGrants(useDefinition().app, entity);
  if (grants.length === 0) return null;
  return (
    <Checkbox.Group
      label={b.fields.grants.title}
      description={b.fields.grants.hint}
      value={chosen}
      onChange={onChange}
    >
      <div className={classes.tickList}>
        {grants.map(({ value, label }) => (
          <Checkbox key={value} value={value} label={label} />
        ))}
      </div>
    </Checkbox.Group>
  );
}
