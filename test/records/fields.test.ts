import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  sample:
    fields:
      text: { type: text, min: 2, max: 5 }
      code: { type: text, pattern: "[A-Z]{2}-\\\\d+" }
      long: { type: longtext, unique: true }
      email: email
      url: url
      phone: phone
      integer: integer
      small: { type: integer, min: -1, max: 3 }
      decimal: decimal
      whole: { type: decimal, scale: 0 }
      fine: { type: decimal, scale: 6, min: 0.000001 }
      boolean: boolean
      date: date
      time: time
      datetime: datetime
      choice: { type: choice, values: [007, 1.10, yes, In progress] }
      tags: { type: choice, values: [a, b, c], multiple: true }
      other: { type: ref, to: sample }
  order:
    fields: { select: text, group: integer, xmin: integer, constructor: text, table: { type: ref, to: order } }
  strict:
    fields:
      count: { type: integer, required: true }
      flag: { type: boolean, required: true }
      third: { type: decimal, initial: base / 3 }
      base: { type: integer, default: 2 }
      code: { type: text, default: 007 }
      half: { type: integer, formula: count / 2 }
      square: { type: decimal, formula: count * count }
      words: { type: text, formula: "code + ': ' + string(third)" }
  invoice:
    fields:
      number: { type: sequence, pattern: "INV-{year}-{00}", editable: true }
      plain: sequence
      note: { type: text, max: 3 }
`);

onBothDatabases('field types', (kind) => {
  const app = useApp(kind, SOURCE);

  it.each([
    ['text', '😀😀😀😀😀', '😀😀😀😀😀'],
    ['text', '', null],
    ['text', "';--", "';--"],
    ['code', 'AB-12', 'AB-12'],
    ['long', 'one\r\ntwo ? $1 \\', 'one\r\ntwo ? $1 \\'],
    ['email', ' Ann@Example.com ', 'Ann@Example.com'],
    ['url', 'https://example.com/a?b=c', 'https://example.com/a?b=c'],
    ['phone', '+49 (30) 123-456', '+49 (30) 123-456'],
    ['integer', 0, 0],
    ['integer', -9007199254740991, -9007199254740991],
    ['decimal', 12.5, '12.50'],
    ['decimal', '-0.05', '-0.05'],
    ['decimal', '-0', '0.00'],
    ['decimal', '1.500', '1.50'],
    ['decimal', '9999999999999999.99', '9999999999999999.99'],
    ['whole', 7, '7'],
    ['whole', '999999999999999999', '999999999999999999'],
    ['fine', 1e-6, '0.000001'],
    ['boolean', false, false],
    ['date', '2024-02-29', '2024-02-29'],
    ['date', '0001-01-01', '0001-01-01'],
    ['time', '09:30', '09:30:00'],
    ['datetime', '2026-03-01T09:30:00+01:00', '2026-03-01T08:30:00.000Z'],
    ['datetime', '1899-12-31T23:59:59.05Z', '1899-12-31T23:59:59.050Z'],
    ['choice', '007', '007'],
    ['choice', '1.10', '1.10'],
    ['tags', ['c', 'a', 'c'], ['a', 'c']],
    ['tags', null, []],
  ])('%s keeps %j as %j', async (field, given, stored) => {
    const { id } = await app.admin.create('sample', { [field]: given });
    expect((await app.admin.read('sample', id))[field]).toEqual(stored);
    const other = await app.admin.create('sample');
    await app.admin.delete(`/records/sample/${id}`);
    expect((await app.admin.update('sample', other.id, { [field]: given }))[field]).toEqual(stored);
  });

  it.each([
    ['text', ['a', 'abcdef', 12, true, ['ab'], {}, 'a\0b', 'a\ud800']],
    ['code', ['ab-1', 'AB-1 ', 'xAB-1']],
    ['email', ['ann', 'a@b@c', 'a b@c.de']],
    ['url', ['javascript:alert(1)', 'example.com', 'http://']],
    ['phone', ['call me', '1']],
    ['integer', [1.5, 9007199254740992, 'one', true, '1e3']],
    ['small', [-2, 4]],
    ['decimal', ['1.005', 0.1 + 0.2, '1,5', '10000000000000000', 1e21, 'NaN', 1234567890123456.8]],
    ['fine', [0]],
    ['boolean', ['true', 1, 0]],
    ['date', ['2025-02-29', '2026-13-01', '01/03/2026', '0000-01-01', '2026-03-01T00:00:00Z', 20260301]],
    ['time', ['24:00', '9:30', '09:30:60']],
    ['datetime', ['2026-03-01T09:30:00', '2026-02-30T00:00:00Z', '2026-03-01', '2026-03-01T00:00:00+99:00']],
    ['choice', ['7', 7, 'in progress', ['yes']]],
    ['tags', ['a', ['d'], [1]]],
    ['other', ['nosuchrecord', 5, { id: 'x' }, 'a\0']],
  ])('%s refuses bad values', async (field, values) => {
    for (const value of values) {
      expect(
        outcome(await app.admin.post('/records/sample', { [field]: value })),
        JSON.stringify(value),
      ).toBe(`422 BAD_VALUE@${field}`);
    }
  });

  it('holds a very long unique text', async () => {
    const long = Array.from({ length: 4000 }, (_, index) => (index * 7919).toString(36)).join(' ');
    await app.admin.create('sample', { long });
    expect(outcome(await app.admin.post('/records/sample', { long }))).toBe('422 NOT_UNIQUE@long');
  });

  it('takes names that mean something to SQL or JavaScript', async () => {
    const first = await app.admin.create('order', { select: 'b', group: 1, xmin: 5, constructor: 'Lotus' });
    const second = await app.admin.create('order', { select: 'a', group: 2, table: first.id });
    expect(second.constructor).toBeNull();
    expect(
      (await app.admin.list('order', { sort: 'select', filter: 'group > 0' })).map(({ id }) => id),
    ).toEqual([second.id, first.id]);
    expect(
      await app.admin.list('order', {
        filter: "table.xmin == 5 && table.constructor == 'Lotus'",
        fields: 'group',
      }),
    ).toEqual([{ id: second.id, group: 2 }]);
    expect(outcome(await app.admin.post('/records/order', '{"__proto__": {"select": "x"}}'))).toBe(
      '422 UNKNOWN_FIELD@__proto__',
    );
  });

  it('treats 0 and false as values, and reports all faults at once', async () => {
    expect(await app.admin.create('strict', { count: 0, flag: false })).toMatchObject({
      count: 0,
      flag: false,
    });
    expect(
      outcome(await app.admin.post('/records/strict', { base: 'x', half: 1, id: 'mine', nope: 1 })),
    ).toBe('422 BAD_VALUE@base READ_ONLY@half READ_ONLY@id REQUIRED@count REQUIRED@flag UNKNOWN_FIELD@nope');
  });

  it('fills defaults and initial values once, and keeps formulas current', async () => {
    const record = await app.admin.create('strict', { count: -3, flag: true });
    expect(record).toMatchObject({
      base: 2,
      third: '0.67',
      code: '007',
      half: -2,
      square: '9.00',
      words: '007: 0.67',
    });
    expect(await app.admin.update('strict', record.id, { base: 9, count: 5 })).toMatchObject({
      third: '0.67',
      half: 3,
      square: '25.00',
    });
    expect(await app.admin.create('strict', { count: 1, flag: true, base: null })).toMatchObject({
      base: null,
      third: null,
    });
  });

  it('refuses a write that would make a formula overflow', async () => {
    expect(outcome(await app.admin.post('/records/strict', { count: 2 ** 40, flag: true }))).toBe(
      '422 BAD_VALUE',
    );
  });

  it('counts sequences without gaps, and lets a higher typed value advance one', async () => {
    const first = await app.admin.create('invoice');
    const prefix = first.number.slice(0, -2);
    expect(first).toMatchObject({ number: expect.stringMatching(/^INV-\d{4}-01$/), plain: '1' });
    expect(outcome(await app.admin.post('/records/invoice', { note: 'too long' }))).toBe(
      '422 BAD_VALUE@note',
    );
    expect(outcome(await app.admin.post('/records/invoice?dry_run=true'))).toBe('201');
    expect(outcome(await app.admin.post('/records/invoice', { number: first.number, plain: '9' }))).toBe(
      '422 NOT_UNIQUE@number READ_ONLY@plain',
    );
    for (const number of [`${prefix}40`, `${prefix}07`, 'INV-1999-90', 'by hand'])
      await app.admin.create('invoice', { number });
    expect(await app.admin.create('invoice')).toMatchObject({ number: `${prefix}41`, plain: '6' });
  });

  it('gives each of many simultaneous records its own number', async () => {
    await Promise.all(Array.from({ length: 30 }, () => app.admin.create('invoice')));
    const numbers = (await app.admin.list('invoice', { sort: 'plain' })).map(({ plain }) => plain);
    expect(numbers).toEqual(Array.from({ length: 36 }, (_, index) => String(index + 1)));
  });
});
