import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { joinNames, possibleNames, splitNames } from '../../core/values/name-lists.ts';
import { useApp } from '../model/app.ts';
import { markUnfinished } from '../ui/unfinished-input.ts';
import { asList, type ControlProps, type Entry } from './field-ui.ts';
import { findNamed, findRecords } from './find-records.ts';
import { entryOfOption, typedEntry, unmatchedEntry, type CommitTrigger, type Option } from './options.ts';

interface LinkList {
  /** What stands in the box: what is being typed, or else a name that fitted no record. */
  text: string;
  /** The names that are being looked up. */
  waiting: string[];
  type: (text: string) => void;
  add: (option: Option) => void;
  remove: (id: string) => void;
  /** Empties the box at once, so that the next name can be typed, and adds the record when it is found. */
  addTyped: (leaving: CommitTrigger) => Promise<void>;
}

/** Changes a list of links. Names that are typed one after another join it in that order. */
export function useLinkList({ field, entry, scope, onChange }: ControlProps): LinkList {
  const app = useApp();
  const [typed, setTyped] = useState('');
  const [waiting, setWaiting] = useState<string[]>([]);
  // Keys, replies and a save can follow each other before React has rendered any of them.
  const held = useRef({ entry, onChange, typed, queue: Promise.resolve() });
  useLayoutEffect(() => void Object.assign(held.current, { entry, onChange }));

  function change(changed: Entry): void {
    held.current.entry = changed;
    held.current.onChange(changed);
  }

  /** A name that fitted no record stays until it is typed over, whatever is added meanwhile. */
  function changeKeepingFault(changed: Entry): void {
    const { typed, fault } = held.current.entry;
    change(fault && !changed.fault ? { ...changed, typed, fault } : changed);
  }

  function setText(text: string): void {
    held.current.typed = text;
    setTyped(text);
  }

  function type(text: string): void {
    const { value, titles, fault } = held.current.entry;
    if (fault && held.current.typed === '') change({ value, titles });
    setText(text);
  }

  function add(option: Option): void {
    const added = entryOfOption(field, option, held.current.entry);
    // With nothing typed, the options were those for the name that fitted no record.
    (held.current.typed === '' ? change : changeKeepingFault)(added);
    setText('');
  }

  function remove(id: string): void {
    const { entry: before } = held.current;
    change({ ...before, value: asList(before.value).filter((other) => other !== id) });
  }

  /** A text that fits no one record may be a list, as when it is pasted. What is not found of that stays in the box. */
  async function lookUp(text: string, leaving: CommitTrigger): Promise<(before: Entry) => Entry> {
    const matches = await findRecords(app, field, text, scope);
    if (matches.named.length > 0 || splitNames(text).length < 2)
      return (before) => typedEntry(field, text, matches, leaving, before);
    const found = await findNamed(app, field, possibleNames(text), { scope });
    const namedBy = (name: string): Option[] => found.get(name) ?? [];
    const names = splitNames(text, (name) => namedBy(name).length > 0);
    const open = names.filter((name) => namedBy(name).length !== 1);
    const withName = (entry: Entry, name: string): Entry =>
      typedEntry(field, name, { options: namedBy(name), named: namedBy(name) }, 'leave', entry);
    return (before) => {
      const added = names.filter((name) => !open.includes(name)).reduce(withName, before);
      return open.length > 0 ? { ...withName(added, open[0]!), typed: joinNames(open) } : added;
    };
  }

  function addTyped(leaving: CommitTrigger): Promise<void> {
    const text = held.current.typed.trim();
    setText('');
    if (text === '') return held.current.queue;
    setWaiting((names) => [...names, text]);
    const found = lookUp(text, leaving).catch(
      (error: Error) => (before: Entry) => unmatchedEntry(field, text, error.message, before),
    );
    const done: Promise<void> = Promise.all([found, held.current.queue]).then(([withFound]) => {
      unmark();
      flushSync(() => {
        setWaiting((names) => names.slice(1));
        changeKeepingFault(withFound(held.current.entry));
      });
    });
    const unmark = markUnfinished(() => done);
    return (held.current.queue = done);
  }

  // A button need not take the focus, as on a phone, so a save may come while a name is still being typed.
  const latest = useRef(addTyped);
  useLayoutEffect(() => void (latest.current = addTyped));
  const isTyping = typed !== '';
  useEffect(() => (isTyping ? markUnfinished(() => latest.current('leave')) : undefined), [isTyping]);

  return { text: typed || (entry.typed ?? ''), waiting, type, add, remove, addTyped };
}
