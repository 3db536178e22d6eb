import { Hono } from 'hono';
import type { Api } from '../context.ts';

export const definitionRoutes = new Hono<Api>();
