import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { choicesWithin, firstChoices, fitsField } from '../../src/core/conditions/choices.ts';
import { withOperator } from '../../src/core/conditions/changes.ts';
import { showMessage, writeMessage } from '../../src/core/conditions/message.ts';
import { allOf, GAP, isUnfinished } from '../../src/core/conditions/model.ts';
import { operandField, operatorsOf } from '../../src/core/conditions/operators.ts';
import { printClause, printValueTerm } from '../../src/core/conditions/print.ts';
import { readCondition, readValueTerm } from '../../src/core/conditions/read.ts';
import { checkerScope, tryExpression, vocabularyOf } from '../../src/core/conditions/scope.ts';
import { withItem } from '../../src/core/conditions/vocabulary.ts';
import { checkExpression } from '../../src/core/expression/check.ts';
import { evaluate } from '../../src/core/expression/evaluate.ts';
import { ExpressionError } from '../../src/core/expression/faults.ts';
import { BOOLEAN } from '../../src/core/expression/types.ts';
import { Overflow, RecordValue } from '../../src/core/expression/values.ts';
import { valueKindOf } from '../../src/core/fields/field-types.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { Caller } from '../../src/server/records/actor.ts';
import { randomExpression } from '../expressions/random-expression.ts';
import { DATES, inMemory, makeRows, MOMENTS, TEXTS, TIMES, WORLD } from '../expressions/world.ts';
import { load } from '../support/app.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 14);
const RUNS = Number(process.env.NINEFOLD_TEST_RUNS ?? 400);
const limits = { ...DEFAULT_LIMITS, expressionLength: 20_000 };
const name = () => 'name';
const LABELS = {
  me: 'Me',
  today: 'Today',
  now: 'Now',
  old: 'Old',
  self: name,
  it: name,
  others: name,
  all: name,
  soFar: name,
  earlier: name,
  previous: name,
  next: name,
};

/** As if every sentence had been edited. */
const respelled = (group) =>
  JSON.parse(JSON.stringify(group, (key, value) => (key === 'source' ? undefined : value)));

/** As if something had been added to every group, so that only the sentences keep their text. */
const regrouped = (clause) =>
  clause.kind === 'group' ? { ...clause, source: undefined, clauses: clause.clauses.map(regrouped) } : clause;

const choosers = fc
  .infiniteStream(fc.noBias(fc.nat()))
  .map((numbers) => (count) => numbers.next().value % count);

describe('in a world of every type', () => {
  const app = load(`${WORLD}constants: { GRACE: 3, NAMES: [a, ab] }\n`);
  const entity = app.entities.get('thing');
  const scope = { entity, names: ['me', 'old'] } as const;
  const vocabulary = vocabularyOf({ app, limits }, scope, LABELS);
  const read = (text) => readCondition(vocabulary, text, limits);
  const print = (group) => printClause(vocabulary, group);
  const rows = makeRows(SEED, ['ann', 'bob']);
  const me = { id: 'ann', name: 'Ann', email: 'a@b.de', roles: ['admin'] };
  const { evalContext } = new Caller(app, limits, { me, roles: me.roles }, new Date('2026-03-28T23:30:00Z'));
  const environment = inMemory({ ...rows, user: [me, { ...me, id: 'bob', roles: [] }] }, evalContext);

  async function truths(text, isGrant = false) {
    const expression = checkExpression(text, checkerScope({ app, limits }, { ...scope, isGrant }), BOOLEAN);
    const answers = [];
    for (const [index, { id }] of rows.thing.entries()) {
      const old = index % 3 === 0 ? null : new RecordValue(entity, rows.thing[index - 1].id);
      const variables = { self: new RecordValue(entity, id), old };
      const answer = evaluate(expression, { ...environment, variables }).then((value) => value === true);
      answers.push(await answer.catch((error) => (error instanceof Overflow ? null : Promise.reject(error))));
    }
    return answers;
  }

  async function expectSameWhenRead(text, isGrant) {
    const group = read(text);
    expect(print(group)).toBe(text);
    const expected = await truths(text, isGrant);
    for (const again of new Set([print(respelled(group)), print(regrouped(group))]))
      expect(await truths(again, isGrant), `${text}\n${again}`).toEqual(expected);
  }

  it('any expression means the same once it is read and written', async () => {
    const property = fc.asyncProperty(choosers, fc.boolean(), async (choose, isGrant) => {
      const text = randomExpression('boolean', 3, choose);
      fc.pre(
        !(tryExpression(text, checkerScope({ app, limits }, scope), BOOLEAN) instanceof ExpressionError),
      );
      await expectSameWhenRead(text, isGrant);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  /** A condition as someone would pick it together. */
  function randomClause(within, choose, depth) {
    const pick = (options) => options[choose(options.length)];
    const group = (inner) => ({
      ...allOf(...Array.from({ length: 1 + choose(3) }, () => randomClause(inner, choose, depth - 1))),
      any: choose(2) === 0,
      denied: choose(4) === 0,
    });
    if (depth > 0 && choose(3) === 0) return group(within);
    const first = firstChoices(within).filter((choice) => choice.name !== 'old');
    const offered =
      choose(3) > 0
        ? first
        : [...first, ...firstChoices(within).flatMap((one) => choicesWithin(within, one, name))];
    const { term, field } = pick(offered);
    const subject =
      term.kind === 'list' && depth > 0
        ? { ...term, only: { item: `i${depth}`, where: group(withItem(within, term.path, `i${depth}`)) } }
        : term;
    const test = withOperator(
      within,
      { kind: 'test', subject, operator: 'is' },
      pick(operatorsOf(within, subject)),
    );
    if (test.each)
      return depth > 0
        ? { ...test, each: { ...test.each, where: group(withItem(within, term.path, test.each.item)) } }
        : { ...test, operator: 'filled', each: undefined };
    const expected = operandField(within, field, test.operator);
    if (!expected) return test;
    const others = offered.filter(
      (other) => fitsField(other.field, expected) && !(field.multiple && other.field.multiple),
    );
    const kind = valueKindOf(expected);
    if (others.length > 0 && choose(2) === 0 && !test.operator.endsWith('_role')) {
      const other = pick(others);
      const amount = pick([
        { kind: 'value', value: '2' },
        { kind: 'path', path: 'GRACE' },
      ]);
      const shift =
        kind === 'date' && other.term.kind === 'path'
          ? { sign: pick(['+', '-']), amount, unit: 'days' }
          : undefined;
      return { ...test, operand: { ...other.term, shift } };
    }
    const values =
      expected.values?.map(({ value }) => value) ??
      {
        text: [...TEXTS, 'a "b" \'c\'', 'x // (y', '___', 'two\nlines'],
        number: ['0', '1', '-7.25', '2.50'],
        date: DATES,
        time: TIMES,
        datetime: MOMENTS,
        record: ['ann', rows.thing[0].id],
      }[kind];
    const value = expected.multiple ? [pick(values), pick(values)].slice(choose(2)) : pick(values);
    return { ...test, operand: { kind: 'value', value } };
  }

  it('whatever is picked is a valid condition, and is drawn as sentences again', async () => {
    const property = fc.asyncProperty(choosers, fc.boolean(), async (choose, isGrant) => {
      const text = print(randomClause(vocabulary, choose, 2));
      expect(isUnfinished(text), text).toBe(false);
      expect(JSON.stringify(read(text)), text).not.toMatch(/"kind":"(text|formula)"/);
      await expectSameWhenRead(text, isGrant);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  it('keeps the spelling of what is not edited, and what it cannot draw', () => {
    const group = read(`( count>1 ||done )&&name=="a"  && (done ? 1 : 2) == count`);
    expect(group.clauses.map(({ kind }) => kind)).toEqual(['group', 'test', 'text']);
    const clauses = [...group.clauses, read('owner == me')];
    expect(print({ ...group, clauses, source: undefined })).toBe(
      `(count>1 ||done) && name=="a" && (done ? 1 : 2) == count && owner == me`,
    );
    const commented = read('done // for now');
    expect(print(allOf(...commented.clauses, read('late')))).toBe('(done // for now\n) && late');
  });

  it('compares the day of a moment with a date, and draws no comparison with midnight as that', () => {
    const moment = [...entity.fields.values()].find(
      ({ type, system }) => type === 'datetime' && !system,
    ).name;
    const [test] = respelled(read(`${moment} >= today`)).clauses;
    const written = ['is', 'not', 'after', 'until', 'before'].map((operator) => print({ ...test, operator }));
    const day = `date(${moment})`;
    expect(written).toEqual([
      `${day} == today`,
      `${day} != today`,
      `${day} > today`,
      `${day} <= today`,
      `${moment} < today`,
    ]);
    expect(written.map((text) => print(respelled(read(text))))).toEqual(written);
    expect(read(`${moment} == today`).clauses[0].kind).toBe('text');
  });

  it('reads an unfinished row as unfinished', () => {
    for (const text of [GAP, `count > ${GAP}`, `parts.exists(p, ${GAP})`, `due < today - days(${GAP})`])
      expect(print(respelled(read(text)))).toBe(text);
  });

  it('reads a value as it writes it', () => {
    const cases = {
      due: ["date('2026-03-01')", 'today + days(GRACE)', 'parts.max(p, p.made)'],
      tags: ["['red', 'blue']"],
      done: ['false'],
      parent: [`db.thing.filter(t, t.id == '${rows.thing[0].id}').first()`, 'parent.parent'],
    };
    for (const [field, texts] of Object.entries(cases))
      for (const text of texts) {
        const term = readValueTerm(vocabulary, text, entity.fields.get(field), limits);
        expect(term.kind).not.toBe('formula');
        expect(printValueTerm(vocabulary, term, entity.fields.get(field))).toBe(text);
      }
  });
});

it('shows a message in labels, and tells two values of one label apart', () => {
  const [labels, text] = [new Map(), "{a} and {b}, {{c}} {d + '}'}"];
  const shown = showMessage(text, labels, (expression) => (expression.length === 1 ? "Owner's" : null));
  expect(shown).toBe("{Owner’s} and {Owner’s 2}, {{c}} {d + '}'}");
  expect(writeMessage(shown, labels, () => undefined)).toBe(text);
});

describe.each(readdirSync('examples').filter((folder) => !folder.includes('.')))(
  'the example %s',
  (example) => {
    const app = load(readFileSync(`examples/${example}/app.yaml`, 'utf8'));
    const KEYS = ['when', 'where', 'check', 'always', 'lock', 'warn', 'if'];

    function conditionsIn(value) {
      if (typeof value !== 'object' || value === null) return [];
      return Object.entries(value).flatMap(([key, inner]) =>
        KEYS.includes(key) && typeof inner === 'string' ? inner : conditionsIn(inner),
      );
    }

    /** The checked tree, without what differs between two spellings of one thing. */
    function shapeOf(node, items = []) {
      const { kind, operands } = node;
      const inner = kind === 'each' ? [...items, node.variable] : items;
      const parts = operands.map((operand) => shapeOf(operand, inner));
      if (kind === 'variable') return items.includes(node.name) ? items.lastIndexOf(node.name) : node.name;
      if (kind === 'equal' && operands[1].value === true) return parts[0];
      if (kind === 'and' || kind === 'or')
        return [kind, ...parts.flatMap((part) => (part[0] === kind ? part.slice(1) : [part]))];
      const { field, list, entity, value, operator, operation, role, nullsEqual } = node;
      return [
        kind,
        String([
          field?.name,
          list?.name,
          entity?.name,
          value,
          operator,
          operation,
          role,
          nullsEqual,
          node.name,
        ]),
        ...parts,
      ];
    }

    it('has conditions that are all read and written as the same checked tree', () => {
      const entities = [...app.entities.values()];
      // The steps of examples name a loop's item and an earlier record.
      const items = new Map(['date_off', 'day'].map((name) => [name, { kind: 'date' }]));
      const places = entities.flatMap((entity) => {
        const inputs = [...entity.actions.values()].map(({ input }) => input).filter(({ size }) => size > 0);
        return [undefined, ...inputs].map((input) => ({
          entity,
          names: ['me', 'old'],
          input,
          items,
          calendars: true,
        }));
      });
      const withOther = (text) =>
        /\b(it|earlier)\b/.test(text)
          ? places.flatMap((place) =>
              entities.map((other) => ({
                ...place,
                it: other,
                items: new Map([['earlier', { kind: 'record', entity: other }]]),
              })),
            )
          : places;
      const texts = new Set<string>(conditionsIn(app.document));
      expect(texts.size).toBeGreaterThan(10);
      for (const text of texts) {
        const checked = (one, place) => tryExpression(one, checkerScope({ app, limits }, place), BOOLEAN);
        const place = withOther(text).find((one) => !(checked(text, one) instanceof ExpressionError));
        expect(place, text).toBeDefined();
        const vocabulary = vocabularyOf({ app, limits }, place, LABELS);
        const group = readCondition(vocabulary, text, limits);
        const again = printClause(vocabulary, respelled(group));
        expect(shapeOf(checked(again, place)), `${text}\n${again}`).toEqual(shapeOf(checked(text, place)));
        if (example === 'expenses')
          expect(JSON.stringify(group), text).not.toMatch(/"kind":"(text|formula)"/);
      }
    });
  },
);
