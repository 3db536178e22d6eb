import {
  declaredFields,
  RECORD_PARTS,
  type App,
  type Entity,
  type Field,
  type Input,
} from '../../definition/model.ts';
import { sentenceCase } from '../../definition/names.ts';
import { entityKey, fieldKey } from '../../definition/schema-keys.ts';
import { appSource } from '../../definition/source-text.ts';
import { keysAt, valueAt } from '../../editing/document.ts';
import type { Path } from '../../editing/path.ts';
import type { Choice } from '../../fields/field-spec.ts';
import { isState } from '../../fields/field-types.ts';
import { defineInWords, fieldSentences, kindOf } from '../../handbook/chapter-entities.ts';
import { audienceInWords } from '../../handbook/chapter-roles.ts';
import { labels, sentence } from '../../handbook/prose.ts';
import type { Limits } from '../../limits.ts';
import { handbookMessages, planMessages } from '../../messages/topics.ts';
import { ownKeys, type Facts, type Part } from './part.ts';

function valuePart(app: App, { value, label, color, help }: Choice, field: string, path: Path): Part {
  const { parts, facts } = planMessages(app);
  return {
    kind: 'value',
    name: value,
    label,
    phrase: parts.value({ label, field }),
    keys: keysAt(app, [...path, 'values', value]),
    facts: () => ({
      main: [sentence(help)],
      minor: [facts.called({ label }), color && facts.color({ color })],
    }),
    children: [],
  };
}

/** What a field and an input have in common. `path` leads to it in the file. */
export function inputPart(
  app: App,
  entity: Entity | null,
  input: Input,
  path: Path,
  others?: Map<string, Input>,
): Omit<Part, 'kind' | 'phrase'> {
  const { name, label, scale, values = [], editable } = input;
  const { facts } = planMessages(app);
  return {
    name,
    label,
    keys: ownKeys(app, path, 'values'),
    facts: () => ({
      main: [
        `${kindOf(app, input)}.`,
        ...fieldSentences(app, entity, input, appSource(app).at(...path), others),
        editable && facts.editable,
      ],
      minor: [facts.called({ label }), scale !== undefined && facts.places({ count: scale })],
    }),
    // The roles of a user are values that nobody wrote.
    children: valueAt(app, [...path, 'values'])
      ? values.map((value) => valuePart(app, value, label, path))
      : [],
  };
}

function fieldPart(app: App, field: Field): Part {
  const { entity, label, target } = field;
  const { parts, facts } = planMessages(app);
  const part = inputPart(app, entity, field, ['entities', entity.name, 'fields', field.name]);
  const first = isState(field) ? field.values![0] : undefined;
  const list = [...(target?.lists.values() ?? [])].find(({ via }) => via === field);
  function allFacts(): Facts {
    const { main, minor } = part.facts();
    return {
      main: [
        ...main,
        first && facts.firstStatus({ label: first.label }),
        field === entity.ownedBy?.via && handbookMessages(app).entities.owned({ owner: target!.label }),
        list && facts.listedAs({ table: target!.label, list: list.label }),
      ],
      minor,
    };
  }
  return {
    ...part,
    kind: 'field',
    schemaKey: fieldKey(field),
    phrase: parts.field({ label, table: entity.label }),
    keys: { ...part.keys, first: first?.value },
    facts: allFacts,
  };
}

function definePart(app: App, limits: Limits, entity: Entity, name: string): Part {
  const written = appSource(app).at('entities', entity.name, 'define', name);
  const { parts, facts } = planMessages(app);
  const label = sentenceCase(name);
  return {
    kind: 'define',
    name,
    label,
    phrase: parts.define({ label, table: entity.label }),
    keys: { value: written.text },
    facts: () => ({ main: [facts.standsFor.rich({ value: defineInWords(app, limits, entity, name) })] }),
    children: [],
  };
}

/** `behaviour` is the table's actions and rules. */
export function tablePart(app: App, limits: Limits, entity: Entity, behaviour: Part[]): Part {
  const { name, label, plural, title, key } = entity;
  const { parts, facts } = planMessages(app);
  const fields = declaredFields(entity);
  return {
    kind: 'table',
    name,
    schemaKey: entityKey(entity),
    label,
    phrase: parts.table({ label }),
    // The title may change with the order of the fields.
    keys: { ...ownKeys(app, ['entities', name], 'fields', 'define'), title: title?.name },
    facts: () => ({
      main: [sentence(entity.help), ...RECORD_PARTS.flatMap((part) => audienceInWords(app, entity, part))],
      minor: [
        facts.called({ label }),
        facts.plural({ plural }),
        title && handbookMessages(app).entities.knownBy({ field: title.label }),
        !key.system && facts.key({ field: key.label }),
      ],
      list: {
        items: labels(fields),
        say: ({ items, how }) => (how === 'all' ? facts.fields({ items }) : ''),
      },
    }),
    children: [
      ...fields.map((field) => fieldPart(app, field)),
      ...[...entity.defines.keys()].map((define) => definePart(app, limits, entity, define)),
      ...behaviour,
    ],
  };
}
