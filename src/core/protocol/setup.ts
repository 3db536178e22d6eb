import { z } from 'zod';
import { int, maybeString, string, strings } from './common.ts';
import { ReadingOptions } from './import-export.ts';
import { Corrections, Proposal } from './proposal.ts';
import { defineRoutes } from './route.ts';

const StartOffer = z.object({
  /** A name for the app, from its folder's. */
  name: string,
  examples: z.array(z.object({ name: string, label: string, purpose: maybeString })),
});
export type StartOffer = z.infer<typeof StartOffer>;

/**
 * Ask for a new proposal after each correction: the files are read only the first time. Table ids follow the order of
 * `uploads`, so add new files at the end. Send the browser's time zone as `corrections.timezone`, and its language as
 * `corrections.own_locale`.
 */
const StartRequest = z.strictObject({
  uploads: strings.min(1),
  ...ReadingOptions.shape,
  corrections: Corrections.optional(),
});
export type StartRequest = z.infer<typeof StartRequest>;

const BlankRequest = z.strictObject({
  name: string.trim().min(1).max(200),
  /** A tag such as `en-GB`. Default: `en-US`. */
  locale: string.max(200).optional(),
  /** An IANA name. Default: the server's. */
  timezone: string.max(200).optional(),
});
export type BlankRequest = z.infer<typeof BlankRequest>;

/** The app is being served when this arrives. */
const Started = z.object({
  /** Where to go on, with a full page load: the first-admin link, or the front page if there is an admin. */
  next: string,
  /** An example's sample people. Show them before going on. */
  sign_ins: z.array(z.object({ name: string, roles: strings, email: string, password: string })),
  /** Empty for an example or a blank app. */
  tables: z.array(z.object({ entity: string, plural: string, rows: int })),
  /** What came up only while loading. */
  notices: strings,
});
export type Started = z.infer<typeof Started>;

/**
 * While `serve` runs on a folder without an app, only these and the uploads exist, and `GET /api/app` answers 404. Each
 * needs the secret of the printed link as `Authorization: Bearer SECRET`.
 */
export const setupRoutes = defineRoutes('Setup', {
  'GET /start': { access: 'setup', id: 'offer', summary: 'List the examples', reply: StartOffer },
  'POST /start/proposal': {
    access: 'setup',
    id: 'propose',
    summary: 'See the app that the uploads would make',
    body: StartRequest,
    streams: Proposal,
  },
  'POST /start/spreadsheets': {
    access: 'setup',
    id: 'startFromSheets',
    summary: 'Create the app from the uploads',
    body: StartRequest,
    idempotent: true,
    streams: Started,
  },
  'POST /start/blank': {
    access: 'setup',
    id: 'startBlank',
    summary: 'Create an app that has no tables yet',
    body: BlankRequest,
    idempotent: true,
    streams: Started,
  },
  'POST /start/example': {
    access: 'setup',
    id: 'startFromExample',
    summary: 'Create the app from an example',
    body: z.strictObject({ name: string.max(200) }),
    idempotent: true,
    streams: Started,
  },
});
