import { useSearch } from 'wouter/use-browser-location';
import { paths } from '../../model/paths.ts';

/** `of` narrows a view: to one table, or to one revision. */
export function viewHref(view: string, of?: string | number): string {
  return `${paths.definition}?${new URLSearchParams({ view, ...(of !== undefined && { of: String(of) }) })}`;
}

/** `edit` is the path of a part whose editor opens with the page, such as `entities.claim.fields.total`. */
export function useView(): Record<'view' | 'of' | 'edit', string | null> {
  const given = new URLSearchParams(useSearch());
  return { view: given.get('view'), of: given.get('of'), edit: given.get('edit') };
}
