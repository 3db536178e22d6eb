import { useState } from 'react';

export type Row<Item> = Item & { id: number };

let lastId = 0;

export const newRow = <Item>(item: Item): Row<Item> => ({ ...item, id: ++lastId });

/** Items that keep their identity, and so the focus, while they are changed and moved. */
export function useRows<Item>(
  initial: Item[],
  onChange: (rows: Row<Item>[]) => void,
): [Row<Item>[], (rows: Row<Item>[]) => void] {
  const [rows, setRows] = useState(() => initial.map(newRow));
  return [
    rows,
    (changed) => {
      setRows(changed);
      onChange(changed);
    },
  ];
}
