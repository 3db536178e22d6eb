import { declaredFields, isRef, type App, type Entity, type Field, type Input } from '../definition/model.ts';
import { literal } from '../expression/build.ts';
import { fromJson } from '../expression/values.ts';
import { typeOfField } from '../expression/types.ts';
import { isNumeric, isSequence, isSetByEngine } from '../fields/field-types.ts';
import type { Block, Diagram, Prose } from '../protocol/handbook.ts';
import { code, heading, joined, labels, list, paragraph, sentence, table } from './prose.ts';
import { Wording } from './wording.ts';
import { writtenApp, writtenField } from '../definition/written.ts';
import { expressionWords, handbookWords, type HandbookWords } from '../words/topics.ts';

type Words = HandbookWords['entities'];

function kindOf({ type, target, currency, unit, multiple }: Input, words: Words): string {
  if (target) return words.link(target.plural);
  if (currency) return words.amount(currency);
  return `${multiple ? words.several(words.kinds[type]) : words.kinds[type]}${unit ? ` (${unit})` : ''}`;
}

function boundsOf({ type, min, max }: Field, words: Words): string | null {
  const unit = isNumeric({ type }) ? '' : words.characters;
  if (min !== undefined && max !== undefined) return words.between(`${min}`, `${max}${unit}`);
  if (min !== undefined) return words.atLeast(`${min}${unit}`);
  return max === undefined ? null : words.atMost(`${max}${unit}`);
}

function deletionOf({ target, onDelete, entity }: Field, words: Words): string | null {
  if (!target || target.name === 'user' || !onDelete || onDelete === 'restrict') return null;
  return onDelete === 'clear' ? words.clears(target.label) : words.cascades(target.label, entity.label);
}

function detailsOf(app: App, field: Field): Prose {
  const { entity, formula, initial, where, pattern, type } = field;
  const words = handbookWords(app.locale).entities;
  const { allOf, anyOf, choice } = expressionWords(app.locale);
  const written = writtenField(app, field);
  const wording = new Wording({ app, entity, names: { it: choice } });
  const given = field.default === undefined ? [] : [field.default].flat();
  const single = typeOfField({ ...field, multiple: false });
  const defaults = given.map((value) => wording.words(literal(fromJson(value, single), single), 'value')!);
  return joined(
    [
      sentence(field.help),
      field.required && !isSetByEngine(field) && words.required,
      field.unique && words.unique,
      field.values && `${anyOf(labels(field.values)) || words.noValues}.`,
      boundsOf(field, words),
      pattern && (isSequence(field) ? words.numbered : words.matches)(code(pattern)),
      field.accept && words.takes(field.accept),
      field.max_size !== undefined &&
        written.at('max_size').text &&
        words.atMost(written.at('max_size').text),
      formula && words.formula(wording.say(formula, written.at('formula'), 'value')),
      defaults.length > 0 && words.startsAs(allOf(defaults)),
      initial && words.startsAs(wording.say(initial, written.at('initial'), 'value')),
      where && words.onlyWhere(wording.say(where, written.at('where'))),
      field.readonly && words.readonly,
      deletionOf(field, words),
    ],
    ' ',
  );
}

function relationships(app: App): Diagram[] {
  const words = handbookWords(app.locale).entities;
  const refs = [...app.entities.values()].flatMap(declaredFields).filter(isRef);
  const linked = [...app.entities.values()].filter((entity) =>
    refs.some((ref) => ref.entity === entity || ref.target === entity),
  );
  const edges = linked.flatMap((entity, from) =>
    [...new Set(refs.filter((ref) => ref.entity === entity).map(({ target }) => target))].map((target) => {
      const names = refs
        .filter((ref) => ref.entity === entity && ref.target === target)
        .map((ref) => (ref === entity.ownedBy?.via ? words.partOf : ref.label));
      const label =
        names.length > 3 ? words.andMore(names.slice(0, 2).join(', '), names.length - 2) : names.join(', ');
      return { from, to: linked.indexOf(target), label: label === target.label ? '' : label };
    }),
  );
  const title = words.diagram;
  return edges.length > 0 ? [{ kind: 'relationships', title, nodes: labels(linked), edges }] : [];
}

function entityBlocks(app: App, entity: Entity): Block[] {
  const words = handbookWords(app.locale).entities;
  const { label, ownedBy, title } = entity;
  const lists = [...entity.lists.values()].map((one) => [
    one.label,
    words.list(one.via.entity.plural),
    one.owned ? words.lines : words.referring(one.via.label),
  ]);
  const terms = [...entity.defines.keys()].map((name) => ({
    text: words.standsFor(code(name), code(writtenApp(app).at('entities', entity.name, 'define', name).text)),
  }));
  return [
    heading(label),
    ...paragraph(
      sentence(entity.help),
      entity === app.user && words.user,
      ownedBy && words.owned(ownedBy.via.target.label),
      title && !ownedBy && words.knownBy(title.label),
    ),
    ...table(words.fieldsOf(label), words.head, [
      ...declaredFields(entity).map((field) => [field.label, kindOf(field, words), detailsOf(app, field)]),
      ...lists,
    ]),
    ...list(terms),
  ];
}

export function entitiesChapter(app: App): Block[] {
  const entities = [...app.entities.values()].filter((entity) => entity !== app.user);
  return [
    ...paragraph(handbookWords(app.locale).entities.lead),
    ...relationships(app),
    ...[...entities, app.user].flatMap((entity) => entityBlocks(app, entity)),
  ];
}
