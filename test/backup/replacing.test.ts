import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, withInstance } from '../support/deployment.ts';

const SOURCE = definition(`
entities:
  invoice:
    fields: { title: text, number: sequence }
roles:
  clerk: { grants: [{ entity: invoice, can: [read] }] }
  auditor: { grants: [] }
`);
const [OLD, NEW] = ['the first password', 'the second password'];

async function start(kind: DatabaseKind) {
  const app = await startApp(kind, SOURCE);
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

  it('follows renames, issues no number twice, and can itself be undone', async () => {
    const app = await start(kind);
    const [demoted, promoted] = [await app.person(['clerk']), await app.person([])];
    await app.admin.create('invoice');
    const file = await app.backUp();
    const renamed = SOURCE.replace('  invoice:', '  bill:\n    was: invoice')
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
