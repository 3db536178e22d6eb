import type { Cursor } from './cursor.ts';
import { loadInputs } from './load-input.ts';
import { loadLoops } from './load-steps.ts';
import { isWellNamed, labelsOf, type Loader, type ExpressionSite } from './loader.ts';
import type { JsonTemplate } from './model.ts';
import { FROM_ENVIRONMENT, QUERY, WEBHOOK } from './shapes.ts';

const isLoop = (entry: Cursor): boolean => entry.key === 'for' && entry.isMap;

function loadParts(loader: Loader, entries: Cursor[], place: ExpressionSite): JsonTemplate {
  const jsonTemplate: JsonTemplate = new Map();
  for (const entry of entries) {
    if (entry.isMap) {
      const inner = entry.entries();
      const looped = loadLoops(loader, inner.find(isLoop), place);
      if (!looped) continue;
      const parts = loadParts(
        loader,
        inner.filter((one) => !isLoop(one)),
        looped.place,
      );
      jsonTemplate.set(
        entry.key,
        looped.loops.length > 0 ? { loops: looped.loops, jsonTemplate: parts } : parts,
      );
    } else {
      const part = entry.isList ? loader.listOfExpressions(entry, place) : loader.expression(entry, place);
      if (part) jsonTemplate.set(entry.key, part);
    }
  }
  return jsonTemplate;
}

function loadJsonTemplate(loader: Loader, cursor: Cursor | undefined, place: ExpressionSite): JsonTemplate {
  const entries = cursor?.entries() ?? [];
  const loop = entries.find(isLoop);
  loop?.reportKey(
    'CONFLICT',
    'A list needs a name here.',
    'Put "for" and its values under one, such as "rows:".',
  );
  return loadParts(loader, loop ? [] : entries, place);
}

function loadVariableName(cursor: Cursor | undefined): string | undefined {
  if (cursor && !cursor.isMap) {
    return cursor.report(
      'BAD_VALUE',
      "Addresses and secrets come from the operator's environment.",
      `Write ${cursor.key}: { env: NAME }`,
    );
  }
  const variable = cursor?.keys(FROM_ENVIRONMENT).env;
  const name = variable?.text();
  return name === undefined || /^[A-Z][A-Z0-9_]*$/.test(name)
    ? name
    : variable?.report('BAD_NAME', 'An environment variable is named in UPPER_SNAKE.');
}

function loadWebhook(loader: Loader, cursor: Cursor): void {
  const keys = cursor.keys(WEBHOOK);
  const entity = loader.entity(keys.entity) ?? null;
  const addressVariable = loadVariableName(keys.post);
  const secretVariable = loadVariableName(keys.secret) ?? null;
  if (!addressVariable || (keys.entity && !entity)) return void loader.faulty.add(`calls.${cursor.key}`);
  const body = loadJsonTemplate(loader, keys.body, {
    entity,
    place: 'a call',
    names: entity ? ['me', 'old'] : ['me'],
    calendars: true,
  });
  loader.app.webhooks.set(cursor.key, {
    name: cursor.key,
    ...labelsOf(cursor.key, keys),
    entity,
    addressVariable,
    secretVariable,
    body,
  });
}

function loadQuery(loader: Loader, cursor: Cursor): void {
  const keys = cursor.keys(QUERY);
  const input = loadInputs(loader, null, keys.input);
  loader.app.queries.set(cursor.key, {
    name: cursor.key,
    ...labelsOf(cursor.key, keys),
    input,
    roles: keys.roles?.items().flatMap((item) => item.oneOf(loader.app.roles.keys(), 'role') ?? []) ?? null,
    returns: loadJsonTemplate(loader, keys.returns, {
      entity: null,
      place: 'a named query',
      names: ['me'],
      input,
      calendars: true,
    }),
  });
}

export function loadCalls(loader: Loader, section: Cursor | undefined): void {
  for (const cursor of section?.entries() ?? []) {
    isWellNamed(cursor, 'a call');
    const posts = cursor.entries().some(({ key }) => key === 'post' || key === 'body');
    (posts ? loadWebhook : loadQuery)(loader, cursor);
  }
}
