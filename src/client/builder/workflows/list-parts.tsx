/** The pieces of a list whose items are added, moved and removed. */
import { ActionIcon, Button, Menu, UnstyledButton } from '@mantine/core';
import { ChevronRight, Plus, X } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { b } from '../messages.ts';
import { addAndFocus } from '../panel/keep-focus.ts';
import classes from './workflows.module.css';

interface GroupProps {
  label: string;
  hint?: string | false;
  /** The keys of the format, for `data-key`. */
  name?: string;
  isHeading?: boolean;
  children: ReactNode;
}

export function Group({ label, hint, name, isHeading, children }: GroupProps): ReactNode {
  const id = useId();
  const Label = isHeading ? 'h3' : 'div';
  return (
    <div role="group" aria-labelledby={id} data-key={name} data-list tabIndex={-1} className={classes.group}>
      <Label id={id} className={isHeading ? undefined : classes.label}>
        {label}
      </Label>
      {hint && <p className={classes.hint}>{hint}</p>}
      {children}
    </div>
  );
}

/** The focus goes to the list, since the button goes with its item. */
export function RemoveButton({ label, onRemove }: { label: string; onRemove: () => void }): ReactNode {
  return (
    <ActionIcon
      size={26}
      aria-label={b.workflows.remove({ label })}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>('[data-list]')?.focus();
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

interface CardProps {
  label: string;
  /** Stands after the label. */
  summary?: ReactNode;
  buttons: ReactNode;
  /** With this, the card opens and closes. */
  startsOpen?: boolean;
  /** Whether its controls are in the page before it is first opened. */
  isEager?: boolean;
  children: ReactNode;
}

export function Card({ label, summary, buttons, startsOpen, isEager, children }: CardProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen ?? true);
  // Once shown, the controls stay in the page, so that an unfinished one still stops the save.
  const [wasOpen, setWasOpen] = useState(isOpen || isEager);
  return (
    <div role="group" aria-label={label} className={classes.card}>
      <div className={classes.head}>
        {startsOpen === undefined ? (
          <b>{label}</b>
        ) : (
          <UnstyledButton
            data-repeatable
            aria-expanded={isOpen}
            onClick={() => (setOpen(!isOpen), setWasOpen(true))}
          >
            <ChevronRight size={14} />
            <b>{label}</b> {summary}
          </UnstyledButton>
        )}
        {buttons}
      </div>
      <div className={classes.body} hidden={!isOpen}>
        {wasOpen && children}
      </div>
    </div>
  );
}
