import type { Routes } from '../../core/protocol/routes.ts';
import type { setupRoutes } from '../../core/protocol/setup.ts';
import { accessLogHandlers } from '../features/access-log/routes.ts';
import { appHandlers } from '../features/app/routes.ts';
import { authHandlers } from '../features/auth/routes.ts';
import { calendarFeedHandlers } from '../features/calendar-feeds/routes.ts';
import { callHandlers } from '../features/calls/routes.ts';
import { commentHandlers } from '../features/comments/routes.ts';
import { dashboardHandlers } from '../features/dashboards/routes.ts';
import { definitionHandlers, proposalHandlers } from '../features/definition/routes.ts';
import { explainHandlers } from '../features/explain/routes.ts';
import { fileHandlers } from '../features/files/routes.ts';
import { handbookHandlers } from '../features/handbook/routes.ts';
import { healthHandlers } from '../features/health/routes.ts';
import { importExportHandlers } from '../features/import-export/routes.ts';
import { inboxHandlers } from '../features/inbox/routes.ts';
import { jobHandlers } from '../features/jobs/routes.ts';
import { liveHandlers } from '../features/live/routes.ts';
import { noticeHandlers } from '../features/notices/routes.ts';
import { preferenceHandlers } from '../features/preferences/routes.ts';
import { recordHandlers } from '../features/record-api/routes.ts';
import { savedViewHandlers } from '../features/saved-views/routes.ts';
import { searchHandlers } from '../features/search/routes.ts';
import { trashHandlers } from '../features/trash/routes.ts';
import { uploadHandlers } from '../features/uploads/routes.ts';
import { viewingHandlers } from '../features/viewings/routes.ts';
import type { Handlers } from './app-scope.ts';

/** The features' handlers. A declared route that has none does not compile. */
export const HANDLERS: Handlers<Omit<Routes, keyof typeof setupRoutes | 'POST /mcp'>> = {
  ...accessLogHandlers,
  ...appHandlers,
  ...authHandlers,
  ...calendarFeedHandlers,
  ...callHandlers,
  ...commentHandlers,
  ...dashboardHandlers,
  ...definitionHandlers,
  ...explainHandlers,
  ...fileHandlers,
  ...handbookHandlers,
  ...healthHandlers,
  ...importExportHandlers,
  ...inboxHandlers,
  ...jobHandlers,
  ...liveHandlers,
  ...noticeHandlers,
  ...preferenceHandlers,
  ...proposalHandlers,
  ...recordHandlers,
  ...savedViewHandlers,
  ...searchHandlers,
  ...trashHandlers,
  ...uploadHandlers,
  ...viewingHandlers,
};
