import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { log } from '../../src/server/log.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, startApp, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { startProvider } from '../support/provider.ts';
import { checkReply } from '../support/replies.ts';
import { browserAfter, cookiesOf, enrol, logOf, PASSWORD, whoIs } from './support.ts';

/** Only a name: the tests hand what is meant for it to a server on loopback, as a proxy would. */
const APP_URL = 'https://app.example';
const FINANCE = 'cn=Finance,ou=Groups';
const APP = definition(`
entities:
  note: { fields: { name: text } }
rules:
  user: [{ check: "name != 'Refused'" }]
roles:
${['employee', 'finance', 'auditor'].map((role) => `  ${role}: { grants: [{ entity: note, can: [read] }] }`).join('\n')}
`);

async function get(url: string, cookie = '') {
  const response = await fetch(url, { redirect: 'manual', headers: { cookie } });
  checkReply('GET', response);
  return response;
}

const locationOf = ({ headers }: Response) => headers.get('location')!;
const refusalOf = (response: Response) => new URL(locationOf(response), APP_URL).searchParams.get('refused');

const warnings: Error[] = [];
beforeAll(() => {
  const spy = vi.spyOn(log, 'warn').mockImplementation(({ err }) => warnings.push(err));
  return () => spy.mockRestore();
});

onBothDatabases('OpenID Connect', (kind) => {
  let provider: Awaited<ReturnType<typeof startProvider>>;
  const environment = { NINEFOLD_OIDC_ROLES: `employee=Staff; finance=${FINANCE}; admin=IT` };
  beforeAll(async () => {
    // Providers differ in where they put the claims, so each of the two runs meets one way.
    provider = await startProvider(APP_URL, { claimsInIdToken: kind === 'PostgreSQL' });
    Object.assign(environment, provider.environment);
  });
  afterAll(() => provider.stop());
  const app = useApp(kind, APP, environment);

  function account(subject: string, claims: object = {}) {
    provider.accounts[subject] = { email: `${subject}@example.com`, email_verified: true, ...claims };
    return subject;
  }

  async function leave(subject: string, next = '/') {
    const begun = await get(`${app.url}/api/auth/oidc?${new URLSearchParams({ next })}`);
    const back = await provider.visit(locationOf(begun), subject);
    expect(back.origin).toBe(APP_URL);
    return { path: back.pathname + back.search, cookie: cookiesOf(begun) };
  }

  async function arrive(subject: string, next?: string) {
    const { path, cookie } = await leave(subject, next);
    return get(app.url + path, cookie);
  }

  const meAfter = async (subject: string) =>
    ok(await browserAfter(app, await arrive(subject)).get('/app')).me;

  it('adds someone whose groups give a role, and applies the groups again at each sign-in', async () => {
    const { id, ...ann } = await meAfter(
      account('ann', { name: 'Ann Lee', groups: ['Staff', FINANCE, 'Choir'] }),
    );
    expect(ann).toEqual({ name: 'Ann Lee', email: 'ann@example.com', roles: ['employee', 'finance'] });
    await app.admin.update('user', id, { roles: ['admin', 'auditor', 'finance'] });
    expect((await meAfter(account('ann', { groups: 'Staff' }))).roles.sort()).toEqual([
      'auditor',
      'employee',
    ]);
    expect((await meAfter(account('ann', { groups: [] }))).roles).toEqual(['auditor']);
    await meAfter('ann');
    const entries = await logOf(app, { user: id });
    expect(entries.filter(({ detail }) => detail.method === 'provider').map(({ kind }) => kind)).toEqual([
      ...['user_added', 'provider_linked', 'sign_in'],
      ...['roles_changed', 'sign_in', 'roles_changed', 'sign_in', 'sign_in'],
    ]);
  });

  it('leaves the roles alone, and warns, where the provider sends no list of groups', async () => {
    await meAfter(account('fay', { groups: ['Staff', FINANCE] }));
    for (const groups of [undefined, null, { Staff: true }]) {
      vi.mocked(log.warn).mockClear();
      expect((await meAfter(account('fay', { groups }))).roles).toEqual(['employee', 'finance']);
      expect(log.warn).toHaveBeenCalledWith(
        { claim: 'groups' },
        expect.stringContaining('no list of groups'),
      );
    }
    expect(refusalOf(await arrive(account('newcomer')))).toBe('no_account');
  });

  it('takes a missing list as empty where the operator says so, unless it was left out for its length', async () => {
    const other = await startApp(kind, APP, { ...environment, NINEFOLD_OIDC_OMITS_EMPTY_GROUPS: 'true' });
    onTestFinished(other.stop);
    async function rolesAfter(claims: object) {
      const { path, cookie } = await leave(account('gil', claims));
      return ok(await browserAfter(other, await get(other.url + path, cookie)).get('/app')).me.roles;
    }
    expect(await rolesAfter({ groups: ['Staff'] })).toEqual(['employee']);
    expect(await rolesAfter({ hasgroups: true })).toEqual(['employee']);
    expect(await rolesAfter({})).toEqual([]);
  });

  it('links on a verified address alone, and by the subject from then on', async () => {
    const person = await app.person(['auditor'], 'bea');
    for (const email_verified of [false, 'false', undefined]) {
      for (const email of ['bea@example.com', 'new@example.com'])
        expect(refusalOf(await arrive(account('other', { email, email_verified, groups: ['IT'] })))).toBe(
          'unverified_email',
        );
    }
    await app.person([], 'kim');
    expect(refusalOf(await arrive(account('other', { email: '\u212Aim@example.com' })))).toBe(
      'unverified_email',
    );
    expect(ok(await person.get('/auth/account')).has_provider_link).toBe(false);
    expect((await meAfter(account('bea', { email: 'Bea@Example.com' }))).id).toBe(person.id);
    expect((await meAfter(account('bea', { email: 'admin@example.com' }))).id).toBe(person.id);

    account('successor', { email: 'bea@example.com' });
    expect(refusalOf(await arrive('successor'))).toBe('linked_elsewhere');
    ok(await app.admin.delete(`/auth/users/${person.id}/provider-link`), 204);
    expect((await meAfter('successor')).id).toBe(person.id);
  });

  it('turns down, and logs, a stranger, a deactivated user, a broken rule and a refusal by the provider', async () => {
    await app.admin.update('user', (await app.person([], 'gone')).id, { active: false });
    const before = await app.admin.list('user');
    const subjects = {
      no_account: account('stranger', { groups: ['Choir'] }),
      deactivated: account('gone', { groups: ['Staff'] }),
      rule_broken: account('odd', { name: 'Refused', groups: ['Staff'] }),
      provider_failed: 'unknown there',
    };
    for (const [reason, subject] of Object.entries(subjects)) {
      const response = await arrive(subject);
      expect([refusalOf(response), await whoIs(browserAfter(app, response))]).toEqual([reason, null]);
    }
    const failures = await logOf(app, { kind: 'sign_in_failed', limit: '4' });
    expect(failures.map(({ detail }) => detail.reason)).toEqual(Object.keys(subjects));
    expect(await app.admin.list('user')).toEqual(before);
  });

  it('keeps the last active admin', async () => {
    account('admin', { groups: ['Staff'] });
    expect((await meAfter('admin')).roles.sort()).toEqual(['admin', 'employee']);
    const second = browserAfter(app, await arrive(account('second', { groups: ['IT'] })));
    expect((await meAfter('admin')).roles).toEqual(['employee']);
    await second.update('user', app.admin.id, { roles: ['admin'] });
  });

  it('takes an answer once, and only from the browser that asked', async () => {
    account('cem', { groups: ['Staff'] });
    const { path, cookie } = await leave('cem');
    expect(refusalOf(await get(app.url + path))).toBe('expired');
    expect(refusalOf(await get(app.url + path, (await leave('cem')).cookie))).toBe('provider_failed');
    expect(refusalOf(await get(app.url + path, cookie))).toBeNull();
    expect(refusalOf(await get(app.url + path, cookie))).toBe('provider_failed');

    for (const [position, check] of ['state', 'nonce', 'verifier'].entries()) {
      const visit = await leave('cem');
      const changed = visit.cookie
        .split('%20')
        .map((part, index) => (index === position ? `${part}x` : part));
      expect(refusalOf(await get(app.url + visit.path, changed.join('%20'))), check).toBe('provider_failed');
    }
  });

  it('leads to the page that was asked for, and never to another site', async () => {
    account('cem', { groups: ['Staff'] });
    expect(locationOf(await arrive('cem', '/r/note?search=a%20b'))).toBe('/r/note?search=a%20b');
    for (const next of ['//other.example', '/\\other.example', '/\t/other.example', 'https://other.example'])
      expect(locationOf(await arrive('cem', next))).toBe('/');
  });

  it('finishes on another server than it began on', async () => {
    const other = await Instance.open(app.instance.folder, app.instance.settings);
    const server = await listen(webApp(other).fetch, '127.0.0.1', 0);
    const { path, cookie } = await leave(account('dee', { groups: ['Staff'] }));
    const response = await get(server.url + path, cookie);
    await server.close();
    await other.close();
    expect(await whoIs(browserAfter(app, response))).toBe('dee');
  });

  it('still asks for a second factor', async () => {
    const { codeIn } = await enrol(await app.person([], 'eve', PASSWORD));
    const response = await arrive(account('eve'));
    const [page, token] = locationOf(response).split('#');
    expect([page, await whoIs(browserAfter(app, response))]).toEqual(['/-/second-step?next=%2F', null]);
    const give = (code: string) => app.anonymous.post('/auth/second-step', { token, code });
    expect(outcome(await give(''))).toBe('422 REQUIRED@code');
    expect(outcome(await give(codeIn(20)))).toBe('422 BAD_VALUE@code');
    expect(await whoIs(browserAfter(app, await give(codeIn(1))))).toBe('eve');
    expect(outcome(await give(codeIn(2)))).toBe('403 FORBIDDEN');
  });
});

describe('a provider that is set up wrongly', () => {
  const settings = {
    NINEFOLD_URL: APP_URL,
    NINEFOLD_OIDC_ISSUER: 'https://id.example',
    NINEFOLD_OIDC_CLIENT_ID: 'a',
  };

  it.each([
    ['NINEFOLD_URL', ''],
    ['NINEFOLD_OIDC_CLIENT_ID', ''],
    ['NINEFOLD_OIDC_ISSUER', 'http://id.example'],
    ['NINEFOLD_OIDC_ISSUER', 'id.example'],
    ['NINEFOLD_OIDC_ROLES', 'finance'],
    ['NINEFOLD_OIDC_OMITS_EMPTY_GROUPS', 'perhaps'],
  ])('is refused at the start, with %s as "%s"', (name, value) => {
    expect(() => readSettings({ ...settings, [name]: value })).toThrow(name);
  });

  it('lets nobody in while the mapping names a role that the app does not have', async () => {
    const provider = await startProvider(APP_URL);
    const app = await startApp('SQLite', APP, {
      ...provider.environment,
      NINEFOLD_OIDC_ROLES: 'clerk=Staff',
    });
    const response = await get(`${app.url}/api/auth/oidc`);
    await app.stop();
    provider.stop();
    expect(refusalOf(response)).toBe('provider_failed');
    expect(warnings.at(-1)!.message).toContain('NINEFOLD_OIDC_ROLES names clerk');
  });
});
