import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { b } from '../messages.ts';
import classes from './access.module.css';

const AT_FIRST = 8;
const MORE = 200;

interface LongListProps<Item> {
  label: string;
  items: Item[];
  /** Gives an `li`. */
  children: (item: Item, index: number) => ReactNode;
}

/** A list under a heading, of which the first few are shown. It shows nothing without items. */
export function LongList<Item>({ label, items, children }: LongListProps<Item>): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  if (items.length === 0) return null;
  return (
    <div className={classes.stack}>
      <h3>{label}</h3>
      <ul className={classes.rows} aria-label={label}>
        {items.slice(0, shown).map(children)}
      </ul>
      {items.length > shown && (
        <Button variant="subtle" size="compact-sm" onClick={() => setShown(shown + MORE)}>
          {b.access.showMore({ count: Math.min(MORE, items.length - shown) })}
        </Button>
      )}
    </div>
  );
}
