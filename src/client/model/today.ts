import { Temporal } from 'temporal-polyfill';
import type { Region } from '../../core/format/region.ts';

export function today(region: Region): string {
  return Temporal.Now.plainDateISO(region.timezone).toString();
}
