import { beforeAll, expect, it } from 'vitest';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

/** For each field, a value that differs from the one that it has, and that the rules accept. */
const EDITS = {
  claim: { purpose: 'Other', audit_note: 'Seen', status: 'paid', total: 1, paid_on: '2020-01-01' },
  expense: { description: 'Other', amount: 7 },
  category: { name: 'Other' },
  user: { name: 'Other', iban: 'DE00', email: 'other@example.com' },
};

onBothDatabases('asking why', (kind) => {
  const app = useApp(kind, EXPENSES);
  const people: Record<string, Client> = {};
  const claims = {};
  let category;

  const why = async (who: Client, entity: string, id: string) =>
    ok(await app.admin.get(`/records/${entity}/${id}/why`, { user: who.id || 'public' }));
  const action = (explanation, wanted) => explanation.actions.find(({ name }) => name === wanted);

  beforeAll(async () => {
    for (const role of ['employee', 'manager', 'director', 'finance'])
      people[role] = await app.person([role], role);
    await app.admin.update('user', people.employee!.id, { manager: people.manager!.id });
    category = await app.admin.create('category', { name: 'Travel' });
    const PATHS = {
      empty: ['employee', 0],
      submitted: ['employee', 50, 'submit'],
      large: ['employee', 5000, 'submit'],
      own: ['director', 5000, 'submit', 'escalate'],
      approved: ['employee', 50, 'submit', 'approve'],
      rejected: ['employee', 50, 'submit', 'reject'],
    } as const;
    for (const [name, [owner, amount, ...actions]] of Object.entries(PATHS)) {
      const lines = amount ? [{ description: 'Train', category: category.id, amount }] : [];
      claims[name] = await people[owner]!.create('claim', { purpose: name, lines });
      for (const step of actions)
        await app.admin.run('claim', claims[name].id, step, step === 'reject' ? { reason: 'No' } : {});
    }
  });

  it('agrees with real attempts, for every person, record, field and action', async () => {
    const records = [
      ...Object.values(claims).map(({ id }) => ['claim', id]),
      ...['submitted', 'rejected'].map((name) => ['expense', claims[name].lines[0].id]),
      ['category', category.id],
      ['user', people.employee!.id],
    ];
    const seen = new Set<string>();
    for (const who of [...Object.values(people), app.admin, app.anonymous]) {
      for (const [entity, id] of records) {
        const [told, path] = [await why(who, entity, id), `/records/${entity}/${id}`];
        const agree = ({ verdict, refusal }, reply, what) => {
          const real = reply.status < 300 ? null : reply.body.code;
          expect([verdict === 'no', refusal], `${what} ${path}: ${reply.text}`).toEqual([
            real !== null,
            real,
          ]);
          seen.add(`${what.split(' ')[0]} ${verdict} ${real}`);
        };
        const read = await who.get(path);
        agree(told.read, read, 'read');
        for (const field of told.fields)
          expect(field.read.verdict === 'yes', field.name).toBe(
            read.status === 200 && field.name in read.body,
          );
        // The public may try only so many writes, and is refused them all alike.
        if (who === app.anonymous) continue;

        agree(told.delete, await who.delete(`${path}?dry_run=true`), 'delete');
        const edited: boolean[] = [];
        for (const [name, value] of Object.entries(EDITS[entity])) {
          const reply = await who.patch(`${path}?dry_run=true`, { [name]: value });
          agree(told.fields.find((field) => field.name === name).update, reply, `update ${name}`);
          edited.push(reply.status === 200);
        }
        expect(told.update.verdict === 'yes', `update ${path}`).toBe(edited.includes(true));
        for (const answer of told.actions) {
          const input = answer.name === 'reject' ? { reason: 'No' } : {};
          agree(
            answer,
            await who.post(`${path}/actions/${answer.name}?dry_run=true`, input),
            `run ${answer.name}`,
          );
        }
      }
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...['NOT_FOUND', 'FORBIDDEN', 'INVALID', 'IN_USE'].map((code) => `delete no ${code}`),
        ...['NOT_FOUND', 'FORBIDDEN', 'INVALID', 'WRONG_STATE'].map((code) => `run no ${code}`),
        ...['delete yes null', 'run yes null', 'run depends null', 'update yes null', 'update no INVALID'],
      ]),
    );
    // Its trials have left nothing behind.
    expect(await app.admin.read('claim', claims['empty'].id)).toMatchObject({ version: 1 });
    expect(await app.admin.history('claim', claims['submitted'].id)).toHaveLength(2);
  }, 120_000);

  it('names the part of a grant that fails, the guard, the lock and the rule', async () => {
    const draft = await why(people.manager!, 'claim', claims['empty'].id);
    expect(draft.read.findings).toContainEqual({
      about: 'grant',
      passes: false,
      text: ['The grant of Manager does not apply.'],
      line: EXPENSES.split('\n').findIndex((line) => line.includes('[read], where: owner.manager')) + 1,
      parts: [
        { holds: true, text: 'Owner’s Manager is manager', found: 'Owner’s Manager: manager' },
        { holds: false, text: 'Status is not “Draft”', found: 'Status: Draft' },
      ],
    });
    const failing = (answer) =>
      answer.findings.filter(({ passes }) => passes === false).map(({ text }) => text.join());
    const large = await why(people.manager!, 'claim', claims['large'].id);
    expect(failing(action(large, 'approve'))).toEqual([
      'The action’s condition is not met: “A claim above 1000 goes to a director.”',
    ]);
    expect(failing(action(large, 'pay'))).toEqual([
      'It starts from “Approved”, and Status is “Submitted”.',
      'None of their roles grants this. It takes Finance.',
    ]);
    expect(failing(large.fields.find(({ name }) => name === 'audit_note').read)).toContain(
      'The grant of Manager leaves out Audit note.',
    );
    const own = await why(people.director!, 'claim', claims['own'].id);
    expect(failing(action(own, 'approve'))).toEqual([
      'A trial is refused: “You cannot approve your own claim.”',
    ]);
    expect(failing(own.delete)).toEqual([
      'The claim is locked, because Status is not “Draft” and Status is not “Rejected”.',
    ]);
  });

  it('is for admins, and says no for someone who is deactivated', async () => {
    const path = `/records/category/${category.id}/why`;
    const replies = [
      await people.finance!.get(path, { user: 'public' }),
      await people.finance!.get('/handbook'),
      await app.admin.get(path),
      await app.admin.get(path, { user: 'nobody' }),
      await app.admin.get('/records/category/none/why', { user: 'public' }),
    ];
    expect(replies.map(outcome)).toEqual([
      '403 FORBIDDEN',
      '403 FORBIDDEN',
      '400 BAD_REQUEST',
      '404 NOT_FOUND',
      '404 NOT_FOUND',
    ]);
    const gone = await app.person(['finance']);
    await app.admin.update('user', gone.id, { active: false });
    expect((await why(gone, 'category', category.id)).read).toMatchObject({
      verdict: 'no',
      refusal: 'UNAUTHENTICATED',
    });
  });
});
