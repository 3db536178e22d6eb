import { useSearch } from 'wouter/use-browser-location';
import { paths } from '../../model/paths.ts';

export const VIEWS = ['forms', 'yaml', 'plan', 'revisions'] as const;
export type View = (typeof VIEWS)[number];

/** `of` narrows the view: the forms to an entity, and the revisions to one. */
export function viewHref(view: View, of?: string | number): string {
  return `${paths.definition}?${new URLSearchParams({ view, ...(of !== undefined && { of: String(of) }) })}`;
}

export function useView(): { view: View; of: string | null } {
  const given = new URLSearchParams(useSearch());
  return { view: VIEWS.find((view) => view === given.get('view')) ?? 'forms', of: given.get('of') };
}
