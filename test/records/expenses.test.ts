import { beforeAll, expect, it } from 'vitest';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

onBothDatabases('the expenses app', (kind) => {
  const app = useApp(kind, EXPENSES);
  let emma, colleague, manager, director, finance, meals, travel;

  beforeAll(async () => {
    [emma, colleague] = [await app.person(['employee'], 'Emma'), await app.person(['employee'], 'Colleague')];
    [manager, director] = [
      await app.person(['manager'], 'Manager'),
      await app.person(['director'], 'Director'),
    ];
    finance = await app.person(['finance'], 'Finance');
    await app.admin.update('user', emma.id, { manager: manager.id, iban: 'DE-SECRET' });
    await app.admin.update('user', manager.id, { manager: manager.id });
    meals = (await finance.create('category', { name: 'Meals', limit: '50' })).id;
    travel = (await finance.create('category', { name: 'Travel' })).id;
  });

  const line = (amount, more = {}) => ({ description: 'Something', category: travel, amount, ...more });
  const draft = (amounts = ['10'], by = emma) =>
    by.create('claim', { purpose: 'A trip', lines: amounts.map((amount) => line(amount)) });
  const submitted = async (amounts?: string[], by = emma) =>
    by.run('claim', (await draft(amounts, by)).id, 'submit');
  const act = async (who, claim, action, input = {}) =>
    outcome(await who.post(`/records/claim/${claim.id}/actions/${action}`, input));

  it('takes a claim from refusal to payment, and tells the story', async () => {
    const lines = [line('120.5'), line(80, { category: meals }), line('9.99', { spent_on: '2001-01-01' })];
    const refused = await emma.post('/records/claim', { purpose: 'Fair', lines });
    expect(refused.headers.get('content-type')).toBe('application/problem+json');
    expect(refused.body).toMatchObject({ status: 422, code: 'INVALID' });
    expect(refused.body.errors).toEqual([
      {
        code: 'OUT_OF_PERIOD',
        field: 'lines.2.spent_on',
        message: 'The date must lie within the last 90 days.',
      },
      { code: 'OVER_LIMIT', field: 'lines.1.amount', message: 'Meals is limited to €50.00 an item.' },
    ]);
    expect(await app.admin.list('expense')).toEqual([]);

    const claim = await emma.create('claim', {
      purpose: 'Fair',
      lines: [lines[0], line(50, { category: meals }), line('9.99')],
    });
    expect(claim).toMatchObject({
      owner: emma.id,
      status: 'draft',
      total: '180.49',
      version: 1,
      created_by: emma.id,
    });
    expect(claim.number).toMatch(/^EXP-\d{4}-0001$/);
    expect(claim.lines.map(({ amount }) => amount)).toEqual(['120.50', '50.00', '9.99']);

    await emma.run('claim', claim.id, 'submit');
    expect(await manager.run('claim', claim.id, 'approve')).toMatchObject({
      status: 'approved',
      approved_by: manager.id,
    });
    expect(await finance.run('claim', claim.id, 'pay')).toMatchObject({
      status: 'paid',
      paid_on: claim.lines[0].spent_on,
      version: 4,
    });

    const history = await emma.history('claim', claim.id);
    expect(history.map(({ action, by, titles }) => `${action} ${titles[by]}`)).toEqual([
      'pay Finance',
      'approve Manager',
      'submit Emma',
      'create Emma',
    ]);
    expect(history[1].changes).toEqual({
      status: { old: 'submitted', new: 'approved' },
      approved_by: { old: null, new: manager.id },
    });
    expect(history[3].lines.map(({ changes }) => changes.amount.new)).toEqual(['120.50', '50.00', '9.99']);
  });

  it('leaves a colleague no trace of a claim', async () => {
    const claim = await submitted();
    const missing = await colleague.get('/records/claim/0000000000');
    for (const path of ['', '/history', '/permissions'])
      expect((await colleague.get(`/records/claim/${claim.id}${path}`)).text).toBe(missing.text);
    expect(outcome(await colleague.get(`/records/expense/${claim.lines[0].id}`))).toBe('404 NOT_FOUND');
    expect(
      outcome(await colleague.patch(`/records/claim/${claim.id}`, { purpose: 'x' }, { 'if-match': '"99"' })),
    ).toBe('404 NOT_FOUND');
    expect(outcome(await colleague.delete(`/records/claim/${claim.id}`))).toBe('404 NOT_FOUND');
    expect(await act(colleague, claim, 'pay')).toBe('404 NOT_FOUND');
    expect(outcome(await colleague.post('/records/expense', line('1', { claim: claim.id })))).toBe(
      '422 BAD_VALUE@claim',
    );

    for (const entity of ['claim', 'expense']) {
      expect(ok(await colleague.get(`/records/${entity}`, { count: true }))).toEqual({
        items: [],
        next: null,
        total: 0,
      });
    }
    expect(ok(await colleague.get('/aggregate/expense', { sum: 'amount', max: 'amount' })).groups).toEqual([
      { key: null, count: 0, sum: { amount: '0.00' }, max: { amount: null } },
    ]);
    for (const filter of [
      'db.claim.size() > 0',
      'db.expense.exists(e, e.amount > 0)',
      'db.user.exists(u, u.claims.size() > 0)',
      "db.user.exists(u, u.iban.startsWith('DE'))",
    ]) {
      expect(await colleague.list('category', { filter }), filter).toEqual([]);
      expect(await finance.list('category', { filter }), filter).toHaveLength(2);
    }
  });

  it('refuses in order: not readable, wrong state, no grant, then input and guard', async () => {
    const empty = await draft([]);
    expect(await act(manager, empty, 'approve')).toBe('404 NOT_FOUND');
    expect(await act(emma, empty, 'approve')).toBe('409 WRONG_STATE');
    expect(await act(emma, empty, 'submit')).toBe('422 NO_LINES');
    const claim = await submitted();
    expect(await act(emma, claim, 'reject')).toBe('403 FORBIDDEN');
    expect(await act(manager, claim, 'reject', { reason: ' ', resaon: 'x' })).toBe(
      '422 REQUIRED@reason UNKNOWN_FIELD@resaon',
    );
    expect(await act(manager, claim, 'escalate')).toBe('422 RULE_BROKEN');
    expect(await act(manager, claim, 'shred')).toBe('404 NOT_FOUND');
    expect(await emma.read('claim', claim.id)).toEqual(claim);
  });

  it('sends a large claim through a director', async () => {
    const claim = await submitted(['600', '400.01']);
    expect((await manager.post(`/records/claim/${claim.id}/actions/approve`)).body.errors).toEqual([
      { code: 'NEEDS_DIRECTOR', field: null, message: 'A claim above 1000 goes to a director.' },
    ]);
    expect(ok(await manager.get(`/records/claim/${claim.id}/permissions`)).actions).toEqual([
      { name: 'approve', blocked: 'A claim above 1000 goes to a director.' },
      { name: 'escalate', blocked: null },
      { name: 'reject', blocked: null },
    ]);
    expect(await act(director, claim, 'approve')).toBe('403 FORBIDDEN');
    await manager.run('claim', claim.id, 'escalate');
    expect(await act(manager, claim, 'approve')).toBe('403 FORBIDDEN');
    expect(await act(director, claim, 'approve')).toBe('200');
    expect((await director.list('claim')).map(({ id }) => id)).toEqual([claim.id]);
  });

  it('lets nobody approve their own claim, not even an admin', async () => {
    expect(await act(manager, await submitted(['1'], manager), 'approve')).toBe('422 OWN_CLAIM');
    expect(await act(app.admin, await submitted(['1'], app.admin), 'approve')).toBe('422 OWN_CLAIM');
  });

  it('locks a submitted claim and its lines on every path, until it is rejected', async () => {
    const claim = await submitted();
    const [{ id }] = claim.lines;
    for (const who of [emma, app.admin]) {
      expect(outcome(await who.patch(`/records/claim/${claim.id}`, { purpose: 'Other' }))).toBe(
        '422 LOCKED@purpose',
      );
      expect(outcome(await who.patch(`/records/claim/${claim.id}`, { lines: [] }))).toBe('422 LOCKED@lines');
      expect(outcome(await who.patch(`/records/expense/${id}`, { amount: '999' }))).toBe('422 LOCKED');
      expect(outcome(await who.post('/records/expense', line('1', { claim: claim.id })))).toBe('422 LOCKED');
      expect(outcome(await who.delete(`/records/expense/${id}`))).toBe('422 LOCKED');
      expect(outcome(await who.delete(`/records/claim/${claim.id}`))).toBe('422 LOCKED');
    }
    expect(ok(await emma.get(`/records/claim/${claim.id}/permissions`))).toMatchObject({
      update: [],
      delete: false,
      locked: 'This claim is locked while it is submitted.',
    });
    expect(ok(await finance.get(`/records/claim/${claim.id}/permissions`))).toMatchObject({
      update: ['audit_note'],
      locked: null,
    });

    expect(await manager.run('claim', claim.id, 'reject', { reason: 'No receipt' })).toMatchObject({
      rejection_reason: 'No receipt',
    });
    await emma.update('expense', id, { amount: '11' });
    expect(await emma.run('claim', claim.id, 'submit')).toMatchObject({
      rejection_reason: null,
      total: '11.00',
    });
  });

  it('keeps the audit note from the claimant everywhere', async () => {
    const claim = await submitted();
    await finance.update('claim', claim.id, { audit_note: 'Suspicious' });
    expect(await emma.read('claim', claim.id)).not.toHaveProperty('audit_note');
    expect(await emma.list('claim', { search: 'suspicious' })).toEqual([]);
    expect(await emma.list('claim', { filter: 'audit_note != null' })).toEqual([]);
    expect((await emma.history('claim', claim.id)).map(({ action }) => action)).toEqual(['submit', 'create']);
    expect((await finance.history('claim', claim.id))[0].changes).toEqual({
      audit_note: { old: null, new: 'Suspicious' },
    });
    for (const path of ['/app', '/openapi.json'])
      expect((await emma.get(path)).text).not.toContain('audit_note');
    expect((await emma.get('/records/claim', { filter: 'audit_not' })).text).not.toContain('audit_note');
    // The right guess is refused just as a wrong one is.
    expect(outcome(await emma.patch(`/records/claim/${claim.id}`, { audit_note: 'Suspicious' }))).toBe(
      '403 FORBIDDEN',
    );
  });

  it('lets an employee write only what is theirs to write', async () => {
    const claim = await draft();
    expect(outcome(await emma.post('/records/claim', { purpose: 'x', owner: colleague.id }))).toBe(
      '403 FORBIDDEN',
    );
    expect(
      outcome(
        await emma.patch(`/records/claim/${claim.id}`, { status: 'paid', total: 1, paid_on: '2026-01-01' }),
      ),
    ).toBe('422 READ_ONLY@paid_on READ_ONLY@status READ_ONLY@total');
    expect(outcome(await emma.patch(`/records/user/${emma.id}`, { manager: colleague.id }))).toBe(
      '403 FORBIDDEN',
    );
    expect(outcome(await emma.patch(`/records/user/${colleague.id}`, { iban: 'mine' }))).toBe(
      '403 FORBIDDEN',
    );
    expect(outcome(await emma.post('/records/category', { name: 'Fun' }))).toBe('403 FORBIDDEN');
    expect(await colleague.update('user', colleague.id, { iban: 'NL-1' })).toMatchObject({ iban: 'NL-1' });
    expect(Object.keys(await emma.read('user', colleague.id)).sort()).toEqual([
      'created_at',
      'email',
      'id',
      'manager',
      'name',
      'updated_at',
      'version',
    ]);
  });

  it('gives each role its own menu, and applies a screen on the server', async () => {
    const menu = async (who) => ok(await who.get('/app')).screens.map(({ path }) => path);
    expect(await menu(emma)).toEqual(['/my-claims']);
    expect(await menu(manager)).toEqual(['/my-claims', '/to-approve']);
    expect(await menu(finance)).toEqual(['/my-claims', '/to-pay', '/categories']);
    expect(await menu(app.anonymous)).toEqual([]);
    const toPay = await finance.list('claim', { screen: 'to_pay', fields: 'total,owner.iban' });
    expect(toPay).toEqual([
      { id: expect.any(String), total: '1000.01', owner: { id: emma.id, iban: 'DE-SECRET' } },
    ]);
  });

  it('previews what a new record starts with', async () => {
    expect(ok(await emma.get('/defaults/claim'))).toEqual({
      values: { owner: emma.id },
      titles: { owner: 'Emma' },
    });
    expect(outcome(await emma.get('/defaults/category'))).toBe('403 FORBIDDEN');
  });
});
