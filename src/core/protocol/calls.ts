import { z } from 'zod';
import { string } from './common.ts';
import { defineRoutes } from './route.ts';

export const callRoutes = defineRoutes('Calls', {
  /** Each named query has its own inputs and reply, and OpenAPI lists each with them. */
  'GET /calls/:name': {
    access: 'grants',
    id: 'Calls',
    summary: 'Run a named query',
    reply: z.record(string, z.unknown()),
  },
});
