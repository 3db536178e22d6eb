import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';

interface RoleSelectProps {
  value: string | null;
  onChange: (role: string | null) => void;
}

/** The role of people who are being added. They are added at once, so it is one that is applied. */
export function RoleSelect({ value, onChange }: RoleSelectProps): ReactNode {
  const roles = [...useDefinition().applied.roles.values()].filter(
    ({ name }) => name !== ADMIN && name !== PUBLIC,
  );
  return (
    <Select
      label={b.access.staff.role}
      placeholder={b.access.staff.noRole}
      data={roles.map(({ name, label }) => ({ value: name, label }))}
      value={value}
      allowDeselect={false}
      onChange={onChange}
    />
  );
}
