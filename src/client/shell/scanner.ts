/* A barcode scanner is a keyboard that types a code faster than any person, and ends it with Enter. */
import { useEffect, useEffectEvent } from 'react';
import { isTextControl } from '../ui/text-control.ts';

const LONGEST_GAP_MS = 60;
const SHORTEST_CODE = 3;

type Key = Pick<KeyboardEvent, 'key' | 'timeStamp' | 'repeat' | 'ctrlKey' | 'altKey' | 'metaKey'>;

/** The characters that have just been typed at a scanner's speed. */
export class KeyBurst {
  private text = '';
  private at = -Infinity;

  /** Says whether the key continues a burst. */
  add({ key, timeStamp, repeat, ctrlKey, altKey, metaKey }: Key): boolean {
    if ([...key].length > 1) return false;
    const continues = timeStamp - this.at <= LONGEST_GAP_MS;
    // AltGr arrives as Ctrl and Alt.
    const isText = !repeat && !metaKey && ctrlKey === altKey;
    this.text = isText ? (continues ? this.text : '') + key : '';
    this.at = timeStamp;
    return continues && isText;
  }

  /** The code that this Enter ends, if it ends one. */
  end({ timeStamp }: Key): string | null {
    const code = timeStamp - this.at <= LONGEST_GAP_MS ? this.text.trim() : '';
    this.text = '';
    return code.length >= SHORTEST_CODE ? code : null;
  }
}

/** Hears a code that is scanned while no text box or dialog would take it. */
export function useScanner(onCode: (code: string) => void): void {
  const heard = useEffectEvent(onCode);
  useEffect(() => {
    const [burst, listening] = [new KeyBurst(), new AbortController()];
    const isFree = ({ target }: KeyboardEvent): boolean =>
      !isTextControl(target) && !(target instanceof Element && target.closest('[role=dialog]'));

    function collect(event: KeyboardEvent): void {
      // A space in a code must not press the button that has the focus.
      if (!event.defaultPrevented && isFree(event) && burst.add(event) && event.key === ' ')
        event.preventDefault();
    }

    function finish(event: KeyboardEvent): void {
      const code = event.key === 'Enter' && burst.end(event);
      if (!code || !isFree(event)) return;
      event.preventDefault();
      event.stopPropagation();
      heard(code);
    }

    addEventListener('keydown', collect, { signal: listening.signal });
    addEventListener('keydown', finish, { signal: listening.signal, capture: true });
    return () => listening.abort();
  }, []);
}
