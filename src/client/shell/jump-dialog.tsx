import { Modal } from '@mantine/core';
import { Search } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { destinationsFor, type Destination } from './destinations.ts';
import classes from './jump-dialog.module.css';

export function JumpDialog({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  return (
    <Modal.Root
      opened={opened}
      onClose={onClose}
      size="35rem"
      yOffset="14dvh"
      transitionProps={{ duration: 0 }}
    >
      <Modal.Overlay backgroundOpacity={0.25} />
      <Modal.Content aria-label={t.shell.jump}>
        <Finder onDone={onClose} />
      </Modal.Content>
    </Modal.Root>
  );
}

function Finder({ onDone }: { onDone: () => void }): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  const [selected, setSelected] = useState(0);
  const found = destinationsFor(useApp(), typed);
  const id = useId();

  function go(destination: Destination | undefined): void {
    if (!destination) return;
    onDone();
    navigate(destination.href);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') return go(found[selected]);
    const next = (selected + (event.key === 'ArrowDown' ? 1 : found.length - 1)) % (found.length || 1);
    setSelected(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <>
      <div className={classes.search}>
        <Search size={16} />
        <input
          autoFocus
          role="combobox"
          aria-label={t.shell.jumpHint}
          aria-expanded={found.length > 0}
          aria-controls={id}
          aria-activedescendant={found.length > 0 ? `${id}-${selected}` : undefined}
          placeholder={t.shell.jumpHint}
          value={typed}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            setSelected(0);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {found.length === 0 && <p className={classes.none}>{t.field.noMatch}</p>}
      <div
        id={id}
        role="listbox"
        aria-label={t.shell.navigation}
        className={classes.options}
        hidden={found.length === 0}
      >
        {found.map((destination, index) => (
          <div
            key={destination.href}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            onMouseMove={() => setSelected(index)}
            onClick={() => go(destination)}
          >
            <destination.icon size={15} />
            <span>{destination.label}</span>
            <small>{destination.kind}</small>
          </div>
        ))}
      </div>
    </>
  );
}
