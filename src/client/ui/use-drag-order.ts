import { useState, type HTMLAttributes } from 'react';

export const moved = <Item>(items: Item[], from: number, to: number): Item[] =>
  items.toSpliced(from, 1).toSpliced(to, 0, items[from]!);

type RowProps = HTMLAttributes<HTMLElement> & { 'data-lands'?: 'before' | 'after' };

/** Lets the rows of a list be dragged onto one another's place. Gives the props of the row at each position. */
export function useDragOrder(onMove: (from: number, to: number) => void): (position: number) => RowProps {
  const [from, setFrom] = useState<number | null>(null);
  const [over, setOver] = useState<number | null>(null);
  return (position) => ({
    draggable: true,
    onDragStart({ dataTransfer }) {
      // Firefox starts no drag that carries nothing.
      dataTransfer.setData('application/x-position', String(position));
      dataTransfer.effectAllowed = 'all';
      setFrom(position);
      setOver(null);
    },
    onDragEnd: () => setFrom(null),
    ...(from !== null && {
      'data-lands': over !== position || over === from ? undefined : over < from ? 'before' : 'after',
      onDragOver(event) {
        event.preventDefault();
        event.dataTransfer.dropEffect = 'move';
        setOver(position);
      },
      onDrop(event) {
        event.preventDefault();
        if (from !== position) onMove(from, position);
      },
    }),
  });
}
