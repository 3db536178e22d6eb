import { Modal } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { fold } from '../../core/text/fold.ts';
import { useSearchEverywhere } from '../api/search.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { useOptionKeys } from '../ui/use-option-keys.ts';
import { destinationsFor, recordsFound, type JumpTarget } from './destinations.ts';
import classes from './jump-dialog.module.css';
import { KeyBurst, useScanner } from './scanner.ts';

const TYPING_PAUSE = 150;

export function JumpDialog({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  const [scanned, setScanned] = useState<string | null>(null);
  useScanner(setScanned);
  function close(): void {
    setScanned(null);
    onClose();
  }
  return (
    <Modal.Root
      opened={opened || scanned !== null}
      onClose={close}
      size="35rem"
      yOffset="14dvh"
      transitionProps={{ duration: 0 }}
    >
      <Modal.Overlay backgroundOpacity={0.25} />
      <Modal.Content aria-label={t.shell.jump}>
        <Finder key={scanned} scanned={scanned} onDone={close} />
      </Modal.Content>
    </Modal.Root>
  );
}

/** What Enter asks for while the records have not come: the best match, a code's record if there is one, or only that. */
type Wish = 'best' | 'code first' | 'code only';

/** A word with a digit in it is hardly the start of a name, so something that merely contains it is the wrong record. */
const wishFor = (code: string): Wish => (/^\S*\d\S*$/.test(code) ? 'code only' : 'code first');

function Finder({ scanned, onDone }: { scanned: string | null; onDone: () => void }): ReactNode {
  const app = useApp();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(scanned ?? '');
  // A quick typist presses Enter before the records have come.
  const [entered, setEntered] = useState<Wish | null>(scanned === null ? null : 'code only');
  const [burst] = useState(() => new KeyBurst());
  const box = useRef<HTMLInputElement>(null);
  const text = typed.trim();
  const [settled] = useDebouncedValue(text, TYPING_PAUSE);
  const search = entered ? text : settled;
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

  const goToBest = useEffectEvent(() => {
    const coded = entered === 'best' ? [] : found.filter(({ isCode }) => isCode);
    const exact = coded.length > 0 ? coded : found.filter(({ label }) => fold(label) === fold(text));
    const [meant, rival] = entered === 'code only' || coded.length > 0 ? exact : found.slice(0, 1);
    if (meant && !rival) go(meant);
    // The next scan then replaces this one.
    else if (entered !== 'best') box.current?.select();
  });
  useEffect(() => {
    if (entered && !searching) goToBest();
  }, [entered, searching]);

  function onKeyDown(event: KeyboardEvent): void {
    burst.add(event);
    if (event.nativeEvent.isComposing || keys.move(event) || event.key !== 'Enter') return;
    event.preventDefault();
    const code = burst.end(event);
    if (code === text) setEntered(wishFor(code));
    else if (searching && places.length === 0 && keys.selected === 0) setEntered('best');
    else go(found[keys.selected]);
  }

  return (
    <>
      <div className={classes.search}>
        <Search size={16} />
        <input
          {...keys.input}
          ref={box}
          autoFocus
          role="combobox"
          aria-label={t.shell.jumpHint}
          aria-expanded={found.length > 0}
          placeholder={t.shell.jumpHint}
          value={typed}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            setEntered(null);
            keys.reset();
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div {...keys.list} aria-label={t.shell.results} aria-busy={searching} className={classes.options}>
        {found.map((destination, index) => (
          <div key={destination.href} {...keys.option(index)} onClick={() => go(destination)}>
            <destination.icon size={15} />
            <span>
              {destination.label}
              {destination.detail && <small> {destination.detail}</small>}
            </span>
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
