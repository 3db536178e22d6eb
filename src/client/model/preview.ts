import { useDocumentTitle } from '@mantine/hooks';
import { createContext, use, useEffect } from 'react';
import { useSearch } from 'wouter/use-browser-location';
import { rememberTable } from './navigation.ts';

/** Set around a screen that the builder previews. The page's address and title then belong to another screen. */
export const PreviewContext = createContext<{ search: string; hiddenSections?: string[] } | null>(null);

/** The query string that holds how a screen is set up. */
export function useScreenSearch(): string {
  const own = useSearch();
  return use(PreviewContext)?.search ?? own;
}

export function usePageTitle(title: string): void {
  // A blank title leaves the one that there is.
  useDocumentTitle(use(PreviewContext) ? '' : title);
}

/** Makes this the screen to which the pages of the entity's records lead back. */
export function useAsWayBack(entity: string, label: string, href: string): void {
  const isPreview = use(PreviewContext) !== null;
  useEffect(
    () => void (isPreview || rememberTable(entity, { label, href })),
    [isPreview, entity, label, href],
  );
}
