import type { EntityView, FieldView, ListView } from '../../core/protocol/app-view.ts';
import { fieldOf, named } from './app.ts';

/** `items` has the names of the fields and the paths through refs, in their order. */
export type LayoutBlock =
  | { kind: 'fields'; key: string; label: string | null; fields: FieldView[]; items: string[] }
  | { kind: 'list'; key: string; label: string; section: string | null; list: ListView };

export const isPath = (item: string): boolean => item.includes('.');

/** An entity's sections as a run of blocks, and after them the related lists that none of them names. */
export function blocksOf(entity: EntityView): LayoutBlock[] {
  const placed = entity.sections.flatMap(({ items }) => items);
  const related = entity.lists.filter(({ name, owned }) => !owned && !placed.includes(name));
  const sections = [...entity.sections, { label: null, items: related.map(({ name }) => name) }];
  return sections.flatMap(({ label, items }, index): LayoutBlock[] => {
    const fields = items.flatMap((name) => fieldOf(entity, name) ?? []).filter((field) => !field.system);
    const lists = items.flatMap((name) => named(entity.lists, name) ?? []);
    const values = items.filter((item) => named(fields, item) ?? (isPath(item) && !named(lists, item)));
    // A section that holds just one list lends it its heading.
    const heading = items.length === 1 ? label : null;
    return [
      ...(values.length > 0
        ? [{ kind: 'fields', key: `${index}`, label, fields, items: values } as const]
        : []),
      ...lists.map(
        (list) =>
          ({
            kind: 'list',
            key: `${index}.${list.name}`,
            label: heading ?? list.label,
            section: label,
            list,
          }) as const,
      ),
    ];
  });
}
