import { z } from 'zod';
import type { AppView } from './app-view.ts';
import { listOf, string, typedText } from './common.ts';
import { defineRoutes } from './route.ts';

const CalendarFeed = z
  .object({ id: string, screen: string, created_at: string })
  .meta({ id: 'CalendarFeed' });
export type CalendarFeed = z.infer<typeof CalendarFeed>;

const NewCalendarFeed = CalendarFeed.extend({
  /** The address without its host. It holds the secret, and is given only this once. */
  path: string,
});
export type NewCalendarFeed = z.infer<typeof NewCalendarFeed>;

const listed = ({ screens }: AppView): boolean =>
  screens.some(({ type }) => type === 'calendar' || type === 'timeline');

export const calendarFeedRoutes = defineRoutes('General', {
  'GET /feeds': {
    access: 'user',
    id: 'listFeeds',
    summary: 'List your calendar feeds',
    listed,
    reply: listOf(CalendarFeed),
  },
  /** It takes the place of the caller's earlier feed of that screen, so a repeat leaves one feed. */
  'POST /feeds': {
    access: 'user',
    id: 'createFeed',
    summary: 'Subscribe to a calendar or a timeline',
    listed,
    body: z.strictObject({ screen: typedText(200) }),
    status: 201,
    reply: NewCalendarFeed,
  },
  'DELETE /feeds/:id': {
    access: 'user',
    id: 'revokeFeed',
    summary: 'Revoke a calendar feed',
    listed,
    idempotent: true,
  },
  'GET /feeds/:secret/calendar.ics': {
    access: 'anyone',
    id: 'readFeed',
    summary: 'Read a calendar feed',
    listed,
    media: { 'text/calendar': null },
  },
});
