import { describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { repeatedDates } from '../../src/core/expression/repeat.ts';
import { parseFieldValue } from '../../src/core/fields/field-types.ts';
import { formatFieldValue } from '../../src/core/format/field-value.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, column, noticesOf } from './support.ts';

describe('a rule for repeating', () => {
  const field = { name: 'repeats', label: 'Repeats', type: 'recurrence', required: false } as const;

  it.each([
    ['FREQ=MONTHLY;BYDAY=-1FR', '2027-04-29', '01-29 02-26 03-26'],
    ['FREQ=WEEKLY', '2027-01-15', '01-01 01-08 01-15'],
    ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,FR', '2027-01-25', '01-01 01-11 01-15 01-25'],
    ['FREQ=MONTHLY;BYMONTHDAY=31', '2027-05-31', '01-31 03-31 05-31'],
    ['FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1', '2027-02-28', '01-29 02-26'],
    ['FREQ=DAILY;COUNT=2', '2027-12-31', '01-01 01-02'],
    ['FREQ=DAILY;COUNT=9', '2027-01-02', '01-01 01-02'],
    ['FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=2', null, '01-31 02-28'],
    ['FREQ=DAILY;UNTIL=20270102', '2027-12-31', '01-01 01-02'],
    ['FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30', '2040-01-01', ''],
    ['FREQ=DAILY;UNTIL=20261231', '2027-12-31', ''],
    ['FREQ=DAILY', null, ''],
    ['FREQ=DAILY', '2026-12-31', ''],
    [null, null, '01-01'],
  ])('%s until %s', async (rule, to, dates) => {
    expect((await repeatedDates('2027-01-01', to, rule, 100)).join(' ').replaceAll('2027-', '')).toBe(dates);
  });

  it('refuses too many dates, and a text that is no rule', async () => {
    expect(await repeatedDates('2027-01-01', '2027-04-10', 'FREQ=DAILY', 100)).toHaveLength(100);
    for (const rule of ['FREQ=DAILY', 'FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=1', 'FREQ=YEARLY;BYDAY=MO'])
      await expect(
        repeatedDates('2027-01-01', rule.includes('COUNT') ? null : '9999-12-31', rule, 100),
      ).rejects.toThrow('series');
    await expect(repeatedDates('2027-01-01', '2027-02-01', 'weekly', 100)).rejects.toThrow('recurrence');
    const source = definition(
      `entities: { a: { fields: { n: { type: integer, initial: "repeat(today, today, 'FREQ=HOURLY').size()" } } } }`,
    );
    expect(loadDefinition(source, DEFAULT_LIMITS).problems).toMatchObject([
      { message: expect.stringContaining('no rule for repeating') },
    ]);
  });

  it('is stored in one spelling', () => {
    expect(parseFieldValue(field, ' rrule:byday=-1fr; interval=1; freq=monthly;')).toEqual({
      ok: true,
      value: 'FREQ=MONTHLY;BYDAY=-1FR',
    });
    const faulty = [
      'BYDAY=MO',
      'FREQ=WEEKLY;BYDAY=1MO',
      'FREQ=DAILY;COUNT=0',
      'FREQ=DAILY;BYHOUR=9',
      'FREQ=DAILY;UNTIL=20270230',
      'FREQ=DAILY;COUNT=2;UNTIL=20270201',
      7,
    ];
    for (const rule of faulty) expect(parseFieldValue(field, rule).ok, String(rule)).toBe(false);
  });

  it.each([
    ['en-GB', 'FREQ=MONTHLY;BYDAY=-1FR', 'Every month on the last Friday'],
    ['en-GB', 'FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH;COUNT=6', 'Every 2 weeks on Monday and Thursday, 6 times'],
    ['en-GB', 'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20270301', 'Every weekday, until 1 Mar 2027'],
    ['de-DE', 'FREQ=MONTHLY;BYMONTHDAY=15', 'Jeden Monat am 15.'],
    ['en-GB', 'FREQ=YEARLY;BYWEEKNO=20', 'FREQ=YEARLY;BYWEEKNO=20'],
  ])('reads in %s: %s', (locale, rule, words) => {
    expect(formatFieldValue(rule, field, { locale, timezone: 'UTC' })).toBe(words);
  });
});

const APP = definition(`
entities:
  series:
    fields:
      room: text
      first: date
      last: date
      repeats: recurrence
      made: { type: integer, default: 0 }
      seen: integer
      period: { type: choice, values: [week, month, never] }
      begins: { type: date, formula: "start_of(first, period)" }
      closes: { type: date, formula: "end_of(first, period)" }
  booking:
    fields:
      number: sequence
      series: { type: ref, to: series, inverse: bookings }
      room: { type: text, required: true }
      day: date
      status: { type: state, values: [held, cancelled] }
  secret:
    fields: { day: date }
workflows:
  series:
    book:
      on: [create]
      do:
        - for: { day: "repeat(first, last, repeats)" }
          skip_refused: true
          do:
            - { create: booking, values: { series: self, day: day } }
            - { set: { made: made + 1 } }
            - { notify: me, message: "Booked {day}" }
        - { notify: me, message: "Left out {skipped}", if: skipped.size() > 0 }
    count: { on: [change], do: [{ set: { seen: bookings.size() } }] }
    cancel_all: { do: [{ for: { one: bookings }, skip_refused: true, run: cancel, record: one }] }
    book_secrets:
      do: [{ for: { day: "db.secret.map(s, s.day)" }, skip_refused: true, create: booking, values: { series: self, day: day } }]
  booking:
    fill_room: { on: [create], when: room == null, do: [{ set: { room: series.room } }] }
    cancel: { from: held, to: cancelled }
rules:
  series:
    - { always: bookings.size() <= 4, message: At most four. }
  booking:
    - { unique: [room, day], message: It is taken. }
    - { check: weekday(day) != 7, warn: true, message: That is a Sunday. }
roles:
  host:
    grants:
      - { entity: series, can: [cancel_all, book_secrets] }
      - { entity: [series, booking], can: [read, create] }
`);

onBothDatabases('a step that skips what is refused', (kind) => {
  const app = useApp(kind, APP);
  const weekly = (room: string, last: string) => ({
    room,
    first: '2027-01-04',
    last,
    repeats: 'FREQ=WEEKLY',
  });

  it('saves the rest, reports each item once, and leaves nothing of it behind', async () => {
    const host = await app.person(['host']);
    await host.create('booking', { room: 'Oak', day: '2027-01-11' });
    const send = () =>
      host.post('/records/series', weekly('Oak', '2027-02-08'), {
        'idempotency-key': 'a-key-for-the-oak-series',
      });
    const series = ok(await send(), 201);
    expect(series).toMatchObject({ made: 4, seen: 4 });
    expect(series._skipped).toEqual([
      { item: 'Jan 11, 2027', messages: ['It is taken.'] },
      { item: 'Feb 8, 2027', messages: ['At most four.'] },
    ]);
    expect((await send()).body).toEqual(series);
    expect(
      (await host.list('booking')).map(({ number, day }) => `${Number(number)} ${day.slice(5)}`),
    ).toEqual(['1 01-11', '2 01-04', '3 01-18', '4 01-25', '5 02-01']);
    expect((await noticesOf(host)).sort()).toEqual([
      ...['Feb 1', 'Jan 18', 'Jan 25', 'Jan 4'].map((day) => `Booked ${day}, 2027`),
      'Left out Jan 11, 2027, Feb 8, 2027',
    ]);
    const versions = (await host.history('series', series.id)).map(({ version }) => version);
    expect(versions).toEqual(versions.map((_, index) => series.version - index));
    expect(await host.read('series', series.id)).not.toHaveProperty('_skipped');
  });

  it('skips a record in the wrong state, and names it', async () => {
    const series = await app.admin.create('series', weekly('Elm', '2027-01-11'));
    expect(series).not.toHaveProperty('_skipped');
    const filter = "room == 'Elm'";
    await app.admin.run('booking', (await app.admin.list('booking', { filter }))[0].id, 'cancel');
    const { _skipped } = await app.admin.run('series', series.id, 'cancel_all');
    expect(_skipped).toEqual([{ item: 'Elm', messages: [expect.stringContaining('is cancelled')] }]);
    expect(await column(app.admin, 'booking', 'status', { filter })).toEqual(['cancelled', 'cancelled']);
  });

  it('asks about a warning, and skips nothing for it', async () => {
    const body = { ...weekly('Ash', '2027-01-03'), first: '2027-01-03' };
    expect(outcome(await app.admin.post('/records/series', body))).toBe('409 RULE_BROKEN');
    expect(ok(await app.admin.post('/records/series?confirm=true', body), 201).made).toBe(1);
  });

  it('does not name an item that comes from what the caller may not read', async () => {
    const host = await app.person(['host']);
    await app.admin.create('secret', { day: '2027-01-04' });
    const { id } = await host.create('series', weekly('Yew', '2027-01-04'));
    const reply = await act(host, 'series', id, 'book_secrets');
    expect(ok(reply)._skipped).toEqual([{ item: null, messages: ['It is taken.'] }]);
    expect((await app.admin.run('series', id, 'book_secrets'))._skipped[0].item).toBe('Jan 4, 2027');
  });

  it('takes the period of start_of and end_of from a field', async () => {
    const bounds = [];
    for (const period of ['week', 'month', 'never', null]) {
      const { begins, closes } = await app.admin.create('series', {
        room: String(period),
        first: '2027-02-10',
        period,
      });
      bounds.push(`${begins} ${closes}`);
    }
    expect(bounds).toEqual(['2027-02-08 2027-02-14', '2027-02-01 2027-02-28', 'null null', 'null null']);
  });
});
