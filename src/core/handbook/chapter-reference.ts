import { actionsOf } from '../analysis/app-facts.ts';
import type { App, RuleMessage, JsonTemplate, NamedQuery, Webhook } from '../definition/model.ts';
import { sentenceCase } from '../definition/names.ts';
import { operationsOf } from '../definition/parts.ts';
import { DEFAULT_LIMITS, limitSetting, type Limits } from '../limits.ts';
import type { HandbookBlock, HandbookItem, ProsePiece } from '../protocol/handbook.ts';
import { VIOLATION_CODES } from '../protocol/problems.ts';
import { roleLabel } from './chapter-roles.ts';
import { wordingOfRule } from './chapter-rules.ts';
import {
  code,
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
  type Filling,
} from './prose.ts';
import { Wording } from './wording.ts';
import { appSource, type SourceText } from '../definition/source-text.ts';
import { handbookMessages, type HandbookMessages } from '../messages/topics.ts';

/* The last three chapters: calls, errors, and constants and limits. */

function templateItems(
  jsonTemplate: JsonTemplate,
  wording: Wording,
  written: SourceText,
  messages: HandbookMessages['steps'],
): HandbookItem[] {
  return [...jsonTemplate].map(([key, part]) => {
    const [name, own] = [code(key), written.at(key)];
    if (part instanceof Map)
      return { text: prose`${name}:`, items: templateItems(part, wording, own, messages) };
    if ('kind' in part) return { text: prose`${name}: ${wording.say(part, own, 'value')}` };
    const inner = wording.naming(
      Object.fromEntries(
        part.loops.map((loop) => [
          loop.variable,
          wording.phrases.that({ entity: wording.itemOf(loop.list) }),
        ]),
      ),
    );
    const sources = part.loops.map((loop, index) => {
      const source = inner.say(loop.list, own.at('for', own.at('for').keys[index] ?? ''), 'value');
      return messages.each.rich({ item: wording.itemOf(loop.list), list: source });
    });
    return {
      text: prose`${name}, ${messages.for.rich({ each: joined(sources, wording.phrases.and) })}:`,
      items: templateItems(part.jsonTemplate, inner, own, messages),
    };
  });
}

/** All about a call but its label, with an item for each key of its JSON. */
interface CallInWords {
  sentences: Filling[];
  items: HandbookItem[];
}

export function queryInWords(app: App, { name, help, roles, input, returns }: NamedQuery): CallInWords {
  const { calls: messages, steps, anyOf } = handbookMessages(app);
  const callers = roles
    ? anyOf({ items: [...new Set([...roles, 'admin'])].map((role) => roleLabel(app, app.roles.get(role)!)) })
    : messages.everyone;
  return {
    sentences: [
      sentence(help),
      messages.at.rich({ path: code(`/api/calls/${name}`), callers }),
      input.size > 0 && messages.asks({ inputs: labels(input.values()) }),
      messages.answers,
    ],
    items: templateItems(
      returns,
      new Wording({ app, input }),
      appSource(app).at('calls', name, 'returns'),
      steps,
    ),
  };
}

export function webhookInWords(app: App, webhook: Webhook): CallInWords {
  const { calls: messages, steps } = handbookMessages(app);
  const { name, help, entity, addressVariable, body } = webhook;
  const senders = actionsOf(app).filter((action) =>
    operationsOf(action.steps).some((op) => op.kind === 'call' && op.webhook === webhook),
  );
  const sent = messages.sentBy.rich({ actions: labels(senders), setting: code(addressVariable) });
  return {
    sentences: [sentence(help), sent, body.size > 0 && messages.holds],
    items: templateItems(body, new Wording({ app, entity }), appSource(app).at('calls', name, 'body'), steps),
  };
}

export function callsChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).calls;
  const itemOf = (label: string, { sentences, items }: CallInWords): HandbookItem => ({
    text: joined([strong(`${label}.`), ...sentences], ' '),
    items,
  });
  const queries = [...app.queries.values()].map((query) => itemOf(query.label, queryInWords(app, query)));
  const webhooks = [...app.webhooks.values()].map((hook) => itemOf(hook.label, webhookInWords(app, hook)));
  return [
    ...paragraph(
      messages.lead.rich({ path: code('/api/openapi.json') }),
      queries.length + webhooks.length === 0 && messages.none,
    ),
    ...under(messages.queries, list(queries)),
    ...under(messages.webhooks, list(webhooks)),
  ];
}

function usesOfError(
  app: App,
  name: string,
): { ruleMessage: RuleMessage | null; wording: Wording; by: string }[] {
  const messages = handbookMessages(app).errors;
  return [
    ...actionsOf(app).map(({ ruleMessage, entity, input, label }) => ({
      ruleMessage,
      wording: new Wording({ app, entity, input }),
      by: messages.byAction({ action: label, plural: entity.plural }),
    })),
    ...[...app.entities.values()].flatMap((entity) =>
      entity.rules.map((rule) => ({
        ruleMessage: rule.ruleMessage,
        wording: wordingOfRule(app, entity, rule),
        by: messages.byRule({ plural: entity.plural }),
      })),
    ),
  ].filter(({ ruleMessage }) => ruleMessage?.code === name);
}

/** An error's message. Only where it is used is it known which record it speaks of. */
export function errorInWords(app: App, name: string): ProsePiece {
  const written = appSource(app).at('errors', name);
  const text = written.text || written.at('message').text;
  const [use] = usesOfError(app, name);
  return use ? use.wording.message(use.ruleMessage!.message, text) : handbookMessages(app).inQuotes({ text });
}

export function errorsChapter(app: App): HandbookBlock[] {
  const { errors: messages, chapters } = handbookMessages(app);
  const rows = appSource(app)
    .at('errors')
    .keys.map((name) => [
      code(name),
      errorInWords(app, name),
      [...new Set(usesOfError(app, name).map(({ by }) => by))].join('; ') || messages.byNothing,
    ]);
  const builtIn = VIOLATION_CODES.map((name) => [code(name), messages.builtIn[name]]);
  return [
    ...orElse(table(chapters.errors, Object.values(messages.head), rows), messages.none),
    ...under(messages.everywhere, table(messages.builtInTitle, Object.values(messages.builtInHead), builtIn)),
  ];
}

export function constantsChapter(app: App, limits: Limits): HandbookBlock[] {
  const { constants: messages, figure } = handbookMessages(app);
  const named: Partial<Record<keyof Limits, string>> = messages.limits;
  const constants = [...app.constants.keys()].map((name) => {
    const written = appSource(app).at('constants', name);
    const value = (written.text || written.at('value').text).replace(/^\[(.*)\]$/, '$1');
    return [written.at('label').text || sentenceCase(name), value, sentence(written.at('help').text)];
  });
  const bounds = (Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]).flatMap((limit) => {
    const isSize = limit.endsWith('Bytes');
    const amount = figure({ number: isSize ? limits[limit] / 2 ** 20 : limits[limit] });
    return named[limit] ? [[named[limit], isSize ? `${amount} MB` : amount, code(limitSetting(limit))]] : [];
  });
  return [
    ...orElse(table(messages.title, Object.values(messages.head), constants), messages.none),
    ...under(messages.limitsTitle, table(messages.limitsTitle, Object.values(messages.limitsHead), bounds)),
  ];
}
