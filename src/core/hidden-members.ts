import type { Hidden } from './protocol/records.ts';

/** The fields and lists that have no place: by their own condition, or because every section that has them is hidden. */
export function hiddenMembers(
  sections: { label: string | null; items: string[] }[],
  hidden: Hidden,
): string[] {
  const shown = sections.filter(({ label }) => label === null || !hidden.sections.includes(label));
  const placeless = sections
    .flatMap(({ items }) => items)
    .filter((item) => !shown.some(({ items }) => items.includes(item)));
  return [...new Set([...hidden.fields, ...placeless])];
}
