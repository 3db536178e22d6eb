import { expect, it } from 'vitest';
import { useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { HOUR_MS, later, logOf, signedIn, SMALL_APP } from './support.ts';

onBothDatabases('tidying up', (kind) => {
  const app = useApp(kind, SMALL_APP);

  it('forgets sign-ins after a year, and keeps changes to access', async () => {
    const { person } = await signedIn(app, 'ann');
    const kindsAfter = async (days: number) => {
      await later(days * 24 * HOUR_MS, () => app.instance.housekeeping.tidy());
      return (await logOf(app, { user: person.id })).map(({ kind }) => kind);
    };
    const kinds = await kindsAfter(364);
    expect(kinds).toEqual(expect.arrayContaining(['user_added', 'sign_in']));
    expect(await kindsAfter(366)).toEqual(kinds.filter((kind) => kind !== 'sign_in'));
  });
});
