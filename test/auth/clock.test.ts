import { expect, it } from 'vitest';
import { useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { browserAfter, HOUR_MS, later, PASSWORD, signIn, SMALL_APP, whoIs } from './support.ts';

const YEAR_MS = 365 * 24 * HOUR_MS;

onBothDatabases('a clock that was a year ahead', (kind) => {
  const app = useApp(kind, SMALL_APP);

  it('locks nobody out, and leaves no sign-in or link that lasts a year', async () => {
    const { id } = await app.person([], 'Ann', PASSWORD);
    const [browser, link] = await later(YEAR_MS, async () => {
      const reply = await signIn(app, 'ann');
      for (let guesses = 0; guesses < 8; guesses++) await signIn(app, 'ann', { password: 'a guess' });
      expect((await signIn(app, 'ann')).status).toBe(429);
      return [browserAfter(app, reply), ok(await app.admin.post(`/auth/users/${id}/link`), 201).link];
    });
    expect(await whoIs(browser)).toBeNull();
    expect((await app.anonymous.post('/auth/check-link', { token: link.split('#')[1] })).status).toBe(403);
    expect((await signIn(app, 'ann')).status).toBe(200);
  });
});
