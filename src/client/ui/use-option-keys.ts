import { useId, useState, type HTMLAttributes, type KeyboardEvent } from 'react';

interface OptionKeys {
  selected: number;
  reset: () => void;
  /** Says whether the key was one of the arrows. */
  move: (event: KeyboardEvent) => boolean;
  input: HTMLAttributes<HTMLElement>;
  list: HTMLAttributes<HTMLElement>;
  option: (index: number) => HTMLAttributes<HTMLElement>;
}

/** Moves through a list of `count` options while the focus stays where the person types. */
export function useOptionKeys(count: number): OptionKeys {
  const id = useId();
  const [wanted, select] = useState(0);
  const selected = wanted < count ? wanted : 0;
  return {
    selected,
    reset: () => select(0),
    move(event) {
      if (count === 0 || !['ArrowDown', 'ArrowUp'].includes(event.key)) return false;
      event.preventDefault();
      const next = (selected + (event.key === 'ArrowDown' ? 1 : count - 1)) % count;
      select(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
      return true;
    },
    input: {
      'aria-autocomplete': 'list',
      'aria-controls': id,
      'aria-activedescendant': count > 0 ? `${id}-${selected}` : undefined,
    },
    list: { id, role: 'listbox', hidden: count === 0, onMouseDown: (event) => event.preventDefault() },
    option: (index) => ({
      id: `${id}-${index}`,
      role: 'option',
      'aria-selected': index === selected,
      onMouseMove: () => select(index),
    }),
  };
}
