import type { KeyboardEvent } from 'react';

const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Takes the focus to the next card in an arrow's direction, past empty columns. */
export function stepBetweenCards(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  const card = (event.target as HTMLElement).closest('li');
  if (!step || !card || event.altKey || event.ctrlKey || event.metaKey) return;
  const columns = [...event.currentTarget.querySelectorAll('ul')]
    .map((list) => [...list.children])
    .filter((cards) => cards.length > 0);
  const column = columns.findIndex((cards) => cards.includes(card));
  const cards = columns[column + step[0]] ?? [];
  const row = Math.min((columns[column]?.indexOf(card) ?? 0) + step[1], cards.length - 1);
  event.preventDefault();
  cards[row]?.querySelector('a')?.focus();
}
