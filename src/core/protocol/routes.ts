import { accessLogRoutes } from './access-log.ts';
import { appRoutes } from './app-view.ts';
import { authRoutes } from './auth.ts';
import { calendarFeedRoutes } from './calendar-feeds.ts';
import { callRoutes } from './calls.ts';
import { commentRoutes } from './comments.ts';
import { dashboardRoutes } from './dashboards.ts';
import { definitionRoutes } from './definition.ts';
import { explainRoutes } from './explain.ts';
import { fileRoutes } from './files.ts';
import { handbookRoutes } from './handbook.ts';
import { healthRoutes } from './health.ts';
import { importExportRoutes } from './import-export.ts';
import { inboxRoutes } from './inbox.ts';
import { jobRoutes } from './jobs.ts';
import { liveRoutes } from './live.ts';
import { mcpRoutes } from './mcp.ts';
import { newTableRoutes } from './new-tables.ts';
import { noticeRoutes } from './notices.ts';
import { pivotExportRoutes, pivotRoutes } from './pivots.ts';
import { preferenceRoutes } from './preferences.ts';
import { proposalRoutes } from './proposals.ts';
import { batchRoutes, recordRoutes } from './records.ts';
import { savedViewRoutes } from './saved-views.ts';
import { searchRoutes } from './search.ts';
import { setupRoutes } from './setup.ts';
import { trashRoutes } from './trash.ts';
import { uploadRoutes } from './uploads.ts';
import { viewingRoutes } from './viewings.ts';

/** Every route under `/api`, in the order of the API reference. */
export const ROUTES = {
  ...recordRoutes,
  ...pivotRoutes,
  ...pivotExportRoutes,
  ...importExportRoutes,
  ...newTableRoutes,
  ...commentRoutes,
  ...trashRoutes,
  ...uploadRoutes,
  ...callRoutes,
  ...noticeRoutes,
  ...jobRoutes,
  ...searchRoutes,
  ...liveRoutes,
  ...dashboardRoutes,
  ...fileRoutes,
  ...inboxRoutes,
  ...savedViewRoutes,
  ...calendarFeedRoutes,
  ...definitionRoutes,
  ...proposalRoutes,
  ...handbookRoutes,
  ...explainRoutes,
  ...viewingRoutes,
  ...authRoutes,
  ...preferenceRoutes,
  ...accessLogRoutes,
  ...healthRoutes,
  ...appRoutes,
  ...batchRoutes,
  ...mcpRoutes,
  ...setupRoutes,
};

export type Routes = typeof ROUTES;
export type RouteName = keyof Routes;
