import type { App, NamedQuery, Webhook } from '../../definition/model.ts';
import { sentenceCase } from '../../definition/names.ts';
import { asList, keysAt, textIn } from '../../editing/document.ts';
import { errorInWords, queryInWords, webhookInWords } from '../../handbook/chapter-reference.ts';
import { sentence } from '../../handbook/prose.ts';
import { languageOf } from '../../messages/languages.ts';
import { expressionMessages, planMessages } from '../../messages/topics.ts';
import { labelFacts, onOneLine, ownKeys, type Part } from './part.ts';
import { inputPart } from './table-parts.ts';

function appPart(app: App): Part {
  const { parts, facts } = planMessages(app);
  const keys = ownKeys(app, ['app']);
  const region = (): string =>
    new Intl.DisplayNames(languageOf(app.language ?? app.locale), { type: 'language' }).of(app.locale)!;
  return {
    kind: 'app',
    name: 'app',
    label: app.name,
    phrase: parts.app,
    keys,
    facts: () => ({
      main: [
        facts.named({ name: textIn(keys.name) }),
        app.purpose && facts.purpose({ purpose: app.purpose.trim() }),
        facts.clock({ zone: app.timezone.replaceAll('_', ' ') }),
        facts.region({ region: region() }),
        ...labelFacts(app, keys),
      ],
    }),
    children: [],
  };
}

function callPart(app: App, call: NamedQuery | Webhook): Part {
  const { name, label } = call;
  const { parts, facts } = planMessages(app);
  const isQuery = 'returns' in call;
  return {
    kind: 'call',
    name,
    label,
    phrase: parts.call({ label }),
    keys: ownKeys(app, ['calls', name], 'input'),
    facts() {
      const { sentences, items } = isQuery ? queryInWords(app, call) : webhookInWords(app, call);
      return {
        main: [...sentences, ...items.map(onOneLine)],
        minor: [
          facts.called({ label }),
          !isQuery && call.entity && facts.sentFor({ plural: call.entity.plural }),
          !isQuery && call.secretVariable && facts.signed({ setting: call.secretVariable }),
        ],
      };
    },
    children: [...(isQuery ? call.input.values() : [])].map((input) => ({
      ...inputPart(app, null, input, ['calls', name, 'input', input.name]),
      kind: 'input',
      phrase: parts.input({ label: input.label, owner: label }),
    })),
  };
}

function errorPart(app: App, name: string): Part {
  const keys = ownKeys(app, ['errors', name]);
  return {
    kind: 'error',
    name,
    label: '',
    phrase: planMessages(app).parts.error,
    keys,
    facts: () => ({ main: [errorInWords(app, name)], minor: labelFacts(app, keys) }),
    children: [],
  };
}

function constantPart(app: App, name: string): Part {
  const { parts, facts } = planMessages(app);
  const { yes, no } = expressionMessages(app);
  const keys = ownKeys(app, ['constants', name]);
  const label = textIn(keys.label) || sentenceCase(name);
  const values = asList(keys.value).map((value) =>
    value === true ? yes : value === false ? no : textIn(value),
  );
  return {
    kind: 'constant',
    name,
    label,
    phrase: parts.constant({ label }),
    keys,
    facts: () => ({
      main: [facts.standsFor({ value: values.join(', ') }), sentence(textIn(keys.help))],
      minor: [facts.called({ label })],
    }),
    children: [],
  };
}

/** The app's name and region, and its calls, errors and constants. */
export function settingParts(app: App): Part[] {
  return [
    appPart(app),
    ...[...app.queries.values(), ...app.webhooks.values()].map((call) => callPart(app, call)),
    ...Object.keys(keysAt(app, ['errors'])).map((name) => errorPart(app, name)),
    ...[...app.constants.keys()].map((name) => constantPart(app, name)),
  ];
}
