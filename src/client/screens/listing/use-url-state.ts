import { useDebouncedValue } from '@mantine/hooks';
import { navigate, usePathname } from 'wouter/use-browser-location';
import { useScreenSearch } from '../../model/preview.ts';

const TYPING_PAUSE = 200;

export interface UrlState {
  href: string;
  params: URLSearchParams;
  /** An empty value takes its name out of the URL. */
  change: (values: Record<string, string>, options?: { replace: boolean }) => void;
  /** What to search for, once the typing pauses. */
  search: string;
}

/** How a person has set a screen up, which lives in the URL. */
export function useUrlState(): UrlState {
  const path = usePathname();
  const queryString = useScreenSearch();
  const params = new URLSearchParams(queryString);
  const [search] = useDebouncedValue(params.get('search')?.trim() ?? '', TYPING_PAUSE);
  return {
    href: path + queryString,
    params,
    search,
    change(values, options) {
      const kept = Object.entries({ ...Object.fromEntries(params), ...values }).filter(([, value]) => value);
      navigate(kept.length > 0 ? `${path}?${new URLSearchParams(kept)}` : path, options);
    },
  };
}
