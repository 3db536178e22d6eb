import { ActionIcon } from '@mantine/core';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import classes from './layout.module.css';

interface MoveButtonsProps<Item> {
  label: string;
  items: Item[];
  index: number;
  onChange: (items: Item[]) => void;
}

/** Moves an item up or down its list. At an end a button is not truly disabled, which would drop the focus. */
export function MoveButtons<Item>({ label, items, index, onChange }: MoveButtonsProps<Item>): ReactNode {
  const mover = (to: number, name: string, icon: ReactNode): ReactNode => (
    <ActionIcon
      data-repeatable
      size={26}
      className={classes.move}
      aria-label={name}
      aria-disabled={!(to in items)}
      onClick={() => to in items && onChange(items.with(index, items[to]!).with(to, items[index]!))}
    >
      {icon}
    </ActionIcon>
  );
  return (
    <>
      {mover(index - 1, t.columns.earlier({ label }), <ArrowUp size={14} />)}
      {mover(index + 1, t.columns.later({ label }), <ArrowDown size={14} />)}
    </>
  );
}
