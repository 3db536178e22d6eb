import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import type { Histogram, Registry } from 'prom-client';
import { Refusal } from '../../core/protocol/problems.ts';

export const METRICS_PATH = '/-/metrics';

const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** One set of metrics for the whole process, which exists only once metrics are turned on. */
let metrics: { key: Buffer; registry: Registry; requests: Histogram } | undefined;

export async function collectMetrics(token: string): Promise<void> {
  const { collectDefaultMetrics, Histogram, Registry } = (await import('prom-client')).default;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: 'ninefold_http_request_duration_seconds',
    help: 'Time until a reply begins.',
    labelNames: ['method', 'route', 'status'],
    buckets: BUCKET_SECONDS,
    registers: [registry],
  });
  metrics = { key: digest(`Bearer ${token}`), registry, requests };
}

export function countRequest(method: string, route: string, status: number, ms: number): void {
  metrics?.requests.observe({ method, route, status }, ms / 1000);
}

/** Asks nothing of the database, so that it answers when that is down. */
export async function serveMetrics(c: Context): Promise<Response> {
  if (!metrics) throw new Refusal('NOT_FOUND', 'Metrics are off. NINEFOLD_METRICS_TOKEN turns them on.');
  if (!timingSafeEqual(digest(c.req.header('authorization') ?? ''), metrics.key))
    throw new Refusal('UNAUTHENTICATED', 'Send NINEFOLD_METRICS_TOKEN as a bearer token.');
  return c.body(await metrics.registry.metrics(), 200, { 'Content-Type': metrics.registry.contentType });
}
