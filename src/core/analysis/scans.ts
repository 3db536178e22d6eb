import type { App, Entity } from '../definition/model.ts';
import { conjuncts, fieldsRead, type Expression } from '../expression/expression.ts';
import { linkSearchOf } from '../expression/list-tests.ts';
import { lookUpsThroughRefs, lookUpOf } from '../expression/look-ups.ts';
import { isSetByEngine } from '../fields/field-types.ts';
import { isSingleton, isWholeTable } from './app-facts.ts';
import { pathOfAction, pathOfRule, type WarningPath, type Warning } from './warnings.ts';

const isFilter = (node: Expression): boolean => node.kind === 'each' && node.operation === 'filter';

/** The table under a chain of filters, and the chain's tests. */
function selectionOf(list: Expression): { entity: Entity; tests: Expression[] } | null {
  if (list.kind === 'table') return { entity: list.entity, tests: [] };
  const inner = isFilter(list) ? selectionOf(list.operands[0]!) : null;
  return inner && { ...inner, tests: [...inner.tests, ...conjuncts(list.operands[1]!)] };
}

/** A flag on records with no state or number, such as `is_default`, picks among a few options. */
function picksOption(entity: Entity, tests: Expression[]): boolean {
  const isOptions = ![...entity.fields.values()].some(isSetByEngine);
  return isOptions && tests.length > 0 && tests.every(({ kind }) => kind === 'field');
}

function tablesScanned(node: Expression): Entity[] {
  // A calendar's holidays and hours are meant to be read whole, and one record is found at once.
  if (node.kind === 'calendar') return [];
  const takesOne = node.kind === 'reduce' && ['any', 'first', 'last'].includes(node.operation);
  if (takesOne && isWholeTable(node.operands[0])) return [];
  const selection = selectionOf(node);
  if (!selection) return node.operands.flatMap(tablesScanned);
  const { entity, tests } = selection;
  const { equal, range } = lookUpOf(node)!;
  const isIndexed =
    tests.some(linkSearchOf) || equal.length > 0 || range !== null || lookUpsThroughRefs(node).length > 0;
  const isCheap = isIndexed || isSingleton(entity) || picksOption(entity, tests);
  return [...(isCheap ? [] : [entity]), ...tests.flatMap(tablesScanned)];
}

function scansIn(what: string, place: WarningPath, expressions: (Expression | null)[]): Warning[] {
  const tables = expressions
    .filter((expression) => expression !== null)
    .flatMap((one) => [one, ...[...fieldsRead(one)].flatMap(({ formula }) => formula ?? [])])
    .flatMap(tablesScanned);
  return [...new Set(tables)].map(({ name, plural }) => ({
    code: 'TABLE_SCAN',
    place,
    message: `This ${what} reads every record of ${name} each time that it is tested, since no index can narrow it. Compare a stored field with == or a bound, joined by &&, or start from an inverse list.`,
    say: ({ scan }) => scan({ what, plural }),
  }));
}

export function tableScans(app: App): Warning[] {
  return [...app.entities.values()].flatMap((entity) => [
    ...entity.rules
      .filter(({ line }) => line !== null)
      .flatMap((rule) =>
        scansIn('rule', pathOfRule(entity, rule), [rule.when, 'condition' in rule ? rule.condition : null]),
      ),
    ...[...entity.actions.values()]
      // Timers run in the background, so their scans are not reported.
      .filter(({ every }) => every === null)
      .flatMap((action) => scansIn('guard', [...pathOfAction(action), 'when'], [action.guard])),
  ]);
}
