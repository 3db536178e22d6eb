import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { checkExpression } from '../../src/core/expression/check.ts';
import { evaluate } from '../../src/core/expression/evaluate.ts';
import { allNodes } from '../../src/core/expression/expression.ts';
import { Overflow, RecordValue, toJson } from '../../src/core/expression/values.ts';
import { selectRecords } from '../../src/server/db/entities/select.ts';
import { UnitOfWork } from '../../src/server/records/unit-of-work.ts';
import { useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { everyForm, KINDS, randomExpression } from './random-expression.ts';
import { inMemory, makeRows, WORLD } from './world.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const RUNS = Number(process.env.NINEFOLD_TEST_RUNS ?? 500);

const OVERFLOW = 'overflow';
const orOverflow = (promise) =>
  promise.catch((error) => (error instanceof Overflow ? OVERFLOW : Promise.reject(error)));

/** Whether any part overflows on any item: a database may compute a part that the evaluator skips, or the reverse. */
async function anyPartOverflows(node, environment) {
  if (node.kind !== 'each') {
    for (const operand of node.operands) if (await anyPartOverflows(operand, environment)) return true;
    return (await orOverflow(evaluate(node, environment))) === OVERFLOW;
  }
  const [list, body] = node.operands;
  if (await anyPartOverflows(list, environment)) return true;
  let unfiltered = list;
  while (unfiltered.kind === 'take' || ['filter', 'sort_by'].includes(unfiltered.operation))
    unfiltered = unfiltered.operands[0];
  const everyItem =
    unfiltered.type.of.kind === 'record' ? await environment.source.list(unfiltered.type.of.entity) : [];
  for (const item of [null, ...everyItem, ...(await evaluate(unfiltered, environment))]) {
    if (
      await anyPartOverflows(body, {
        ...environment,
        variables: { ...environment.variables, [node.variable]: item },
      })
    )
      return true;
  }
  return false;
}

onBothDatabases('the evaluator and SQL', (kind) => {
  const app = useApp(kind, WORLD);
  let records, actor, thing, rows;

  beforeAll(async () => {
    records = await app.instance.definitions.current();
    const me = await app.instance.accounts.withEmail('admin@example.com');
    actor = { me, roles: me.roles };
    thing = records.app.entities.get('thing');
    rows = makeRows(SEED, [me.id, (await app.person([])).id]);
    await records.write(actor, async (writer) => {
      for (const [name, list] of Object.entries(rows)) {
        await writer.createAll(
          records.app.entities.get(name),
          list.map(({ id, ...body }) => ({ id, body })),
          { forwardRefs: true },
        );
      }
    });
  });

  const check = (text) =>
    checkExpression(text, {
      app: records.app,
      limits: { ...records.limits, expressionLength: 20_000 },
      entity: thing,
      place: 'a test',
      names: ['me'],
    });
  const caller = () => records.caller(actor, new Date('2026-03-28T23:30:00Z'));
  const inDatabase = (work) =>
    orOverflow(records.read(actor, ({ connection }) => orOverflow(work(connection))));
  const environments = (base) =>
    rows.thing.map((row) => ({ ...base, variables: { self: new RecordValue(thing, row.id) } }));

  async function evaluateForAll(expression, base) {
    const values = [];
    for (const environment of environments(base))
      values.push(toJson(await evaluate(expression, environment), expression.type));
    return values;
  }

  /** By the evaluator alone; as a column; by the evaluator with lists in SQL, as rules run; and as a filter. */
  async function answers(expression) {
    const { view, evalContext } = caller();
    const select = async (connection, query) =>
      selectRecords(connection, view, { entity: thing, fields: [], ...query });
    const expected = await orOverflow(evaluateForAll(expression, inMemory(rows, evalContext)));
    const found = [
      await inDatabase(async (connection) =>
        (await select(connection, { extras: [expression] })).map(({ extras }) => extras[0]),
      ),
      await inDatabase((connection) =>
        evaluateForAll(expression, new UnitOfWork(caller(), connection).environment({})),
      ),
    ];
    if (expression.type.kind !== 'boolean') return { expected, found };
    const matching = await inDatabase(async (connection) =>
      (await select(connection, { where: [expression] })).map(({ position }) => position()[0]),
    );
    const asValues = (row, index) => matching.includes(row.id) || (expected[index] === null ? null : false);
    return { expected, found: [...found, matching === OVERFLOW ? OVERFLOW : rows.thing.map(asValues)] };
  }

  async function expectAgreement(text, expression) {
    const { expected, found } = await answers(expression).catch((error) =>
      Promise.reject(new Error(`${text}: ${error.message}`)),
    );
    for (const answer of found) {
      if ((answer === OVERFLOW) !== (expected === OVERFLOW)) {
        const overflows = await Promise.all(
          environments(inMemory(rows, caller().evalContext)).map((one) => anyPartOverflows(expression, one)),
        );
        expect(overflows, text).toContain(true);
      } else expect(answer, text).toEqual(expected);
    }
    return expected;
  }

  it('agree on every form', { timeout: 600_000 }, async () => {
    const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed: SEED, numRuns: 9973 });
    let used = 0;
    for (let round = 0; round < RUNS / 500; round++)
      for (const text of everyForm((count) => numbers[used++ % numbers.length] % count))
        await expectAgreement(text, check(text));
  });

  it('agree on random expressions', { timeout: 600_000 }, async () => {
    let compared = 0;
    const kinds = new Set();
    const choices = fc.array(fc.nat(9999), { minLength: 300, maxLength: 300 });
    const property = fc.asyncProperty(
      fc.constantFrom('boolean', ...KINDS),
      fc.integer({ min: 1, max: 3 }),
      fc.noBias(choices),
      async (type, depth, numbers) => {
        let used = 0;
        const text = randomExpression(type, depth, (count) => (numbers[used++] ?? 0) % count);
        const expression = check(text);
        if ((await expectAgreement(text, expression)) !== OVERFLOW) compared++;
        for (const node of allNodes(expression)) kinds.add(node.direction ?? node.kind);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(compared).toBeGreaterThan(RUNS * 0.8);
    expect([...kinds]).toEqual(expect.arrayContaining(['ancestors', 'descendants', 'append']));
  });

  it.each([
    ['3 / 2', '1.5'],
    ['2 / 3', '0.666666666667'],
    ['-2 / 3', '-0.666666666667'],
    ['50000000000 / 4', '12500000000'],
    ['1 / 0', null],
    ['7 % 0', null],
    ['-7 % 3', -1],
    ['0.1 + 0.2 == 0.3', true],
    ['1.10 * 3', '3.30'],
    ['round(2.5)', 3],
    ['round(-2.345, 2)', '-2.35'],
    ['round(-0.001, 2)', '0.00'],
    ['floor(-0.5)', -1],
    ['9007199254740993 - 1', '9007199254740992'],
    ['999999999999999999 + 1', OVERFLOW],
    ['999999999999 * 999999999999', OVERFLOW],
    ["date('9999-12-31') + days(1)", OVERFLOW],
    ['now + years(100000000000)', OVERFLOW],
    ['null == null', true],
    ['1 + null', null],
    ['1 < null', false],
    ['!(1 < null)', true],
    ['1 != null', true],
    ["'' == null", true],
    ["'a' + null", 'a'],
    ['coalesce(null, 2, 3)', 2],
    ['least(3, null, 2.5)', '2.5'],
    ['db.part.filter(p, false).sum(p, p.cost)', '0.000'],
    ['db.part.filter(p, false).max(p, p.cost)', null],
    ['[3, 1, 2].sort_by(n, -n).take(2).join("-")', '3-2'],
    ["([1] + [2.5] + null).join(' ')", '1.0 2.5'],
    ['(1 > 2 ? [1] : [2, 3]).sum()', 5],
    ["'Straße'.upper()", 'STRASSE'],
    ["'😀é'.size()", 2],
    ["'50%'.contains('_')", false],
    ['today', '2026-03-29'],
    ["date('2026-01-31') + months(1)", '2026-02-28'],
    ["datetime(date('2026-03-28'), time('12:00')) + days(1)", '2026-03-29T10:00:00.000Z'],
    ["datetime(date('2026-03-28'), time('12:00')) + hours(24)", '2026-03-29T11:00:00.000Z'],
    ["days_between(date('2026-02-27'), date('2026-03-01'))", 2],
    ["weekday(date('2026-03-01'))", 7],
    ["start_of(date('2026-03-01'), 'week')", '2026-02-23'],
    ["start_of(now, 'quarter')", '2026-01-01'],
    ["end_of(now, 'quarter')", '2026-03-31'],
    ['date(2024, 3, 0)', '2024-02-29'],
    ['round_up(-2.341, 2)', '-2.35'],
    ['round_down(-2.349, 2)', '-2.34'],
    ['mod(-7, 3)', 2],
    ['sqrt(2)', '1.414213562373'],
    ['sqrt(-1)', null],
    ['power(0.5, 13)', '0.000122070313'],
    ['power(1.005, -360)', '0.166041928038'],
    ['power(-2, 3)', '-8'],
    ['power(10, 18)', OVERFLOW],
    ['power(2, 99999999999999999)', OVERFLOW],
    ['power(0.5, 99999999999999999)', '0'],
    ["'a😀b😀c'.mid(2, 3)", '😀b😀'],
    ["'a😀b😀c'.find('😀', 3)", 4],
    ["'  a   b '.trim()", 'a b'],
    ['"o\'neil mcDONALD-ärger 2nd".proper()', "O'Neil Mcdonald-Ärger 2Nd"],
    ["'a-b-c'.replace('-', '$&')", 'a$&b$&c'],
    ["'a-b-c'.replace('-', '', 2)", 'a-bc'],
    ["'ab'.repeat(500001)", OVERFLOW],
    ["'a'.repeat(2000).replace('a', 'b'.repeat(2000))", OVERFLOW],
    ["'a'.repeat(200).fits('*a'.repeat(50) + 'b')", false],
    ["'50% of a.b'.fits('?0% *.b')", true],
    ["number(' -1,234.50 % ')", '-12.345'],
    ["number('1,5')", null],
    ["format(-1234.5, '$#,##0.00')", '-$1,234.50'],
    ["format(-0.001, '0.00')", '0.00'],
    ["format(0.256, '0.0%') + format(7, '-000') + format(-5, '0;(0)')", '25.6%-007(5)'],
    ['format(2.50)', '2.5'],
    ["format(now, 'ddd d mmmm yyyy, h:mm AM/PM')", 'Sun 29 March 2026, 12:30 AM'],
    ["week(date('2027-01-03'))", 53],
    ["months_between(date('2026-03-30'), date('2026-01-31'))", -1],
    ["year_fraction(date('2024-02-29'), date('2025-03-31'))", '1.086111111111'],
    ["net_workdays(date('2026-03-09'), date('2026-03-02'), ['2026-03-03', '2026-03-03', '2026-03-07'])", -5],
    ["add_workdays(date('2026-03-07'), -2, ['2026-03-05', '2026-03-04'])", '2026-03-03'],
    ["add_workdays(date('0001-01-02'), -2)", OVERFLOW],
    ["add_workdays(date('2026-03-05'), 2, ['2026-03-06', '2026-03-08'], '0000110')", '2026-03-10'],
    ["add_workdays(date('2026-03-09'), -2, [], '0000001')", '2026-03-06'],
    ["net_workdays(date('2026-03-15'), date('2026-03-02'), ['2026-03-03', '2026-03-04'], '0010001')", -9],
  ])('%s is %s', async (text, value) => {
    const { expected, found } = await answers(check(text));
    for (const answer of [expected, ...found]) expect(answer === OVERFLOW ? answer : answer[0]).toBe(value);
  });
});
