import { Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useFirstPage } from '../../../api/queries.ts';
import { t } from '../../../messages/catalogue.ts';
import { columnAt, named, useApp } from '../../../model/app.ts';
import { Avatar } from '../../../ui/tag.tsx';
import { useOptionKeys } from '../../../ui/use-option-keys.ts';
import classes from './comments.module.css';
import { nameMatches, mentionAt, type Mention } from './mentions.ts';

const SHOWN = 6;

export interface MentionText {
  text: string;
  mentions: Mention[];
}

interface MentionBoxProps {
  label: string;
  placeholder?: string;
  minRows?: number;
  writing: MentionText;
  error?: string;
  autoFocus: boolean;
  readOnly: boolean;
  onChange: (writing: MentionText) => void;
  /** Gets the keys that the list of people does not take. */
  onKeyDown: (event: KeyboardEvent) => void;
}

/** The people whose name fits what is typed after the `@`, and whether more of them may be on their way. */
function usePeople(typed: string | undefined): {
  people: (Mention & { email: string })[];
  searching: boolean;
} {
  const app = useApp();
  const users = named(app.entities, 'user');
  const [search] = useDebouncedValue(typed?.trim() ?? '', 120);
  const wanted = typed !== undefined && users?.can.read === true;
  const readable = (name: string): boolean => wanted && columnAt(app, users, name) !== undefined;
  // `active` may be hidden on some people, and is then null.
  const filter = readable('active') ? 'active != false' : undefined;
  const sort = readable('name') ? 'name' : undefined;
  const fields = readable('email') ? 'email' : 'id';
  const { data, error } = useFirstPage('user', { search, filter, sort, fields, limit: SHOWN * 5 }, wanted);
  if (!wanted) return { people: [], searching: false };
  const people = (data?.items ?? [])
    .map(({ id, _title, email }) => ({
      id,
      name: _title ?? '',
      email: typeof email === 'string' ? email : '',
    }))
    .filter(({ name }) => name && nameMatches(name, typed));
  return { people: people.slice(0, SHOWN), searching: !error && data?.query.search !== typed.trim() };
}

/** A box for text, in which `@` offers people. */
export function MentionBox({ label, writing, onChange, onKeyDown, ...rest }: MentionBoxProps): ReactNode {
  const { text, mentions } = writing;
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState<number | null>(null);
  const begun = caret === null ? null : mentionAt(text, caret);
  const isChosen = mentions.some(({ name }) => begun?.typed.startsWith(`${name} `));
  const { people, searching } = usePeople(isChosen ? undefined : begun?.typed);
  const keys = useOptionKeys(people.length);

  function choose({ id, name }: Mention): void {
    const before = `${text.slice(0, begun?.from)}@${name} `;
    flushSync(() => {
      onChange({
        text: before + text.slice(caret ?? 0).replace(/^ /, ''),
        mentions: [...mentions, { id, name }],
      });
      setCaret(null);
    });
    box.current?.setSelectionRange(before.length, before.length);
  }

  function takeKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || keys.move(event)) return;
    const person = people[keys.selected];
    const picks = ['Enter', 'Tab'].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (person && event.key === 'Escape') return setCaret(null);
    if (!picks || !(person ?? (searching && event.key === 'Enter'))) return onKeyDown(event);
    event.preventDefault();
    if (person) choose(person);
  }

  return (
    <div className={classes.box}>
      <Textarea
        {...rest}
        {...keys.input}
        ref={box}
        autosize
        maxRows={14}
        aria-label={label}
        placeholder={rest.placeholder ?? t.comments.placeholder}
        value={text}
        onChange={({ currentTarget }) => {
          onChange({ text: currentTarget.value, mentions });
          setCaret(currentTarget.selectionStart);
          keys.reset();
        }}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== caret && setCaret(null)}
        onFocus={({ currentTarget }) => rest.autoFocus && (currentTarget.selectionStart = text.length)}
        onBlur={() => setCaret(null)}
        onKeyDown={takeKey}
      />
      <div {...keys.list} aria-label={t.people.title} className={classes.people}>
        {people.map((person, index) => (
          <div key={person.id} {...keys.option(index)} onClick={() => choose(person)}>
            <Avatar name={person.name} size={20} />
            <span>{person.name}</span>
            <small>{person.email}</small>
          </div>
        ))}
      </div>
    </div>
  );
}
