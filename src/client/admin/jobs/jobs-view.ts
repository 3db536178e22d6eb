import { useSearch } from 'wouter/use-browser-location';
import { paths } from '../../model/paths.ts';

export const JOB_VIEWS = ['deliveries', 'webhooks', 'timers', 'runs'] as const;
export type JobView = (typeof JOB_VIEWS)[number];

/** `only` narrows the view: deliveries to a status, and runs to a timer. */
export function jobsHref(view: JobView, only?: string | null): string {
  return `${paths.jobs}?${new URLSearchParams({ view, ...(only && { only }) })}`;
}

export function useJobView(): { view: JobView; only: string | null } {
  const given = new URLSearchParams(useSearch());
  return {
    view: JOB_VIEWS.find((view) => view === given.get('view')) ?? 'deliveries',
    only: given.get('only'),
  };
}
