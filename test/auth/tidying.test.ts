import { expect, it, onTestFinished, vi } from 'vitest';
import { useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { HOUR_MS, later, logOf, signedIn, SMALL_APP } from './support.ts';

onBothDatabases('tidying up', (kind) => {
  const app = useApp(kind, SMALL_APP);

  it('forgets sign-ins after a year, and keeps changes to access', async () => {
    const { person } = await signedIn(app, 'ann');
    const logged = async () => (await logOf(app, { user: person.id })).map(({ kind }) => kind);
    const tidy = () => app.instance.housekeeping.tidy();
    onTestFinished(() => void vi.useRealTimers());
    const kindsAfter = async (days: number) => {
      vi.useFakeTimers({ toFake: ['Date', 'performance'] });
      vi.advanceTimersByTime(days * 24 * HOUR_MS);
      await tidy();
      vi.useRealTimers();
      return logged();
    };
    const kinds = await kindsAfter(364);
    expect(kinds).toEqual(expect.arrayContaining(['user_added', 'sign_in']));
    // A clock that leaps is not believed at once.
    await later(366 * 24 * HOUR_MS, tidy);
    expect(await logged()).toEqual(kinds);
    expect(await kindsAfter(366)).toEqual(kinds.filter((kind) => kind !== 'sign_in'));
  });
});
