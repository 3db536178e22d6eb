import { Checkbox, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';

export function RoleChoices({
  value,
  onChange,
}: {
  value: string[];
  onChange: (roles: string[]) => void;
}): ReactNode {
  return (
    <Checkbox.Group label={t.people.roles} value={value} onChange={onChange}>
      <Stack gap="xs" mt={4}>
        {useApp().roles.map((role) => (
          <Checkbox key={role.name} value={role.name} label={role.label} description={role.help} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
