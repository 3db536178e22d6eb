import { createHmac } from 'node:crypto';
import { Secret } from 'otpauth';
import { expect, it } from 'vitest';
import { useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import {
  browserAfter,
  enrol,
  later,
  logOf,
  PASSWORD,
  signedIn,
  signIn,
  SMALL_APP,
  storedText,
  whoIs,
} from './support.ts';

/** RFC 6238 with the parameters that every authenticator app supports. */
function codeNow(secret: string) {
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000)));
  const mac = createHmac('sha1', Secret.fromBase32(secret).bytes).update(step).digest();
  return String((mac.readUInt32BE(mac[19]! & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

onBothDatabases('a second factor', (kind) => {
  const app = useApp(kind, SMALL_APP, { NINEFOLD_PROXIES: '1' });

  it('needs the password to set up, holds only once confirmed, and then ends the other sign-ins', async () => {
    const { browser } = await signedIn(app, 'ann');
    const begin = (current: string) => browser.post('/auth/second-factor', { current });
    const confirm = (code: string) => browser.post('/auth/second-factor/confirm', { code });
    expect(outcome(await confirm('123456'))).toBe('409 WRONG_STATE');
    expect(outcome(await begin('wrong'))).toBe('422 BAD_VALUE@current');
    const { secret, uri } = ok(await begin(PASSWORD));
    expect(uri).toMatch(new RegExp(`^otpauth://totp/.+:ann%40example.com\\?.*secret=${secret}`));
    expect(outcome(await confirm('é23456'))).toBe('422 BAD_VALUE@code');
    const elsewhere = browserAfter(app, await signIn(app, 'ann'));
    expect(await whoIs(elsewhere)).toBe('ann');

    expect(new Set(ok(await confirm(codeNow(secret))).recovery_codes).size).toBe(10);
    expect([await whoIs(browser), await whoIs(elsewhere)]).toEqual(['ann', null]);
    expect(outcome(await begin(PASSWORD))).toBe('409 WRONG_STATE');
    const withoutCode = await signIn(app, 'ann');
    expect([outcome(withoutCode), withoutCode.headers.get('set-cookie')]).toEqual([
      '422 REQUIRED@code',
      null,
    ]);
    expect(outcome(await signIn(app, 'ann', { password: 'wrong' }))).toBe('401 UNAUTHENTICATED');
  });

  it('takes each code once, even when it comes twice at the same time', async () => {
    const { codeIn, recoveryCodes } = await enrol((await signedIn(app, 'once')).browser);
    for (const code of [codeIn(0), codeIn(-1), codeIn(20)])
      expect(outcome(await signIn(app, 'once', { code }))).toBe('422 BAD_VALUE@code');
    for (const code of [codeIn(1).replace(/^.../, '$& '), recoveryCodes[0]!.toUpperCase()]) {
      const replies = await Promise.all([signIn(app, 'once', { code }), signIn(app, 'once', { code })]);
      expect(replies.map(outcome).sort()).toEqual(['200', '422 BAD_VALUE@code']);
    }
    const stored = await storedText(app);
    for (const code of recoveryCodes) expect(stored).not.toMatch(new RegExp(code.replaceAll('-', '-?')));
  });

  it('renews the recovery codes, and is removed, only with a code', async () => {
    const { browser } = await signedIn(app, 'renewer');
    const { recoveryCodes: old } = await enrol(browser);
    const post = (path: string, code: string) => browser.post(`/auth/second-factor/${path}`, { code });
    for (const path of ['recovery-codes', 'remove'])
      expect(outcome(await post(path, ''))).toBe('422 BAD_VALUE@code');
    const { recovery_codes: fresh } = ok(await post('recovery-codes', old[0]!));
    expect(outcome(await signIn(app, 'renewer', { code: old[1] }))).toBe('422 BAD_VALUE@code');
    ok(await signIn(app, 'renewer', { code: fresh[0] }));
    expect(ok(await browser.get('/auth/account')).second_factor.recovery_codes_left).toBe(9);
    ok(await post('remove', fresh[1]), 204);
    ok(await signIn(app, 'renewer'));
  });

  it('is removed by an admin, and by nobody else', async () => {
    const { person, browser } = await signedIn(app, 'lost');
    await enrol(browser);
    const path = `/auth/users/${person.id}/second-factor`;
    expect(outcome(await browser.delete(path))).toBe('403 FORBIDDEN');
    ok(await app.admin.delete(path), 204);
    expect(outcome(await app.admin.delete(path))).toBe('404 NOT_FOUND');
    ok(await signIn(app, 'lost'));
    expect(
      await logOf(app, { user: person.id, kind: 'second_factor_added,second_factor_removed' }),
    ).toMatchObject([
      { kind: 'second_factor_added', by: { name: 'lost' } },
      { kind: 'second_factor_removed', by: { name: 'Admin' } },
    ]);
  });

  it('allows five wrong codes in a quarter of an hour, from wherever they come', async () => {
    const { person, browser } = await signedIn(app, 'target');
    const { codeIn, recoveryCodes } = await enrol(browser);
    const guesses = await Promise.all(
      [1, 2, 3, 4, 5, 6, 7].map((n) =>
        signIn(app, 'target', { code: codeIn(20 + n) }, { 'x-forwarded-for': `192.0.2.${n}` }),
      ),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([422, 422, 422, 422, 422, 429, 429]);
    expect(outcome(await signIn(app, 'target', { code: recoveryCodes[0] }))).toBe('429 RATE_LIMITED');
    const failures = await logOf(app, { user: person.id, kind: 'sign_in_failed' });
    expect(failures.map(({ detail }) => detail.reason)).toEqual(Array(5).fill('wrong_code'));
    const remove = () => browser.post('/auth/second-factor/remove', { code: 'wrong' });
    expect([(await remove()).status, (await later(15 * 60_000, remove)).status]).toEqual([429, 422]);
  });
});
