import { declaredFields, isRef, type App, type Entity, type Field, type Input } from '../definition/model.ts';
import { inSentence } from '../definition/names.ts';
import { literal } from '../expression/build.ts';
import { fromJson } from '../expression/values.ts';
import { typeOfField } from '../expression/types.ts';
import type { FieldTypeName } from '../fields/field-spec.ts';
import type { Block, Diagram, Prose } from '../protocol/handbook.ts';
import {
  allOf,
  anyOf,
  code,
  heading,
  joined,
  labels,
  list,
  paragraph,
  prose,
  sentence,
  table,
} from './prose.ts';
import { Wording } from './wording.ts';
import { writtenApp, writtenField } from '../definition/written.ts';

const KINDS: Record<FieldTypeName, string> = {
  text: 'Text',
  longtext: 'Long text',
  email: 'E-mail address',
  url: 'Web address',
  phone: 'Phone number',
  integer: 'Whole number',
  decimal: 'Number',
  boolean: 'Yes or no',
  date: 'Date',
  time: 'Time of day',
  datetime: 'Date and time',
  choice: 'Choice',
  state: 'State',
  ref: 'Link',
  file: 'File',
  sequence: 'Running number',
};

function kindOf({ type, target, currency, unit, multiple }: Input): string {
  if (target) return `Link to ${inSentence(target.plural)}`;
  if (currency) return `Amount in ${currency}`;
  return `${KINDS[type]}${multiple ? 's' : ''}${unit ? ` (${unit})` : ''}`;
}

function boundsOf({ type, min, max }: Field): string | null {
  const unit = ['integer', 'decimal'].includes(type) ? '' : ' characters';
  if (min !== undefined && max !== undefined) return `From ${min} to ${max}${unit}.`;
  return min !== undefined ? `At least ${min}${unit}.` : max !== undefined ? `At most ${max}${unit}.` : null;
}

function deletionOf({ target, onDelete, entity }: Field): string | null {
  if (!target || target.name === 'user' || !onDelete || onDelete === 'restrict') return null;
  const fate = onDelete === 'clear' ? 'empties this field' : `deletes the ${inSentence(entity.label)} too`;
  return `Deleting the ${inSentence(target.label)} ${fate}.`;
}

function detailsOf(app: App, field: Field): Prose {
  const { entity, formula, initial, where, pattern, type } = field;
  const written = writtenField(app, field);
  const wording = new Wording({ app, entity, names: { it: 'the choice' } });
  const given = field.default === undefined ? [] : [field.default].flat();
  const single = typeOfField({ ...field, multiple: false });
  const defaults = given.map((value) => wording.words(literal(fromJson(value, single), single), 'value')!);
  return joined(
    [
      sentence(field.help),
      field.required && type !== 'state' && type !== 'sequence' && 'Required.',
      field.unique && 'No two are the same.',
      field.values && `${anyOf(labels(field.values)) || 'No values'}.`,
      boundsOf(field),
      pattern && prose`${type === 'sequence' ? 'Numbered as' : 'Must match'} ${code(pattern)}.`,
      field.accept && `Takes ${anyOf(field.accept)}.`,
      field.max_size !== undefined &&
        written.at('max_size').text &&
        `At most ${written.at('max_size').text}.`,
      formula && prose`Worked out as ${wording.say(formula, written.at('formula'), 'value')}.`,
      defaults.length > 0 && `Starts as ${allOf(defaults)}.`,
      initial && prose`Starts as ${wording.say(initial, written.at('initial'), 'value')}.`,
      where && prose`Only where ${wording.say(where, written.at('where'))}.`,
      field.readonly && 'Set by the app, never typed.',
      deletionOf(field),
    ],
    ' ',
  );
}

function relationships(app: App): Diagram[] {
  const refs = [...app.entities.values()].flatMap(declaredFields).filter(isRef);
  const linked = [...app.entities.values()].filter((entity) =>
    refs.some((ref) => ref.entity === entity || ref.target === entity),
  );
  const edges = linked.flatMap((entity, from) =>
    [...new Set(refs.filter((ref) => ref.entity === entity).map(({ target }) => target))].map((target) => {
      const names = refs
        .filter((ref) => ref.entity === entity && ref.target === target)
        .map((ref) => (ref === entity.ownedBy?.via ? 'part of' : ref.label));
      const label =
        names.length > 3 ? `${names.slice(0, 2).join(', ')} and ${names.length - 2} more` : names.join(', ');
      return { from, to: linked.indexOf(target), label: label === target.label ? '' : label };
    }),
  );
  const title = 'How the records refer to each other';
  return edges.length > 0 ? [{ kind: 'relationships', title, nodes: labels(linked), edges }] : [];
}

function entityBlocks(app: App, entity: Entity): Block[] {
  const { label, ownedBy, title } = entity;
  const lists = [...entity.lists.values()].map((one) => [
    one.label,
    `List of ${inSentence(one.via.entity.plural)}`,
    one.owned ? 'Entered and deleted with it.' : `Those that name it as their ${one.via.label}.`,
  ]);
  const terms = [...entity.defines.keys()].map((name) => ({
    text: prose`${code(name)} stands for ${code(writtenApp(app).at('entities', entity.name, 'define', name).text)}.`,
  }));
  return [
    heading(label),
    ...paragraph(
      sentence(entity.help),
      entity === app.user && 'Someone who can sign in.',
      ownedBy && `Each is part of one ${inSentence(ownedBy.via.target.label)}.`,
      title && !ownedBy && `Each is known by its ${title.label}.`,
    ),
    ...table(
      `Fields of ${label}`,
      ['Field', 'Holds', 'Details'],
      [
        ...declaredFields(entity).map((field) => [field.label, kindOf(field), detailsOf(app, field)]),
        ...lists,
      ],
    ),
    ...list(terms),
  ];
}

export function entitiesChapter(app: App): Block[] {
  const entities = [...app.entities.values()].filter((entity) => entity !== app.user);
  return [
    ...paragraph(
      'An entity is a kind of record. Besides its fields, every record keeps who made and last changed it, and when.',
    ),
    ...relationships(app),
    ...[...entities, app.user].flatMap((entity) => entityBlocks(app, entity)),
  ];
}
