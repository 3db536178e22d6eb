import { checkerScope, vocabularyOf } from '../../src/core/conditions/scope.ts';
import { checkExpression } from '../../src/core/expression/check.ts';
import { evaluate } from '../../src/core/expression/evaluate.ts';
import { Overflow, RecordValue } from '../../src/core/expression/values.ts';
import { showFormula } from '../../src/core/formulas/show.ts';
import { translateFormula } from '../../src/core/formulas/translate.ts';
import { printTree } from '../../src/core/formulas/tree.ts';
import { DEFAULT_LIMITS as limits } from '../../src/core/limits.ts';
import { Caller } from '../../src/server/records/actor.ts';
import { inMemory } from '../expressions/world.ts';

const LABELS = {
  me: 'Me',
  today: 'Today',
  now: 'Now',
  old: 'Before the edit',
  self: ({ table }) => `This ${table}`,
  it: ({ table }) => `That ${table}`,
  soFar: ({ plural }) => `${plural} so far`,
  earlier: ({ plural }) => `Earlier ${plural}`,
  previous: ({ table }) => `Previous ${table}`,
  next: ({ table }) => `Next ${table}`,
  others: ({ plural }) => `Other ${plural}`,
  all: ({ plural }) => `All ${plural}`,
};

/** Writes, shows and works out formulas for the records of one entity. */
export function sheetOf(app, name: string, rows = {}, notation = {}) {
  const entity = app.entities.get(name);
  const scope = { entity, names: ['me' as const] };
  const vocabulary = vocabularyOf({ app, limits }, scope, LABELS);
  const context = { locale: 'en-GB', functionNames: {}, vocabulary, limits, emptyIsZero: true, ...notation };
  const me = { id: 'ann', name: 'Ann', email: 'a@b.de', roles: ['admin'] };
  const { evalContext } = new Caller(app, limits, { me, roles: me.roles }, new Date('2026-03-15T10:00:00Z'));
  const environment = inMemory({ ...rows, user: [me, { ...me, id: 'bob', name: 'Bob' }] }, evalContext);
  const check = (expression) => checkExpression(expression, checkerScope({ app, limits }, scope));
  return {
    entity,
    context,
    check,
    write: (text, target?, emptyIsZero = true) =>
      printTree(translateFormula(text, { ...context, emptyIsZero }, target).tree),
    show: (expression, target?) => showFormula(expression, context, target),
    async results(expression) {
      const checked = check(expression);
      const results = [];
      for (const { id } of rows[name]) {
        const value = await evaluate(checked, {
          ...environment,
          variables: { self: new RecordValue(entity, id) },
        }).catch((error) => (error instanceof Overflow ? 'overflow' : Promise.reject(error)));
        results.push(value instanceof RecordValue ? value.id : value?.toFixed ? value.toNumber() : value);
      }
      return results;
    },
  };
}
