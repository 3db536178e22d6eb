import { aboutLimit, DEFAULT_LIMITS, type Limits } from '../limits.ts';
import { suggest } from '../suggest.ts';
import { emptyEntity } from './built-in-fields.ts';
import type { Cursor } from './cursor.ts';
import { loadCalls } from './load-calls.ts';
import { loadConstants, loadErrors } from './load-constants.ts';
import { loadConversations } from './load-conversations.ts';
import { loadEntities } from './load-entities.ts';
import { loadMigrationHints } from './load-migration-hints.ts';
import { declareRoles, loadGrants } from './load-roles.ts';
import { loadRules } from './load-rules.ts';
import { loadScreens } from './load-screens.ts';
import { loadWorkflows } from './load-workflows.ts';
import { Loader } from './loader.ts';
import type { App } from './model.ts';
import { USER } from './names.ts';
import { parseYaml } from './parse-yaml.ts';
import { Problems, TooManyProblems, type DefinitionProblem } from './problems.ts';
import { APP, FILE } from './shapes.ts';

export const FORMAT = '1';

export interface LoadedDefinition {
  /** Null when there is any error. */
  app: App | null;
  problems: DefinitionProblem[];
}

function readTimezone(cursor: Cursor | undefined): string | undefined {
  const name = cursor?.text();
  if (name === undefined) return undefined;
  try {
    // Bare abbreviations and offsets mean different things to JavaScript and to PostgreSQL.
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    if (timeZone === 'UTC') return timeZone;
    if (name.includes('/')) return name;
  } catch {
    // Reported below.
  }
  const hint = suggest(name, Intl.supportedValuesOf('timeZone'));
  const advice = hint?.startsWith('Did') ? hint : 'Use a name such as Europe/Berlin, or UTC.';
  return cursor?.report('BAD_VALUE', `There is no time zone "${name}".`, advice);
}

function readLocale(cursor: Cursor | undefined): string | undefined {
  const tag = cursor?.text();
  if (tag === undefined) return undefined;
  try {
    const [supported] = Intl.NumberFormat.supportedLocalesOf(tag);
    if (supported) return supported;
  } catch {
    // Reported below.
  }
  return cursor?.report('BAD_VALUE', `There is no locale "${tag}".`, 'Use a tag such as en-GB or de-DE.');
}

function loadSections(top: Cursor, source: string, limits: Limits): App {
  const keys = top.keys(FILE);
  const format = keys.format?.text() ?? FORMAT;
  if (format !== FORMAT) {
    keys.format?.report(
      'BAD_VALUE',
      `This Ninefold reads format ${FORMAT}, not ${format}.`,
      'A later format needs a later Ninefold.',
    );
  }
  const about = keys.app?.keys(APP) ?? {};
  const app: App = {
    name: (about.label ?? about.name)?.text() ?? '',
    purpose: (about.purpose ?? about.help)?.text()?.trim() ?? null,
    timezone: readTimezone(about.timezone) ?? 'UTC',
    locale: readLocale(about.locale) ?? 'en-US',
    constants: new Map(),
    entities: new Map(),
    user: emptyEntity(USER),
    roles: new Map(),
    screens: [],
    queries: new Map(),
    webhooks: new Map(),
    expressions: [],
    past: new Map(),
    source,
    document: top.plain(),
  };
  const loader = new Loader(app, limits);
  const roles = declareRoles(loader, keys.roles);
  loadConstants(loader, keys.constants);
  loadErrors(loader, keys.errors);
  loadEntities(loader, keys.entities);
  loadCalls(loader, keys.calls);
  loadWorkflows(loader, keys.workflows);
  loadConversations(loader, keys.entities);
  loadRules(loader, keys.rules);
  loadGrants(loader, roles);
  loadScreens(loader, keys.screens);
  loadMigrationHints(loader, keys);
  return Object.freeze(app);
}

/** Parses, resolves and type-checks the text of an `app.yaml`, and finds all of its faults in one run. */
export function loadDefinition(source: string, limits: Limits = DEFAULT_LIMITS): LoadedDefinition {
  const problems = new Problems(source.replace(/^\uFEFF/, ''));
  let app: App | null = null;
  try {
    if (new TextEncoder().encode(source).length > limits.definitionBytes) {
      problems.report(0, 'LIMIT', 'The file has too many bytes.', aboutLimit(limits, 'definitionBytes'));
    } else {
      const top = parseYaml(problems);
      app = top && loadSections(top, source, limits);
    }
  } catch (error) {
    if (!(error instanceof TooManyProblems)) throw error;
  }
  return { app: problems.count === 0 ? app : null, problems: problems.list() };
}
