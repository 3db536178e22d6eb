import { checkerScope, tryExpression } from '../conditions/scope.ts';
import { declaredFields, isRef, type App, type Entity, type Field, type Input } from '../definition/model.ts';
import { sentenceCase } from '../definition/names.ts';
import { literal } from '../expression/build.ts';
import { ExpressionError } from '../expression/faults.ts';
import { fromJson } from '../expression/values.ts';
import { typeOfField } from '../expression/types.ts';
import { isNumeric, isSequence, isSetByEngine } from '../fields/field-types.ts';
import { DEFAULT_SEQUENCE_PATTERN, numberInSeries, seriesOn } from '../fields/sequence.ts';
import type { Limits } from '../limits.ts';
import type { HandbookBlock, Diagram, ProsePiece } from '../protocol/handbook.ts';
import {
  code,
  heading,
  joined,
  labels,
  list,
  paragraph,
  sentence,
  strong,
  table,
  type Filling,
} from './prose.ts';
import { Wording } from './wording.ts';
import { appSource, fieldSource, type SourceText } from '../definition/source-text.ts';
import {
  expressionMessages,
  handbookMessages,
  recordMessages,
  type HandbookMessages,
} from '../messages/topics.ts';

type ChapterMessages = HandbookMessages['entities'];

export function kindOf(app: App, { type, target, currency, unit, multiple, table }: Input): string {
  const messages = handbookMessages(app).entities;
  if (table) return messages.table({ plural: target!.plural });
  if (target) return messages[multiple ? 'links' : 'link']({ plural: target.plural });
  if (currency) return messages.amount({ currency });
  const kind = recordMessages(app).typesInHandbook[type];
  return `${multiple ? messages.several({ kind }) : kind}${unit ? ` (${unit})` : ''}`;
}

function boundsOf({ type, min, max }: Input, messages: ChapterMessages): string | null {
  const unit = isNumeric({ type }) ? '' : messages.characters;
  if (min !== undefined && max !== undefined)
    return messages.between({ least: `${min}`, most: `${max}${unit}` });
  if (min !== undefined) return messages.atLeast({ least: `${min}${unit}` });
  return max === undefined ? null : messages.atMost({ most: `${max}${unit}` });
}

function deletionOf(
  { target, onDelete, entity, multiple }: Input & Partial<Field>,
  messages: ChapterMessages,
): string | null {
  if (!target || !entity || target.name === 'user' || !onDelete || onDelete === 'restrict') return null;
  return onDelete === 'clear'
    ? messages[multiple ? 'unlists' : 'clears']({ target: target.label })
    : messages.cascades({ target: target.label, entity: entity.label });
}

/** The details of a field, or of an input. `entity` is what its expressions speak of. */
export function fieldSentences(
  app: App,
  entity: Entity | null,
  field: Input & Partial<Field>,
  written: SourceText,
  input?: Map<string, Input>,
): Filling[] {
  const { formula, initial, where, showWhen, pattern, conversation } = field;
  const messages = handbookMessages(app).entities;
  const { allOf, anyOf, choice } = expressionMessages(app);
  const wording = new Wording({ app, entity, input, names: { it: choice } });
  const given = field.default === undefined ? [] : [field.default].flat();
  const single = typeOfField({ ...field, multiple: false });
  const defaults = given.map((value) => wording.words(literal(fromJson(value, single), single), 'value')!);
  return [
    sentence(field.help),
    field.required && !isSetByEngine(field) && messages.required,
    field.unique && messages.unique,
    field.values && `${anyOf({ items: labels(field.values) }) || messages.noValues}.`,
    boundsOf(field, messages),
    field.shown_places !== undefined && messages.shownPlaces({ count: field.shown_places }),
    pattern && !isSequence(field) && messages.matches.rich({ pattern: code(pattern) }),
    pattern &&
      isSequence(field) &&
      pattern !== DEFAULT_SEQUENCE_PATTERN &&
      messages.numbered.rich({ pattern: code(numberInSeries(seriesOn(pattern, 'YYYY-MM-DD'), 1)) }),
    field.accept && messages.takes({ kinds: field.accept }),
    field.max_size !== undefined &&
      written.at('max_size').text &&
      messages.atMost({ most: written.at('max_size').text }),
    formula && messages.formula.rich({ value: wording.say(formula, written.at('formula'), 'value') }),
    defaults.length > 0 && messages.startsAs.rich({ value: allOf({ items: defaults }) }),
    initial && messages.startsAs.rich({ value: wording.say(initial, written.at('initial'), 'value') }),
    field.table && messages.rows.rich({ rows: wording.say(field.table.rows, written.at('rows'), 'value') }),
    where && messages.onlyWhere.rich({ condition: wording.say(where, written.at('where')) }),
    field.measuredBy &&
      messages.measuredBy({ as: field.measuredBy.as, field: labels(field.measuredBy.path).join(' › ') }),
    showWhen && messages.shownWhen.rich({ condition: wording.say(showWhen, written.at('show_when')) }),
    field.tree && messages.tree,
    conversation &&
      messages.conversation({
        target: field.target!.label,
        text: conversation.text.label,
        author: conversation.author.label,
        at: conversation.at.label,
      }),
    conversation &&
      conversation.replies.length > 0 &&
      messages.replies({ actions: labels(conversation.replies.map(({ action }) => action)) }),
    field.readonly && messages.readonly,
    deletionOf(field, messages),
  ];
}

function relationships(app: App): Diagram[] {
  const messages = handbookMessages(app).entities;
  const refs = [...app.entities.values()].flatMap(declaredFields).filter(isRef);
  const linked = [...app.entities.values()].filter((entity) =>
    refs.some((ref) => ref.entity === entity || ref.target === entity),
  );
  const edges = linked.flatMap((entity, from) =>
    [...new Set(refs.filter((ref) => ref.entity === entity).map(({ target }) => target))].map((target) => {
      const names = refs
        .filter((ref) => ref.entity === entity && ref.target === target)
        .map((ref) => (ref === entity.ownedBy?.via ? messages.partOf : ref.label));
      const label =
        names.length > 3
          ? messages.andMore({ first: names.slice(0, 2).join(', '), count: names.length - 2 })
          : names.join(', ');
      return { from, to: linked.indexOf(target), label: label === target.label ? '' : label };
    }),
  );
  const title = messages.diagram;
  return edges.length > 0 ? [{ kind: 'relationships', title, nodes: labels(linked), edges }] : [];
}

/** What a named condition or value stands for. */
export function defineInWords(app: App, limits: Limits, entity: Entity, name: string): ProsePiece {
  const written = appSource(app).at('entities', entity.name, 'define', name);
  const scope = checkerScope({ app, limits }, { entity, names: ['me', 'old'], calendars: true });
  const checked = tryExpression(name, scope);
  return checked instanceof ExpressionError
    ? code(written.text)
    : new Wording({ app, entity }).say(checked, written, 'value');
}

function entityBlocks(app: App, limits: Limits, entity: Entity): HandbookBlock[] {
  const messages = handbookMessages(app).entities;
  const { label, ownedBy, title } = entity;
  const lists = [...entity.lists.values()].map((one) => [
    one.label,
    messages.list({ plural: one.via.entity.plural }),
    one.owned
      ? messages.lines
      : messages[one.via.multiple ? 'listing' : 'referring']({ field: one.via.label }),
  ]);
  const terms = [...entity.defines.keys()].map((name) => ({
    text: messages.standsFor.rich({
      name: strong(sentenceCase(name)),
      meaning: defineInWords(app, limits, entity, name),
    }),
  }));
  return [
    heading(label),
    ...paragraph(
      sentence(entity.help),
      entity === app.user && messages.user,
      ownedBy && messages.owned({ owner: ownedBy.via.target.label }),
      title && !ownedBy && messages.knownBy({ field: title.label }),
    ),
    ...table(messages.fieldsOf({ entity: label }), Object.values(messages.head), [
      ...declaredFields(entity).map((field) => [
        field.label,
        kindOf(app, field),
        joined(fieldSentences(app, entity, field, fieldSource(app, field)), ' '),
      ]),
      ...lists,
    ]),
    ...list(terms),
  ];
}

export function entitiesChapter(app: App, limits: Limits): HandbookBlock[] {
  const entities = [...app.entities.values()].filter((entity) => entity !== app.user);
  return [
    ...paragraph(handbookMessages(app).entities.lead),
    ...relationships(app),
    ...[...entities, app.user].flatMap((entity) => entityBlocks(app, limits, entity)),
  ];
}
