import { actionsOf, deedsOf } from '../analysis/survey.ts';
import type { App, Objection, Outline } from '../definition/model.ts';
import { inSentence, sentenceCase } from '../definition/names.ts';
import { DEFAULT_LIMITS, limitSetting, type Limits } from '../limits.ts';
import type { Block, Item } from '../protocol/handbook.ts';
import type { VIOLATION_CODES } from '../protocol/problems.ts';
import { roleLabel } from './chapter-roles.ts';
import { wordingOfRule } from './chapter-rules.ts';
import {
  allOf,
  anyOf,
  code,
  inQuotes,
  joined,
  labels,
  list,
  orElse,
  paragraph,
  prose,
  sentence,
  strong,
  table,
  under,
} from './prose.ts';
import { itemNoun, Wording } from './wording.ts';
import { writtenApp, type Written } from '../definition/written.ts';

/* The last three chapters: calls, errors, and constants and limits. */

const BUILT_IN_ERRORS: Record<(typeof VIOLATION_CODES)[number], string> = {
  REQUIRED: 'A required field is empty.',
  BAD_VALUE: 'A value does not fit its field.',
  UNKNOWN_FIELD: 'There is no such field.',
  READ_ONLY: 'People do not set this field.',
  NOT_UNIQUE: 'Another record has the same value.',
  OVERLAP: 'Another record takes the same time.',
  LOCKED: 'The record is locked.',
  RULE_BROKEN: 'A rule with no error of its own is broken.',
};

/** Those that people meet. The rest concern only whoever writes the definition or runs the server. */
const LIMIT_WORDS: Partial<Record<keyof Limits, string>> = {
  uploadBytes: 'An uploaded file',
  csvBytes: 'An imported CSV file',
  workbookBytes: 'An imported workbook, unzipped',
  bodyBytes: 'One request',
  pageRecords: 'Records in one page of a list',
  batchRequests: 'Changes in one batch',
  actionWrites: 'Changes that one action sets off',
  readSeconds: 'Seconds for one read',
};

function outlineItems(outline: Outline, wording: Wording, written: Written): Item[] {
  return [...outline].map(([key, part]) => {
    const [name, own] = [code(key), written.at(key)];
    if (part instanceof Map) return { text: prose`${name}:`, items: outlineItems(part, wording, own) };
    if ('kind' in part) return { text: prose`${name}: ${wording.say(part, own, 'value')}` };
    const inner = wording.naming(
      Object.fromEntries(part.loops.map((loop) => [loop.variable, `that ${itemNoun(loop.list)}`])),
    );
    const sources = part.loops.map((loop, index) => {
      const source = inner.say(loop.list, own.at('for', own.at('for').keys[index] ?? ''), 'value');
      return prose`each ${itemNoun(loop.list)} in ${source}`;
    });
    return {
      text: prose`${name}, for ${joined(sources, ' and ')}:`,
      items: outlineItems(part.outline, inner, own),
    };
  });
}

export function callsChapter(app: App): Block[] {
  const written = writtenApp(app).at('calls');
  const queries = [...app.queries.values()].map(({ name, label, help, roles, input, returns }): Item => {
    const callers = roles
      ? anyOf([...new Set([...roles, 'admin'])].map((role) => roleLabel(app.roles.get(role)!)))
      : 'everyone who is signed in';
    const asks = input.size > 0 && `It asks for ${allOf(labels(input.values()))}.`;
    return {
      text: joined(
        [
          strong(`${label}.`),
          sentence(help),
          prose`At ${code(`/api/calls/${name}`)}, for ${callers}.`,
          asks,
          'It answers:',
        ],
        ' ',
      ),
      items: outlineItems(returns, new Wording({ app, input }), written.at(name, 'returns')),
    };
  });
  const webhooks = [...app.webhooks.values()].map((webhook): Item => {
    const { name, label, help, entity, addressVariable, body } = webhook;
    const senders = actionsOf(app).filter(({ steps }) =>
      deedsOf(steps).some((deed) => deed.kind === 'call' && deed.webhook === webhook),
    );
    const sent = prose`Sent by ${anyOf(labels(senders).map(inQuotes)) || 'no action'}, to the address in the setting ${code(addressVariable)}.`;
    return {
      text: joined([strong(`${label}.`), sentence(help), sent, body.size > 0 && 'It holds:'], ' '),
      items: outlineItems(body, new Wording({ app, entity }), written.at(name, 'body')),
    };
  });
  return [
    ...paragraph(
      prose`Other programs can do all that a person can, under the same rules and permissions: ${code('/api/openapi.json')} lists how.`,
      queries.length + webhooks.length === 0 && 'The app has no calls of its own.',
    ),
    ...under('Questions that it answers', list(queries)),
    ...under('What it tells other systems', list(webhooks)),
  ];
}

export function errorsChapter(app: App): Block[] {
  const uses: { objection: Objection | null; wording: Wording; by: string }[] = [
    ...actionsOf(app).map(({ objection, entity, input, label }) => ({
      objection,
      wording: new Wording({ app, entity, input }),
      by: `${inQuotes(label)} on ${inSentence(entity.plural)}`,
    })),
    ...[...app.entities.values()].flatMap((entity) =>
      entity.rules.map((rule) => ({
        objection: rule.objection,
        wording: wordingOfRule(app, entity, rule),
        by: `A rule of ${inSentence(entity.plural)}`,
      })),
    ),
  ];
  const errors = writtenApp(app).at('errors');
  const rows = errors.keys.map((name) => {
    const text = errors.at(name).text || errors.at(name, 'message').text;
    const own = uses.filter(({ objection }) => objection?.code === name);
    const message = own[0] ? own[0].wording.message(own[0].objection!.message, text) : inQuotes(text);
    return [code(name), message, [...new Set(own.map(({ by }) => by))].join('; ') || 'Nothing'];
  });
  const builtIn = Object.entries(BUILT_IN_ERRORS).map(([name, meaning]) => [code(name), meaning]);
  return [
    ...orElse(table('Errors', ['Code', 'Message', 'Given by'], rows), 'The app has no errors of its own.'),
    ...under('In every app', table('Built-in errors', ['Code', 'Meaning'], builtIn)),
  ];
}

export function constantsChapter(app: App, limits: Limits): Block[] {
  const constants = [...app.constants.keys()].map((name) => {
    const written = writtenApp(app).at('constants', name);
    const value = (written.text || written.at('value').text).replace(/^\[(.*)\]$/, '$1');
    return [written.at('label').text || sentenceCase(name), value, sentence(written.at('help').text)];
  });
  const bounds = (Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]).flatMap((limit) => {
    const isSize = limit.endsWith('Bytes');
    const amount = (isSize ? limits[limit] / 2 ** 20 : limits[limit]).toLocaleString('en');
    return LIMIT_WORDS[limit]
      ? [[LIMIT_WORDS[limit], isSize ? `${amount} MB` : amount, code(limitSetting(limit))]]
      : [];
  });
  return [
    ...orElse(table('Constants', ['Constant', 'Value', 'Meaning'], constants), 'The app has no constants.'),
    ...under('Limits', table('Limits', ['What', 'At most', 'Setting'], bounds)),
  ];
}
