import { useState } from 'react';

interface Row<Item> {
  id: number;
  item: Item;
}

interface Rows<Item> {
  rows: Row<Item>[];
  set: (rows: Row<Item>[]) => void;
  /** Gives the new row's id. */
  add: (item: Item) => number;
  replace: (at: number, item: Item) => void;
  remove: (at: number) => void;
}

/** Gives the items of a list ids that follow them as they move, so that their controls keep their state and the focus. */
export function useRows<Item>(items: Item[], onChange: (items: Item[]) => void): Rows<Item> {
  const [held, setHeld] = useState(() => items.map((_, at) => at));
  const nextId = Math.max(-1, ...held) + 1;
  // Something else has added or removed one.
  const ids = held.length === items.length ? held : items.map((_, at) => nextId + at);
  if (ids !== held) setHeld(ids);
  const rows = items.map((item, at) => ({ id: ids[at]!, item }));
  function set(changed: Row<Item>[]): void {
    setHeld(changed.map(({ id }) => id));
    onChange(changed.map(({ item }) => item));
  }
  return {
    rows,
    set,
    add(item) {
      set([...rows, { id: nextId, item }]);
      return nextId;
    },
    replace: (at, item) => onChange(items.with(at, item)),
    remove: (at) => set(rows.toSpliced(at, 1)),
  };
}
