import {
  isForPeople,
  type Action,
  type App,
  type Entity,
  type Input,
  type Rule,
} from '../../definition/model.ts';
import { schemaKey } from '../../definition/schema-keys.ts';
import { asList } from '../../editing/document.ts';
import type { Path } from '../../editing/path.ts';
import { isYamlMap, type YamlValue } from '../../editing/write-yaml.ts';
import { ruleSentences } from '../../handbook/chapter-rules.ts';
import { actionInWords, actionSentences } from '../../handbook/chapter-states.ts';
import type { Filling } from '../../handbook/prose.ts';
import { planMessages } from '../../messages/topics.ts';
import { labelFacts, onOneLine, ownKeys, type Part } from './part.ts';
import { inputPart } from './table-parts.ts';

function labelsOfSteps(app: App, steps: YamlValue | undefined): Filling[] {
  return asList(steps)
    .filter(isYamlMap)
    .flatMap((step) => [...labelFacts(app, step), ...labelsOfSteps(app, step.do)]);
}

/** An action's inputs, or the columns of one that is a table. */
function inputParts(app: App, entity: Entity, inputs: Map<string, Input>, path: Path, owner: string): Part[] {
  return [...inputs.values()].map((input) => {
    const { name, label, target, table } = input;
    const own = [...path, name];
    return {
      ...inputPart(app, entity, input, own, inputs),
      kind: 'input',
      phrase: planMessages(app).parts.input({ label, owner }),
      ...(table && {
        keys: ownKeys(app, own, 'columns'),
        children: inputParts(app, target!, table.columns, [...own, 'columns'], label),
      }),
    };
  });
}

function actionPart(app: App, action: Action): Part {
  const { name, label, entity, input } = action;
  const { parts, facts } = planMessages(app);
  const path = ['workflows', entity.name, name];
  const keys = ownKeys(app, path, 'input');
  return {
    kind: 'action',
    name,
    schemaKey: schemaKey('action', name, entity.name),
    label,
    phrase: parts.action({ label, table: entity.label }),
    keys,
    facts: () => ({
      main: [...actionSentences(app, action), ...actionInWords(app, action).items!.map(onOneLine)],
      minor: [
        facts.called({ label }),
        isForPeople(action) && action.awaited && facts.inInbox,
        ...labelsOfSteps(app, keys.do),
      ],
    }),
    children: inputParts(app, entity, input, [...path, 'input'], label),
  };
}

function rulePart(app: App, entity: Entity, rule: Rule, position: number): Part {
  const { parts, facts } = planMessages(app);
  const keys = ownKeys(app, ['rules', entity.name, position]);
  const shownAt = rule.field && (entity.fields.get(rule.field) ?? entity.lists.get(rule.field));
  return {
    kind: 'rule',
    name: null,
    label: '',
    phrase: parts.rule({ table: entity.label }),
    keys,
    facts: () => ({
      main: ruleSentences(app, entity, rule),
      minor: [shownAt && facts.shownAt({ field: shownAt.label }), ...labelFacts(app, keys)],
    }),
    children: [],
  };
}

/** A table's actions and rules. */
export function behaviourParts(app: App, entity: Entity): Part[] {
  return [
    ...[...entity.actions.values()].map((action) => actionPart(app, action)),
    ...entity.rules.filter(({ line }) => line !== null).map((rule, at) => rulePart(app, entity, rule, at)),
  ];
}
