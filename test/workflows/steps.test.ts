import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, batch, column, told } from './support.ts';

const APP = definition(`
entities:
  order:
    fields:
      number: sequence
      a: text
      b: text
      share: decimal
      most: { type: integer, max: 5 }
      status: { type: state, values: [draft, sent, done] }
      billing: { type: state, values: [unbilled, billed] }
      sent_by: { type: ref, to: user, readonly: true }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      item: text
      quantity: integer
  task:
    fields:
      order: { type: ref, to: order, inverse: tasks }
      name: { type: text, required: true }
      quantity: integer
      status: { type: state, values: [open, closed] }
  note:
    fields:
      text: { type: text, required: true }
      size: { type: integer, required: true }
      trail: text
      count: integer
      twin: { type: ref, to: note }
  log:
    fields: { text: text }
  link:
    fields: { kind: text, depth: integer }
workflows:
  order:
    send:
      state: status
      from: draft
      to: sent
      when: status == 'draft' && input.note != 'no'
      message: "Not with {input.note}."
      input: { note: { type: text, required: true } }
      do:
        - set: { sent_by: me, a: "string(old.status) + '>' + string(status)" }
    bill: { state: billing, from: unbilled, to: billed }
    swap:
      do:
        - set: { a: b, b: a, share: 2 / 3 }
        - set: { b: b + a }
    overfill: { do: [{ set: { most: 6 } }] }
    plan:
      do:
        - for: { line: lines, n: "range(1, line.quantity)" }
          if: line.item != 'skip'
          do:
            - { create: task, as: task, values: { order: self, name: line.item + string(n) } }
            - { update: task, values: { quantity: tasks.size() } }
    double: { do: [{ update: lines, values: { quantity: it.quantity * 2 } }] }
    tidy: { do: [{ delete: "lines.filter(l, l.quantity == 0)" }, { delete: tasks }] }
    repeat:
      do:
        - { create: order, copy: self, as: again, values: { b: "'copy'" } }
        - { for: { line: lines }, create: line, copy: line, values: { order: again } }
        - { run: bill, record: again }
    finish:
      state: status
      to: done
      input: { why: text }
      do:
        - { run: close, record: tasks, input: { why: input.why } }
        - run: bill
    nameless: { do: [{ create: task, values: { order: self } }] }
    vanish: { do: [{ delete: self }] }
    idle: { do: [{ for: { x: "range(1, 9999)", y: "range(1, 9999)" }, if: x < 0, set: { a: b } }] }
    grow: { do: [{ for: { n: "range(1, 200)" }, create: log, values: { text: string(n) } }] }
  task:
    close:
      from: open
      to: closed
      input: { why: text }
      when: input.why != null
      message: Say why.
      do: [{ set: { name: name + input.why } }]
  note:
    measure: { on: [create], do: [{ set: { size: text.size(), trail: trail + 'm' } }] }
    spread: { on: [update], when: twin != null, do: [{ set: { trail: trail + 's' } }, { update: twin, values: { count: it.count + 1 } }] }
    changed: { on: [change], do: [{ set: { trail: trail + 'c' } }] }
    poke: { do: [{ set: { trail: trail + '1' } }, { set: { trail: trail + '2' } }] }
    poked: { on: [poke], do: [{ set: { trail: trail + 'p' } }] }
    never: { on: [change], when: size > 100, do: [{ set: { trail: trail + '!' } }] }
    gone: { on: [delete], do: [{ create: log, values: { text: "text + ' went'" } }] }
  link:
    ping: { on: [create], when: kind == 'ping' && depth > 0, do: [{ create: link, values: { kind: "'pong'", depth: depth - 1 } }] }
    pong: { on: [create], when: kind == 'pong' && depth > 0, do: [{ create: link, values: { kind: "'ping'", depth: depth - 1 } }] }
    spin: { do: [{ run: spin }] }
rules:
  order:
    - lock: status != 'draft'
    - { check: input.note.size() < 5, on: [send], message: "{input.note} is too long." }
  note:
    - { check: "size > 0 && trail.startsWith('m')", message: It was not measured. }
roles:
  clerk:
    grants:
      - { entity: order, can: [read], where: "a != 'secret'" }
      - { entity: order, can: [send, plan], where: b == 'mine' }
`);

onBothDatabases('actions', (kind) => {
  const app = useApp(kind, APP, { NINEFOLD_MAX_ACTION_WRITES: '100', NINEFOLD_MAX_REPLY_RECORDS: '500' });
  const order = async (values = {}) => (await app.admin.create('order', values)).id;
  const tasksOf = (id, field) => column(app.admin, 'task', field, { filter: `order == '${id}'` });

  it('refuse in order: unreadable, wrong state, no grant, input, guard, rules', async () => {
    const clerk = await app.person(['clerk']);
    const send = async (id, input = {}) => act(clerk, 'order', id, 'send', input);
    const sent = await order();
    await app.admin.run('order', sent, 'send', { note: 'ok' });
    expect(outcome(await send(await order({ a: 'secret' })))).toBe('404 NOT_FOUND');
    expect(outcome(await send(sent))).toBe('409 WRONG_STATE');
    expect(outcome(await send(await order()))).toBe('403 FORBIDDEN');
    const mine = await order({ b: 'mine' });
    expect(outcome(await send(mine, { nite: 1 }))).toBe('422 REQUIRED@note UNKNOWN_FIELD@nite');
    expect(told(await send(mine, { note: 'no' }))).toBe('422 RULE_BROKEN: Not with no.');
    expect(told(await send(mine, { note: 'lengthy' }))).toBe('422 RULE_BROKEN: lengthy is too long.');
    expect((await send(mine, { note: 'ok' })).body).toMatchObject({
      a: 'draft>sent',
      sent_by: clerk.id,
      billing: 'unbilled',
      version: 2,
    });
  });

  it('compute all values of a set before writing any, and hold them to their fields', async () => {
    const id = await order({ a: 'x', b: 'y' });
    expect(await app.admin.run('order', id, 'swap')).toMatchObject({
      a: 'y',
      b: 'xy',
      share: '0.67',
      version: 2,
    });
    expect(outcome(await act(app.admin, 'order', id, 'overfill'))).toBe('422 BAD_VALUE@most');
    expect(outcome(await act(app.admin, 'order', id, 'nameless'))).toBe('422 REQUIRED');
  });

  it("loop, skip, nest and name, with the definition's authority", async () => {
    const clerk = await app.person(['clerk']);
    const lines = [
      { item: 'a', quantity: 2 },
      { item: 'skip', quantity: 1 },
      { item: 'b', quantity: 1 },
      { item: 'c' },
    ];
    const id = await order({ b: 'mine', lines });
    await clerk.run('order', id, 'plan');
    expect(await tasksOf(id, 'name')).toEqual(['a1', 'a2', 'b1']);
    expect(await tasksOf(id, 'quantity')).toEqual([1, 2, 3]);
    expect(await tasksOf(id, 'created_by')).toEqual([clerk.id, clerk.id, clerk.id]);
  });

  it('update and delete lists, whatever is locked', async () => {
    const id = await order({ lines: [{ quantity: 2 }, { quantity: 0 }] });
    await app.admin.run('order', id, 'plan');
    await app.admin.run('order', id, 'send', { note: 'ok' });
    expect((await app.admin.run('order', id, 'double')).lines).toMatchObject([
      { quantity: 4, version: 2 },
      { quantity: 0, version: 1 },
    ]);
    expect((await app.admin.run('order', id, 'tidy')).lines).toMatchObject([{ quantity: 4 }]);
    expect(await tasksOf(id, 'name')).toEqual([]);
    expect(await app.admin.run('order', id, 'vanish')).toEqual({ id });
    expect(outcome(await app.admin.get(`/records/order/${id}`))).toBe('404 NOT_FOUND');
  });

  it('copy values, but not states or numbers', async () => {
    const id = await order({ share: 5, lines: [{ item: 'tea' }] });
    const sent = await app.admin.run('order', id, 'send', { note: 'ok' });
    await app.admin.run('order', id, 'repeat');
    const [copy] = await app.admin.list('order', { filter: "b == 'copy'", expand: 'lines' });
    expect(copy).toMatchObject({
      share: '5.00',
      status: 'draft',
      billing: 'billed',
      lines: [{ item: 'tea' }],
    });
    expect(Number(copy.number)).toBe(Number(sent.number) + 1);
  });

  it('run other actions, whose state and guard refuse the whole', async () => {
    const id = await order({ lines: [{ item: 'a', quantity: 2 }] });
    await app.admin.run('order', id, 'plan');
    expect(told(await act(app.admin, 'order', id, 'finish'))).toBe('422 RULE_BROKEN: Say why.');
    expect(await app.admin.run('order', id, 'finish', { why: '!' })).toMatchObject({
      status: 'done',
      billing: 'billed',
    });
    expect(await tasksOf(id, 'name')).toEqual(['a1!', 'a2!']);
    expect(outcome(await act(app.admin, 'order', id, 'finish', { why: '!' }))).toBe('409 WRONG_STATE');
    expect((await app.admin.history('order', id)).map(({ action }) => action).slice(0, 3)).toEqual([
      'bill',
      'finish',
      'plan',
    ]);
  });

  it("run triggers after the steps, in the file's order, once each", async () => {
    const { id, ...note } = await app.admin.create('note', { text: 'abc' });
    expect(note).toMatchObject({ size: 3, trail: 'mc' });
    expect((await app.admin.run('note', id, 'poke')).trail).toBe('mc12cp');
    const twice = await batch(
      app.admin,
      ['PATCH', `/records/note/${id}`, { count: 1 }],
      ['PATCH', `/records/note/${id}`, { count: 2 }],
    );
    expect(twice.body.responses[1].body.trail).toBe('mc12cpc');
    expect(outcome(await act(app.admin, 'note', id, 'measure'))).toBe('404 NOT_FOUND');
    await app.admin.delete(`/records/note/${id}`);
    expect(await column(app.admin, 'log', 'text')).toEqual(['abc went']);
  });

  it("end triggers that answer each other, and take a record's own action for no update", async () => {
    const first = await app.admin.create('note', { text: 'a', count: 0 });
    const second = await app.admin.create('note', { text: 'b', count: 0, twin: first.id });
    expect(await app.admin.update('note', first.id, { twin: second.id })).toMatchObject({
      trail: 'mcsc',
      count: 1,
    });
    expect(await app.admin.read('note', second.id)).toMatchObject({ trail: 'mcsc', count: 1 });
    expect(await app.admin.run('note', first.id, 'poke')).toMatchObject({ trail: 'mcsc12cp', count: 1 });
  });

  it('report a bad value alone, and not what a trigger would have set', async () => {
    expect(outcome(await app.admin.post('/records/note', { text: 'a', count: 'x' }))).toBe(
      '422 BAD_VALUE@count',
    );
  });

  it('stop a runaway chain at the limit, and name its actions', async () => {
    const { id } = await app.admin.create('link', { kind: 'ping', depth: 16 });
    const endless = await app.admin.post('/records/link', { kind: 'ping', depth: 17 });
    expect(told(endless)).toMatch(
      /^413 TOO_LARGE: .* too deeply: (link\.ping → link\.pong → ){8}link\.ping\. .* 16 \(NINEFOLD_MAX_ACTION_DEPTH\)/,
    );
    expect(await app.admin.list('link')).toHaveLength(17);
    expect(told(await act(app.admin, 'link', id, 'spin'))).toContain('link.spin → link.spin');
    expect(told(await act(app.admin, 'order', await order(), 'idle'))).toMatch(
      /^413 .* too many items: order\.idle/,
    );
    expect(told(await act(app.admin, 'order', await order(), 'grow'))).toMatch(
      /^413 .* too many writes: order\.grow\. .* 100 \(NINEFOLD_MAX_ACTION_WRITES\)/,
    );
  });
});
