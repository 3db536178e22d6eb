import { Hono } from 'hono';
import type { Api } from '../context.ts';

export const handbookRoutes = new Hono<Api>();
