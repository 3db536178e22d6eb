import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  room:
    fields:
      name: { type: text, unique: true }
      seats: integer
  booking:
    title: code
    fields:
      code: text
      room: { type: ref, to: room, inverse: bookings }
      guests: { type: integer, min: 0 }
      spare: integer
      owner: { type: ref, to: user, initial: me }
      status: { type: state, values: [open, cancelled] }
      payment: { type: state, values: [unpaid, paid] }
      note: text
workflows:
  booking:
    cancel: { state: status, from: open, to: cancelled, do: [{ set: { note: "string(status) + ' from ' + old.status" } }] }
    pay: { state: payment, to: paid, when: payment == 'unpaid' }
    swap: { do: [{ set: { guests: spare, spare: guests } }] }
    move:
      input:
        room: { type: ref, to: room, required: true }
        extra: { type: integer, multiple: true }
        why: { type: text, default: No reason }
      do:
        - set: { room: input.room, guests: "guests + input.extra.sum(n, n)" }
        - { set: { note: input.why }, if: guests > 1 }
rules:
  room:
    - { check: seats != 1, on: [delete], message: "{name} is the last small room." }
  booking:
    - { unique: [room, code], when: status != 'cancelled', message: "{it} is taken by {it.owner}." }
    - { check: guests <= room.seats, when: guests != null && room != null, field: guests, error: TOO_MANY }
    - { check: input.why != 'whim', on: [move], error: NO_WHIMS }
    - { lock: payment == 'paid', except: [note], error: PAID }
roles:
  guest:
    grants:
      - { entity: booking, can: [read, create, delete], where: owner == me }
  viewer:
    grants:
      - { entity: booking, can: [read] }
errors:
  TOO_MANY: "{room} has {room.seats} seats."
  NO_WHIMS: "Not on a {input.why}."
  PAID: It is paid.
`);

onBothDatabases('writes', (kind) => {
  const app = useApp(kind, SOURCE, { NINEFOLD_MAX_BODY_BYTES: '5000', NINEFOLD_MAX_BATCH_REQUESTS: '5' });
  const room = (values = {}) => app.admin.create('room', { seats: 4, ...values });
  const batch = (...requests) =>
    app.admin.post('/batch', { requests: requests.map(([method, path, body]) => ({ method, path, body })) });

  it('gives versions as ETags, and honours If-Match', async () => {
    const { id } = await app.admin.create('booking');
    const path = `/records/booking/${id}`;
    expect((await app.admin.get(path)).headers.get('etag')).toBe('"1"');
    expect((await app.admin.patch(path, { note: 'a' }, { 'if-match': '"1"' })).headers.get('etag')).toBe(
      '"2"',
    );
    const stale = { 'if-match': '"1"' };
    for (const reply of [
      await app.admin.patch(path, { note: 'b' }, stale),
      await app.admin.delete(path, stale),
      await app.admin.post(`${path}/actions/swap`, {}, stale),
    ]) {
      expect(outcome(reply)).toBe('412 STALE_VERSION');
    }
    expect(outcome(await app.admin.patch(path, {}, { 'if-match': 'soon' }))).toBe('400 BAD_REQUEST');
    const racing = await Promise.all(
      Array.from({ length: 10 }, (_, spare) => app.admin.patch(path, { spare }, { 'if-match': '"2"' })),
    );
    expect(racing.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(412)]);
  });

  it('lets one of many simultaneous writes have a unique value', async () => {
    const replies = await Promise.all(
      Array.from({ length: 20 }, () => app.admin.post('/records/room', { name: 'Only' })),
    );
    expect(replies.map(outcome).sort()).toEqual(['201', ...Array(19).fill('422 NOT_UNIQUE@name')]);
  });

  it('applies a unique rule only where its condition holds, and names the clash', async () => {
    const values = { room: (await room()).id, code: 'A' };
    const first = await app.admin.create('booking', values);
    expect((await app.admin.post('/records/booking', values)).body.detail).toBe('A is taken by Admin.');
    await app.admin.create('booking', { room: values.room });
    await app.admin.create('booking', { room: values.room });
    expect(await app.admin.run('booking', first.id, 'cancel')).toMatchObject({
      note: 'cancelled from open',
      payment: 'unpaid',
    });
    await app.admin.create('booking', values);
  });

  it('computes all values of a set first, and runs steps past a lock', async () => {
    const { id } = await app.admin.create('booking', { guests: 1, spare: 2 });
    await app.admin.run('booking', id, 'pay');
    expect(outcome(await app.admin.post(`/records/booking/${id}/actions/pay`))).toBe('422 RULE_BROKEN');
    expect(outcome(await app.admin.patch(`/records/booking/${id}`, { guests: 3, note: 'x' }))).toBe(
      '422 PAID@guests',
    );
    await app.admin.update('booking', id, { note: 'x' });
    expect(await app.admin.run('booking', id, 'swap')).toMatchObject({ guests: 2, spare: 1, version: 4 });
  });

  it('holds steps to rules and constraints, and leaves nothing of a refused action', async () => {
    const [booking, { id }] = [
      await app.admin.create('booking', { guests: 1 }),
      await room({ name: 'Attic' }),
    ];
    const move = (input) => app.admin.post(`/records/booking/${booking.id}/actions/move`, input);
    expect((await move({ room: id, extra: [2, 3], why: 'whim' })).body.errors).toEqual([
      { code: 'TOO_MANY', field: 'guests', message: 'Attic has 4 seats.' },
      { code: 'NO_WHIMS', field: null, message: 'Not on a whim.' },
    ]);
    expect(outcome(await move({ room: id, extra: [-2] }))).toBe('422 BAD_VALUE@guests');
    expect(outcome(await move({ room: 'missing', extra: 2 }))).toBe('422 BAD_VALUE@extra BAD_VALUE@room');
    expect(await app.admin.read('booking', booking.id)).toEqual(booking);
    expect(await app.admin.history('booking', booking.id)).toHaveLength(1);
    expect(ok(await move({ room: id }))).toMatchObject({ guests: 1, note: null });
    expect(ok(await move({ room: id, extra: [1] }))).toMatchObject({ guests: 2, note: 'No reason' });
  });

  it('keeps a record that is in use, or that a rule protects', async () => {
    const { id } = await room();
    const booking = await app.admin.create('booking', { room: id });
    expect(outcome(await app.admin.delete(`/records/room/${id}`))).toBe('409 IN_USE');
    expect(
      (await app.admin.delete(`/records/room/${(await room({ name: 'Nook', seats: 1 })).id}`)).body.detail,
    ).toBe('Nook is the last small room.');

    ok(await app.admin.delete(`/records/booking/${booking.id}`), 204);
    expect(await app.admin.list('room', { filter: `id == '${id}' && bookings.size() > 0` })).toEqual([]);
    ok(await app.admin.delete(`/records/room/${id}`), 204);
    expect(outcome(await app.admin.post('/records/booking', { room: id }))).toBe('422 BAD_VALUE@room');
    expect(outcome(await app.admin.post(`/records/booking/${booking.id}/restore`))).toBe(
      '422 BAD_VALUE@room',
    );
    ok(await app.admin.post(`/records/room/${id}/restore`));
    expect(ok(await app.admin.post(`/records/booking/${booking.id}/restore`))).toMatchObject({
      room: id,
      version: 3,
    });
    expect(outcome(await app.admin.post(`/records/booking/${booking.id}/restore`))).toBe('409 WRONG_STATE');
  });

  it('frees a unique value in the trash, and retests the rules on restoring', async () => {
    const { id } = await room({ name: 'Twice' });
    const booking = await app.admin.create('booking', { room: id, code: 'R', guests: 4 });
    await app.admin.delete(`/records/booking/${booking.id}`);
    await app.admin.create('booking', { room: id, code: 'R' });
    await app.admin.update('room', id, { seats: 2 });
    expect(outcome(await app.admin.post(`/records/booking/${booking.id}/restore`))).toBe(
      '422 RULE_BROKEN@code TOO_MANY@guests',
    );
  });

  it('restores only for someone who may delete', async () => {
    const [guest, stranger, viewer] = [
      await app.person(['guest']),
      await app.person(['guest']),
      await app.person(['viewer']),
    ];
    const path = `/records/booking/${(await guest.create('booking')).id}`;
    await guest.delete(path);
    expect(outcome(await stranger.post(`${path}/restore`))).toBe('404 NOT_FOUND');
    expect(outcome(await viewer.post(`${path}/restore`))).toBe('403 FORBIDDEN');
    expect(outcome(await viewer.get(path))).toBe('404 NOT_FOUND');
    expect(outcome(await guest.post(`${path}/restore`))).toBe('200');
  });

  it('pages through history', async () => {
    const { id } = await room({ seats: 0 });
    for (const seats of [5, 6, 7, 8]) await app.admin.update('room', id, { seats });
    const first = ok(await app.admin.get(`/records/room/${id}/history`, { limit: 3 }));
    const second = ok(await app.admin.get(`/records/room/${id}/history`, { limit: 3, after: first.next }));
    expect([...first.items, ...second.items].map(({ changes }) => changes.seats.new)).toEqual([
      8, 7, 6, 5, 0,
    ]);
    expect(second.next).toBeNull();
  });

  it('runs a batch whole, and judges its final state', async () => {
    const [a, b, c] = [await room({ name: 'A' }), await room({ name: 'B' }), await room()];
    const { responses } = ok(
      await batch(
        ['PATCH', `/api/records/room/${a.id}`, { name: 'B' }],
        ['PATCH', `/api/records/room/${b.id}`, { name: 'A' }],
        ['POST', '/api/records/room', { name: 'New' }],
        ['DELETE', `/api/records/room/${c.id}`],
      ),
    );
    expect(responses.map(({ status, body }) => [status, body?.name])).toEqual([
      [200, 'B'],
      [200, 'A'],
      [201, 'New'],
      [204, undefined],
    ]);
  });

  it('keeps nothing of a refused batch, and says which request was at fault', async () => {
    const first = ['POST', '/api/records/room', { name: 'Never' }];
    expect((await batch(first, ['POST', '/api/records/room', { name: 'A' }])).body).toMatchObject({
      status: 422,
      request: 1,
      errors: [{ code: 'NOT_UNIQUE', request: 1 }],
    });
    expect(
      (await batch(first, first.with(2, {}), ['DELETE', '/api/records/room/missing'])).body,
    ).toMatchObject({ status: 404, request: 2 });
    expect((await batch(first, ['POST', '/api/auth/tokens', {}])).body).toMatchObject({
      status: 400,
      request: 1,
    });
    expect((await batch(...Array(6).fill(first))).body).toMatchObject({
      status: 413,
      detail: expect.stringContaining('NINEFOLD_MAX_BATCH_REQUESTS'),
    });
    expect(await app.admin.list('room', { search: 'never' })).toEqual([]);
  });

  it('does not let a batch edit a record that it has just locked', async () => {
    const path = `/api/records/booking/${(await app.admin.create('booking')).id}`;
    expect(outcome(await batch(['POST', `${path}/actions/pay`], ['PATCH', path, { guests: 9 }]))).toBe(
      '422 PAID@guests',
    );
  });

  it('answers a dry run as it would the write, and changes nothing', async () => {
    const record = await room();
    expect(ok(await app.admin.patch(`/records/room/${record.id}?dry_run=true`, { seats: 9 }))).toMatchObject({
      seats: 9,
    });
    expect(outcome(await app.admin.patch(`/records/room/${record.id}?dry_run=true`, { name: 'A' }))).toBe(
      '422 NOT_UNIQUE@name',
    );
    expect(await app.admin.read('room', record.id)).toEqual(record);
  });

  it('refuses a body that is not a JSON object in UTF-8, or is too large', async () => {
    for (const body of ['{"name": ', '[]', 'null', '"text"', Buffer.from('{"name": "\xff"}', 'latin1')]) {
      expect(outcome(await app.admin.post('/records/room', body))).toBe('400 BAD_REQUEST');
    }
    expect((await app.admin.post('/records/room', { name: 'x'.repeat(5000) })).body).toMatchObject({
      code: 'TOO_LARGE',
      detail: expect.stringContaining('NINEFOLD_MAX_BODY_BYTES'),
    });
    const chunked = await fetch(`${app.url}/api/records/room`, {
      method: 'POST',
      headers: app.admin.headers,
      body: new Blob([' '.repeat(6000)]).stream(),
      duplex: 'half',
    });
    expect(chunked.status).toBe(413);
    expect(outcome(await app.admin.send('PUT', '/records/room', {}))).toBe('404 NOT_FOUND');
  });
});
