import { Modal } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useSearchEverywhere } from '../api/search.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { useOptionKeys } from '../ui/use-option-keys.ts';
import { destinationsFor, recordsFound, type JumpTarget } from './destinations.ts';
import classes from './jump-dialog.module.css';

const TYPING_PAUSE = 150;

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
  const app = useApp();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  // A quick typist presses Enter before the records have come.
  const [entered, setEntered] = useState(false);
  const text = typed.trim();
  const [search] = useDebouncedValue(text, TYPING_PAUSE);
  const { data, error } = useSearchEverywhere(search);
  const searching = text !== '' && data?.search !== text && !(error && search === text);
  const places = destinationsFor(app, text);
  const found = [...places, ...(text && data ? recordsFound(app, data) : [])];
  const keys = useOptionKeys(found.length);

  function go(destination: JumpTarget | undefined): void {
    if (!destination) return;
    onDone();
    navigate(destination.href);
  }

  const goToBest = useEffectEvent(() => go(found[0]));
  useEffect(() => {
    if (entered && !searching) goToBest();
  }, [entered, searching]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || keys.move(event) || event.key !== 'Enter') return;
    event.preventDefault();
    if (searching && places.length === 0 && keys.selected === 0) setEntered(true);
    else go(found[keys.selected]);
  }

  return (
    <>
      <div className={classes.search}>
        <Search size={16} />
        <input
          {...keys.input}
          autoFocus
          role="combobox"
          aria-label={t.shell.jumpHint}
          aria-expanded={found.length > 0}
          placeholder={t.shell.jumpHint}
          value={typed}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            setEntered(false);
            keys.reset();
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div {...keys.list} aria-label={t.shell.results} aria-busy={searching} className={classes.options}>
        {found.map((destination, index) => (
          <div key={destination.href} {...keys.option(index)} onClick={() => go(destination)}>
            <destination.icon size={15} />
            <span>{destination.label}</span>
            <small>{destination.kind}</small>
          </div>
        ))}
      </div>
      <p role="status" className={classes.none}>
        {error?.message ?? (found.length === 0 && (searching ? t.field.searching : t.field.noMatch))}
      </p>
    </>
  );
}
