import type * as Spreadsheets from './service.ts';

/** The libraries for spreadsheets are a third of the command, and most runs of it need none of them. */
export const loadSpreadsheets = (): Promise<typeof Spreadsheets> => import('./service.ts');
