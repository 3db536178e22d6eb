import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Plan } from '../../src/core/protocol/plan.ts';
import { load, startApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { changed, newField, sourceOf, valueFor, type Model, type Pick } from './random-changes.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 6);
const STEPS = Number(process.env.NINEFOLD_TEST_RUNS ?? 25);

type Rows = Record<string, unknown>[];

const isEmpty = (value: unknown) =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

/** What a value says, whatever its type: two values with one gist differ in spelling alone. */
function gist(value: unknown): string {
  const text = [value].flat().join(', ').replace('true', '1').replace('false', '0');
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return String(Number(text));
  return /T\d\d:/.test(text)
    ? new Date(text).toLocaleString('sv', { timeZone: 'Europe/Berlin' }).replace(' 00:00:00', '')
    : text;
}

const said = (plan: Plan, subject: string, ...kinds: string[]) =>
  plan.findings
    .filter((one) => one.subject === subject && kinds.includes(one.kind))
    .reduce((sum, { count }) => sum + count, 0);

function expectAsPlanned(plan: Plan, [old, fresh]: [Model, Model], [before, after]: [Rows, Rows]) {
  expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
  for (const { key, name } of old.fields) {
    const heir = fresh.fields.find((field) => field.key === key);
    const held = before
      .map((row, index) => [row[name], heir && after[index]![heir.name]])
      .filter(([value]) => !isEmpty(value));
    const altered = held.filter(([was, is]) => isEmpty(is) || gist(was) !== gist(is)).length;
    const announced = heir
      ? said(plan, `${fresh.entity}.${heir.name}`, 'not_converted', 'rounded', 'mapped')
      : said(plan, `${old.entity}.${name}`, 'dropped');
    expect(altered, name).toBe(announced);
  }
  for (const { name, spec } of fresh.fields) {
    const values = after.map((row) => row[name]);
    const present = values.filter((value) => !isEmpty(value));
    if (spec.required) expect(present, name).toHaveLength(values.length);
    if (spec.unique) expect(new Set(present).size, name).toBe(present.length);
    if (spec.values)
      expect(
        present.flat().filter((value) => !(spec.values as unknown[]).includes(value)),
        name,
      ).toEqual([]);
  }
}

onBothDatabases('a random series of changes', (kind) => {
  it('does what its plan said, and loses no value unannounced', { timeout: 600_000 }, async () => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 2000 + STEPS * 100 });
    const pick: Pick = (options) => options[numbers.pop()! % options.length]!;
    let model: Model = { entity: 'item', fields: [1, 2, 3, 4, 5].map(() => newField(pick)), below: 5 };
    const app = await startApp(kind, sourceOf(model));
    const reader = await app.person(['reader']);
    const valuesFor = () =>
      Object.fromEntries(model.fields.map((field) => [field.name, valueFor(field, pick)]));
    for (let rank = 0; rank < 9; rank++) await app.admin.create('item', { rank, ...valuesFor() });
    const verdicts = new Set<string>();
    try {
      for (let step = 0; step < STEPS; step++) {
        const next = changed(model, pick);
        const [before, seen] = [await app.admin.list(model.entity), await reader.list(model.entity)];
        const definition = load(sourceOf(next));
        const plan = await app.instance.changes.plan(definition);
        verdicts.add(plan.verdict);
        const unasked = await app.instance.changes.apply(definition);
        expect(unasked).toMatchObject({
          applied: plan.verdict === 'ready',
          verdict: plan.verdict,
          findings: plan.findings,
          changes: plan.changes,
        });
        if (!unasked.applied) {
          expect(await app.admin.list(model.entity)).toEqual(before);
          expect((await app.instance.changes.apply(definition, { allowDataLoss: true })).applied).toBe(
            plan.verdict === 'loses_data',
          );
        }
        if (plan.verdict === 'blocked') continue;

        const after = await app.admin.list(next.entity);
        expectAsPlanned(plan, [model, next], [before, after]);
        const reading = (direction: string) =>
          plan.access.find(
            (change) => change.direction === direction && change.permission === 'read' && !change.fields,
          )?.people[0]?.records ?? 0;
        expect((await reader.list(next.entity)).length - seen.length).toBe(
          reading('gains') - reading('loses'),
        );
        model = next;
        // Refill some of what was lost. The rules may refuse it.
        for (const { id } of [pick(after), pick(after), pick(after)])
          await app.admin.patch(`/records/${model.entity}/${id}`, valuesFor());
        expect((await app.admin.history(model.entity, after[0].id)).at(-1).changes.rank.new).toBe(0);
      }
      expect([...verdicts]).toEqual(expect.arrayContaining(['ready', 'loses_data', 'blocked']));
    } finally {
      await app.stop();
    }
  });
});
