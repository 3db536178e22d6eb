import Big from 'big.js';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import type { Plan } from '../../src/core/protocol/plan.ts';
import { load, startApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { changed, newField, sourceOf, valueFor, type Model, type Pick } from './random-changes.ts';
import { createTargets, KINDS, pairsSource, samplesOfKinds } from './type-pairs.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 6);
const STEPS = Number(process.env.NINEFOLD_TEST_RUNS ?? 25);

type Rows = Record<string, unknown>[];

const isEmpty = (value: unknown) =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

/** What a value says, whatever its type: two values with one gist differ in spelling alone. */
function gist(value: unknown): string {
  const text = [value].flat().join(', ').replace('; ', ', ').replace('true', '1').replace('false', '0');
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return new Big(text).toFixed();
  return /^[\d-]+T\d\d:/.test(text)
    ? new Date(text).toLocaleString('sv', { timeZone: 'Europe/Berlin' }).replace(' 00:00:00', '')
    : text;
}

const reportedCount = (plan: Plan, subject: string, ...kinds: string[]) =>
  plan.findings
    .filter((one) => one.subject === subject && kinds.includes(one.kind))
    .reduce((sum, { count }) => sum + count, 0);

function expectAsPlanned(plan: Plan, [old, fresh]: [Model, Model], [before, after]: [Rows, Rows]) {
  expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
  for (const { key, name } of old.fields) {
    const successor = fresh.fields.find((field) => field.key === key);
    const held = before
      .map((row, index) => [row[name], successor && after[index]![successor.name]])
      .filter(([value]) => !isEmpty(value));
    const altered = held.filter(([was, is]) => isEmpty(is) || gist(was) !== gist(is)).length;
    const announced = successor
      ? reportedCount(plan, `${fresh.entity}.${successor.name}`, 'not_converted', 'rounded', 'mapped')
      : reportedCount(plan, `${old.entity}.${name}`, 'dropped');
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

onBothDatabases('a change between any two types', (kind) => {
  it('loses just the values that its plan says it loses', { timeout: 600_000 }, async () => {
    const kinds = Object.keys(KINDS);
    const app = await startApp(
      kind,
      pairsSource((from) => from),
    );
    onTestFinished(() => app.stop());
    const targets = await createTargets(app.admin);
    const samples = await samplesOfKinds(app.admin, targets);
    const rows = Array.from({ length: Math.max(...kinds.map((from) => samples[from].length)) }, (_, row) =>
      Object.fromEntries(kinds.map((from) => [`from_${from}`, samples[from][row]])),
    );
    const before = {};
    for (const to of kinds) {
      for (const row of rows) await app.admin.create(`to_${to}`, row);
      before[to] = await app.admin.list(`to_${to}`);
    }

    // A value that the new field would refuse blocks the whole change, so those fields keep their type.
    const whole = await app.instance.changes.plan(load(pairsSource((_, to) => to)));
    const blocked = new Set(
      whole.findings.flatMap(({ effect, subject, rule }) =>
        effect === 'blocks' ? (rule?.replace(/^entities\.(\w+)\.fields/, '$1') ?? subject) : [],
      ),
    );
    const subjectOf = (from: string, to: string) => `to_${to}.from_${from}`;
    for (const subject of blocked)
      expect(subject).toMatch(/^to_(email|url|phone|recurrence|choices?|state|sequence)\./);
    const next = load(pairsSource((from, to) => (blocked.has(subjectOf(from, to)) ? from : to)));
    const applied = await app.instance.changes.apply(next, { allowDataLoss: true });
    expect(applied).toMatchObject({ applied: true, verdict: 'loses_data' });

    /** A file says what it holds, and a ref which record it is, as does a name that only that record has. */
    const meaning = (of: string, value) => {
      if (KINDS[of]!.type === 'file')
        return [value]
          .flat()
          .map(({ id }) => `file ${id}`)
          .join();
      return targets[of] ? (targets[of].get(value) ?? `record ${value}`) : gist(value);
    };
    const isKept = (from: string, to: string, was, is) =>
      !isEmpty(is) &&
      (meaning(from, was) === meaning(to, is) || (to === 'keyed' && meaning(from, was) === '7'));
    const wrong = [];
    for (const to of kinds) {
      const after = await app.admin.list(`to_${to}`);
      for (const from of kinds.filter((from) => !blocked.has(subjectOf(from, to)))) {
        const lost = before[to]
          .map((row, index) => [row[`from_${from}`], after[index][`from_${from}`]])
          .filter(([was, is]) => !isEmpty(was) && !isKept(from, to, was, is));
        const announced = [whole, applied].map((plan) =>
          reportedCount(plan, subjectOf(from, to), 'not_converted', 'rounded'),
        );
        if (announced.some((count) => count !== lost.length)) wrong.push({ from, to, lost, announced });
      }
    }
    expect(wrong).toEqual([]);
  });
});
