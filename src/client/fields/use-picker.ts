import { useCombobox, type ComboboxStore } from '@mantine/core';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { markUnfinished } from '../ui/unfinished-input.ts';
import { NO_ENTRY, type ControlProps, type Entry } from './field-ui.ts';
import { typedEntry, unmatchedEntry, type CommitTrigger, type Matches } from './options.ts';

export interface PickerState {
  combobox: ComboboxStore;
  /** The text that has been typed and is not a value yet. */
  typed: string | null;
  /** What the list is narrowed by. */
  search: string;
  /** Whether the typed text is being looked up. */
  busy: boolean;
  /** Null goes back to the value. */
  type: (text: string | null) => void;
  take: (entry: Entry) => void;
  /** Sets the entry when the promise resolves, unless the person has typed or chosen since. A save waits for it. */
  takeLater: (entry: Promise<Entry>) => Promise<void>;
  /** Turns the typed text into a value or an error. Passing `known` skips the lookup. */
  finish: (leaving: CommitTrigger, known?: Matches) => Promise<void>;
}

/** Holds what is typed into a picker until it is known which option that means. */
export function usePicker(control: ControlProps, lookUp: (text: string) => Promise<Matches>): PickerState {
  const { field, entry } = control;
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const [typed, setTyped] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  // Keys, a blur and a save can follow each other before React has rendered any of them.
  const held = useRef<{ typed: string | null; pending: Promise<void> | null }>({
    typed: null,
    pending: null,
  });

  function type(text: string | null): void {
    held.current = { typed: text, pending: null };
    setTyped(text);
    setBusy(false);
  }

  function take(taken: Entry): void {
    type(null);
    control.onChange(taken);
  }

  function takeLater(coming: Promise<Entry>): Promise<void> {
    const pending: Promise<void> = coming.then((taken) => {
      unmark();
      if (held.current.pending === pending) flushSync(() => latest.current.take(taken));
    });
    const unmark = markUnfinished(() => pending);
    held.current.pending = pending;
    setBusy(true);
    return pending;
  }

  async function finish(leaving: CommitTrigger, known?: Matches): Promise<void> {
    const text = held.current.typed?.trim();
    if (held.current.pending) return held.current.pending;
    if (text === undefined) return;
    if (text === '') return take(NO_ENTRY);
    if (known) return take(typedEntry(field, text, known, leaving, entry));
    return takeLater(
      lookUp(text).then(
        (matches) => typedEntry(field, text, matches, leaving, entry),
        (error: Error) => unmatchedEntry(field, text, error.message, entry),
      ),
    );
  }

  // A button need not take the focus, as on a phone, so a save may come while the text is still being typed.
  async function finishForSave(): Promise<void> {
    if (held.current.typed?.trim() === '') return takeLater(Promise.resolve(NO_ENTRY));
    return finish('leave');
  }

  const latest = useRef({ take, finishForSave });
  useLayoutEffect(() => void (latest.current = { take, finishForSave }));
  const isTyping = typed !== null;
  useEffect(() => (isTyping ? markUnfinished(() => latest.current.finishForSave()) : undefined), [isTyping]);

  return {
    combobox,
    typed,
    search: (typed ?? entry.typed ?? '').trim(),
    busy,
    type,
    take,
    takeLater,
    finish,
  };
}
