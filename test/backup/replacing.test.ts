import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, withInstance } from '../support/deployment.ts';
import { startMailbox } from '../support/mailbox.ts';
import { itemsAt, PATIENTLY } from '../workflows/support.ts';

const SOURCE = definition(`
entities:
  invoice:
    fields: { title: text, number: sequence }
workflows:
  invoice:
    remind:
      input: { to: { type: ref, to: user } }
      do: [{ notify: input.to, message: Please pay. }]
roles:
  clerk: { grants: [{ entity: invoice, can: [read] }] }
  auditor: { grants: [] }
`);
const [OLD, NEW] = ['the first password', 'the second password'];

async function start(kind: DatabaseKind, environment?: Record<string, string>) {
  const app = await startApp(kind, SOURCE, environment);
  onTestFinished(() => app.stop());
  const { backups } = app.instance;
  async function backUp() {
    const file = join(scratchFolder(), 'app.zip');
    await backups.write(file);
    return file;
  }
  const rolesOf = async ({ id }) => (await app.admin.read('user', id)).roles;
  return { ...app, backUp, rolesOf, restore: (file: string) => backups.restore(file, true) };
}

onBothDatabases('a restore over a live app', (kind) => {
  it('gives back no access that was taken away since the backup', async () => {
    const app = await start(kind);
    const { admin, anonymous, instance } = app;
    const leaver = await app.person(['clerk'], 'Leaver');
    const demoted = await app.person(['clerk', 'auditor'], 'Demoted');
    const revoked = await app.person(['clerk'], 'Revoked');
    const returned = await app.person(['clerk'], 'Returned');
    const untouched = await app.person(['clerk'], 'Untouched');
    const reset = await app.person(['clerk'], 'Reset', OLD);
    const file = await app.backUp();

    await admin.update('user', leaver.id, { active: false });
    await admin.update('user', demoted.id, { roles: ['auditor'] });
    const [token] = ok(await revoked.get('/auth/tokens')).items;
    ok(await revoked.delete(`/auth/tokens/${token.id}`), 204);
    await admin.update('user', returned.id, { roles: [] });
    await admin.update('user', returned.id, { roles: ['clerk'] });
    ok(await admin.send('PUT', `/auth/users/${reset.id}/password`, { password: NEW }), 204);
    const log = await instance.accessLog.list({ kinds: [] }, { limit: 100 });

    expect((await app.restore(file)).restricted).toEqual(['leaver@example.com', 'demoted@example.com']);
    const asked = [leaver, demoted, revoked, returned, untouched].map((one) => one.get('/records/invoice'));
    expect((await Promise.all(asked)).map(({ status }) => status)).toEqual([401, 403, 401, 200, 200]);
    expect(await instance.accessLog.list({ kinds: [] }, { limit: 100 })).toEqual(log);
    const signIn = async (password: string) =>
      (await anonymous.post('/auth/sign-in', { email: 'reset@example.com', password })).status;
    expect([await signIn(OLD), await signIn(NEW)]).toEqual([401, 200]);

    // The same backup again must not undo what the first restore kept.
    await app.restore(file);
    expect(outcome(await leaver.get('/records/invoice'))).toBe('401 UNAUTHENTICATED');
    expect(await app.rolesOf(demoted)).toEqual(['auditor']);
  });

  it('keeps a changed address, unless the backup gives it to someone else', async () => {
    const app = await start(kind);
    const people = [await app.person([], 'Ann'), await app.person([], 'Bob')];
    const file = await app.backUp();
    await app.admin.update('user', people[0]!.id, { email: 'ann@example.org' });
    await app.admin.update('user', people[1]!.id, { email: 'Ann@example.com' });

    await app.restore(file);
    const emails = await Promise.all(people.map(async ({ id }) => (await app.admin.read('user', id)).email));
    expect(emails).toEqual(['ann@example.org', 'bob@example.com']);
    expect((await app.instance.accounts.withEmail('ann@example.org')).id).toBe(people[0]!.id);
  });

  it('sends nothing again that has been delivered, and still sends what has not', async () => {
    const mailbox = await startMailbox();
    onTestFinished(() => mailbox.stop());
    const app = await start(kind, mailbox.environment);
    const { id } = await app.admin.create('invoice');
    const remind = async (name: string) =>
      app.admin.run('invoice', id, 'remind', { to: (await app.person(['clerk'], name)).id });
    const statuses = async () =>
      Object.fromEntries((await itemsAt(app.admin, '/deliveries')).map((one) => [one.target, one.status]));
    async function deliver(expected: object) {
      mailbox.isDown = false;
      await expect.poll(statuses, PATIENTLY).toEqual(expected);
      mailbox.isDown = true;
    }
    mailbox.isDown = true;
    await remind('Ann');
    const early = await app.backUp();
    await deliver({ 'ann@example.com': 'delivered' });
    await app.restore(early);
    expect(await statuses()).toEqual({ 'ann@example.com': 'delivered' });

    await remind('Bob');
    const { replaced } = await app.restore(early);
    await app.restore(replaced!);
    await deliver({ 'ann@example.com': 'delivered', 'bob@example.com': 'delivered' });
    expect(mailbox.mails.map(({ to }) => to)).toEqual(['ann@example.com', 'bob@example.com']);

    // Weeks later, the database no longer knows what became of a delivery.
    await app.restore(early);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 40 * 24 * 60 * 60 * 1000 });
    onTestFinished(() => void vi.useRealTimers());
    await app.restore(replaced!);
    expect(await statuses()).toEqual({ 'ann@example.com': 'delivered', 'bob@example.com': 'failed' });
  });

  it('sets off no scheduled backup, which would push out one that may yet be needed', () =>
    withInstance(emptyPlace(kind), async ({ definitions, backups, backupSchedule }) => {
      await definitions.beginIfEmpty(load(SOURCE));
      async function scheduledAfter(time: string) {
        await backupSchedule.runDue(await definitions.current(), new Date(time));
        await backupSchedule.idle();
        return (await backups.folder.list()).filter(({ series }) => series === 'scheduled');
      }
      for (const day of [10, 11]) await scheduledAfter(`2030-01-${day}T12:00Z`);
      const made = await scheduledAfter('2030-01-12T12:00Z');
      await backups.restore(made[1]!.path, true);
      expect(await scheduledAfter('2030-01-12T13:00Z')).toEqual(made);
      expect(await scheduledAfter('2030-01-13T12:00Z')).toHaveLength(3);
    }));

  it('follows renames, issues no number twice, and can itself be undone', async () => {
    const app = await start(kind);
    const [demoted, promoted] = [await app.person(['clerk']), await app.person([])];
    await app.admin.create('invoice');
    const file = await app.backUp();
    const renamed = SOURCE.replace('  invoice:', '  bill:\n    was: invoice')
      .replace('  invoice:', '  bill:')
      .replace('number: sequence', 'serial: { type: sequence, was: number }')
      .replace('clerk: { grants: [{ entity: invoice', 'staff: { was: clerk, grants: [{ entity: bill');
    expect((await app.instance.changes.apply(load(renamed))).applied).toBe(true);
    await app.admin.update('user', demoted.id, { roles: [] });
    await app.admin.update('user', promoted.id, { roles: ['staff'] });
    expect((await app.admin.create('bill')).serial).toBe('2');

    const { replaced } = await app.restore(file);
    expect([await app.rolesOf(demoted), await app.rolesOf(promoted)]).toEqual([[], []]);
    expect((await app.admin.create('invoice')).number).toBe('3');

    await app.restore(replaced!);
    expect([await app.rolesOf(demoted), await app.rolesOf(promoted)]).toEqual([[], ['staff']]);
    expect((await app.admin.create('bill')).serial).toBe('4');
  });

  it("takes the backup's accounts where the database is the older one, or another app's", async () => {
    const [app, other] = [await start(kind), await start(kind)];
    const [person, stale] = [await app.person(['clerk']), emptyPlace(kind)];
    const early = await app.backUp();
    await withInstance(stale, ({ backups }) => backups.restore(early, false));
    const [token] = ok(await person.get('/auth/tokens')).items;
    ok(await person.delete(`/auth/tokens/${token.id}`), 204);
    const late = await app.backUp();
    await withInstance(stale, ({ backups }) => backups.restore(late, true));
    expect(await query(stale, 'SELECT user_id FROM _secrets')).toEqual([{ user_id: app.admin.id }]);

    await other.admin.create('invoice');
    await other.restore(late);
    expect(outcome(await other.admin.get('/records/invoice'))).toBe('401 UNAUTHENTICATED');
    expect(ok(await other.anonymous.post('/records/invoice', {}, app.admin.headers), 201).number).toBe('1');
  });
});
