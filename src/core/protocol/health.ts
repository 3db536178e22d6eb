import { z } from 'zod';
import { defineRoutes } from './route.ts';

const Storage = z.enum(['database', 'files', 'imports', 'backups']);
export type Storage = z.infer<typeof Storage>;

const HealthReport = z.object({ status: z.enum(['ok', 'degraded']), failing: z.array(Storage).optional() });
export type HealthReport = z.infer<typeof HealthReport>;

export const healthRoutes = defineRoutes('General', {
  'GET /health': {
    access: 'anyone',
    id: 'health',
    summary: 'Ask whether the app is ready',
    reply: HealthReport,
  },
});
