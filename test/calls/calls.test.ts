import { beforeAll, describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { told } from '../workflows/support.ts';

const APP = definition(`
entities:
  team:
    fields: { name: text }
  wage:
    fields:
      team: { type: ref, to: team, inverse: wages }
      person: { type: ref, to: user }
      amount: decimal
      bonus: decimal
      paid: date
  shift:
    fields: { crew: text, weekday: integer, opens: time, closes: time }
roles:
  staff:
    grants:
      - { entity: team, can: [read] }
      - { entity: wage, can: [read], where: person == me, except: [bonus] }
  visitor: {}
calls:
  pay:
    input: { least: { type: decimal, default: 0 } }
    roles: [staff]
    returns:
      total: db.wage.filter(w, w.amount >= input.least).sum(w, w.amount)
      extra: { bonus: "db.wage.sum(w, w.bonus)", first: db.wage.first().bonus }
      teams:
        for: { team: "db.team.sort_by(t, t.name)" }
        name: team.name
        amounts: team.wages.map(w, w.amount)
        wages: { for: { wage: team.wages }, bonus: wage.bonus, days: "workdays(wage.paid, wage.paid + days(6))" }
  one_wage:
    input: { wage: { type: ref, to: wage, required: true }, sizes: { type: integer, multiple: true } }
    returns: { amount: input.wage.amount, sizes: input.sizes.sum() }
  hello: { roles: [public], returns: { wages: db.wage.size() } }
  days:
    input: { a: date, b: date, off: { type: date, multiple: true } }
    returns:
      dates: dates(input.a, input.b)
      work: workdays(input.a, input.b, input.off)
      grid: { for: { x: "range(1, 2)", y: "range(x, 2)" }, at: x * 10 + y }
  clock:
    input: { crew: text, from: datetime, minutes: integer, off: { type: date, multiple: true } }
    returns:
      due: add_work_minutes(input.from, input.minutes, db.shift.filter(s, s.crew == input.crew), input.off)
      back: >
        work_minutes(input.from, add_work_minutes(input.from, input.minutes, db.shift.filter(s, s.crew == input.crew),
        input.off), db.shift.filter(s, s.crew == input.crew), input.off)
  fits:
    input: { text: text, pattern: text }
    returns:
      fits: input.text.matches(input.pattern)
      teams: db.team.filter(t, t.name != 'Zeta' && t.name.matches(input.pattern)).size()
`);

onBothDatabases('named queries', (kind) => {
  const app = useApp(kind, APP);
  const call = async (name, query = {}, who = app.admin) => ok(await who.get(`/calls/${name}`, query));
  let ann, hers, his;

  beforeAll(async () => {
    ann = await app.person(['staff']);
    await app.admin.create('team', { name: 'Zeta' });
    const team = (await app.admin.create('team', { name: 'Alpha' })).id;
    his = await app.admin.create('wage', { team, amount: 200, bonus: 2 });
    hers = await app.admin.create('wage', {
      team,
      person: ann.id,
      amount: 100,
      bonus: 1,
      paid: '2026-03-02',
    });
  });

  it("answer with the caller's read access", async () => {
    const empty = { name: 'Zeta', amounts: [], wages: [] };
    expect(await call('pay', { least: 150 })).toEqual({
      total: '200.00',
      extra: { bonus: '3.00', first: '2.00' },
      teams: [
        {
          name: 'Alpha',
          amounts: ['200.00', '100.00'],
          wages: [
            { bonus: '2.00', days: null },
            { bonus: '1.00', days: 5 },
          ],
        },
        empty,
      ],
    });
    expect(await call('pay', {}, ann)).toEqual({
      total: '100.00',
      extra: { bonus: '0.00', first: null },
      teams: [{ name: 'Alpha', amounts: ['100.00'], wages: [{ bonus: null, days: 5 }] }, empty],
    });
    expect(await call('hello', {}, app.anonymous)).toEqual({ wages: 0 });
  });

  it('refuse other roles, unknown names and bad input', async () => {
    expect(await call('one_wage', { wage: hers.id, sizes: '1,2' }, ann)).toEqual({
      amount: '100.00',
      sizes: 3,
    });
    expect(outcome(await ann.get('/calls/one_wage', { wage: his.id }))).toBe('400 BAD_VALUE@wage');
    expect(outcome(await ann.get('/calls/one_wage', { wag: 1, sizes: 'x' }))).toBe(
      '400 BAD_VALUE@sizes REQUIRED@wage UNKNOWN_FIELD@wag',
    );
    expect(outcome(await (await app.person(['visitor'])).get('/calls/pay'))).toBe('403 FORBIDDEN');
    expect(outcome(await app.anonymous.get('/calls/days'))).toBe('401 UNAUTHENTICATED');
    expect(told(await ann.get('/calls/pai'))).toMatch(/^404 .*"pay"/);
  });

  it('count dates and workdays, with both ends', async () => {
    expect(await call('days', { a: '2024-02-28', b: '2024-03-02', off: '2024-02-29,2024-03-02' })).toEqual({
      dates: ['2024-02-28', '2024-02-29', '2024-03-01', '2024-03-02'],
      work: 2,
      grid: [{ at: 11 }, { at: 12 }, { at: 22 }],
    });
    expect(await call('days', { a: '2024-03-02', b: '2024-03-01' })).toMatchObject({ dates: [], work: 0 });
    expect(await call('days', { a: '2024-03-02' })).toMatchObject({ dates: [], work: null });
    expect(told(await app.admin.get('/calls/days', { a: '1900-01-01', b: '2900-01-01' }))).toMatch(
      /^400 .*at most 10000/,
    );
  });

  it("count working time in the app's time zone", async () => {
    const shifts = [
      ['day', 5, '09:00', '12:00'],
      ['day', 5, '13:00', '17:00'],
      ['day', 1, '09:00', '17:00'],
      ['night', 6, '22:00', '06:00'],
    ];
    for (const [crew, weekday, opens, closes] of shifts)
      await app.admin.create('shift', { crew, weekday, opens, closes });
    // Friday 27 March 2026 is in winter time, and the clocks go forward in the night to Sunday.
    for (const [crew, from, minutes, off, due] of [
      ['day', '03-27T10:30', 60, '', '03-27T12:30'],
      ['day', '03-27T15:00', 60, '', '03-27T16:00'],
      ['day', '03-27T15:00', 61, '', '03-30T07:01'],
      ['day', '03-28T12:00', 30, '2026-03-30', '04-03T07:30'],
      ['night', '03-29T00:00', 240, '', '03-29T04:00'],
      ['night', '03-28T12:00', 421, '', '04-04T20:01'],
    ]) {
      const query = { crew, from: `2026-${from}:00Z`, minutes, off };
      expect(await call('clock', query), `${from} + ${minutes}`).toEqual({
        due: `2026-${due}:00.000Z`,
        back: minutes,
      });
    }
    expect((await call('clock', { crew: 'none', from: '2026-03-27T10:30:00Z', minutes: 1 })).due).toBeNull();
  });

  it('match the whole of a text against a pattern', async () => {
    expect(await call('fits', { text: 'Ab', pattern: '[A-Z][a-z]+' })).toEqual({ fits: true, teams: 1 });
    for (const [text, pattern] of [
      ['Ab1', '[A-Z][a-z]+'],
      ['', '.*'],
      ['a', '('],
      [`${'a'.repeat(5000)}!`, '(a+)+'],
    ])
      expect((await call('fits', { text, pattern })).fits, pattern).toBe(false);
  });
});

describe('a definition', () => {
  const THING = `
entities:
  thing:
    define: { many: parts.size() > 3 }
    fields:
      name: text
      due: date
      status: { type: state, values: [a, b] }
      parent: { type: ref, to: thing, inverse: parts }
      shout: { type: text, formula: name.upper() }
      age: { type: integer, formula: "days_between(due, today)" }
`;
  const rule = (text) => `rules: { thing: [${text}] }`;
  const step = (text) => `workflows: { thing: { go: { do: [${text}] } } }`;

  it.each([
    [rule('{ always: others.size() < 9 }'), 'cannot read "db" or "others"'],
    [rule('{ always: age < 9 }'), 'cannot read the clock'],
    [rule(`{ always: "ancestors(self, 'parent').size() < 9" }`), 'cannot read a tree'],
    [rule('{ always: created_by == me }'), '"me" cannot be used'],
    [rule('{ always: "dates(due, due).size() > 0" }'), 'dates() cannot be used'],
    [rule('{ check: old.many }'), '"old" keeps fields, not lists'],
    [rule(`{ check: "name.matches('(')" }`), 'The pattern cannot be read'],
    [rule('{ unique: [shout] }'), 'Formulas alone cannot be unique'],
    [rule('{ unique: [name, age] }'), 'A formula that reads the clock'],
    [step(`{ set: { status: "'b'" } }`), 'only "to" changes a state'],
    [step('{ update: me, values: { active: false } }'), 'only an admin changes it'],
    [step('{ notify: parent, message: Hello }'), 'Only users are notified'],
    ['calls: { tell: { post: "http://127.0.0.1/" } }', "come from the operator's environment"],
    ['calls: { all: { returns: { for: { t: db.thing }, name: t.name } } }', 'A list needs a name here'],
  ])('with %s is refused', (sections, message) => {
    expect(loadDefinition(definition(THING + sections)).problems).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
  });
});
