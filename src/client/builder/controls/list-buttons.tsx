/** The buttons that add and remove the items of a list. */
import { ActionIcon, Button, Menu } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { b } from '../messages.ts';
import { addAndFocus } from '../panel/keep-focus.ts';

/** The focus goes to the list, since the button goes with its item. */
export function RemoveButton({ label, onRemove }: { label: string; onRemove: () => void }): ReactNode {
  return (
    <ActionIcon
      size={26}
      aria-label={b.remove({ label })}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>('[data-list]')?.focus({ preventScroll: true });
        onRemove();
      }}
    >
      <X size={14} />
    </ActionIcon>
  );
}

export function AddButton({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <Button
      variant="subtle"
      size="compact-sm"
      leftSection={<Plus size={14} />}
      onClick={() => addAndFocus(onClick)}
    >
      {label}
    </Button>
  );
}

export function AddMenu({ label, entries }: { label: string; entries: [string, () => void][] }): ReactNode {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button variant="subtle" size="compact-sm" leftSection={<Plus size={14} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {entries.map(([text, onClick], at) => (
          <Menu.Item key={at} onClick={() => addAndFocus(onClick)}>
            {text}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
