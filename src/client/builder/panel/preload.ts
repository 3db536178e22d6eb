import { queryClient } from '../../api/query-client.ts';
import { definitionFileQuery } from '../api.ts';
import { PanelDefinition } from './panel-host.tsx';

/** Fetches what any panel needs before it can show, so that keys typed right after a click on its button are not lost. */
export function preloadPanel(revision: number): Promise<void> {
  PanelDefinition.preload();
  return queryClient.prefetchQuery(definitionFileQuery(revision));
}
