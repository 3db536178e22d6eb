import { expect, it } from 'vitest';
import { ROUTES } from '../../src/core/protocol/routes.ts';
import { routesReached } from '../support/replies.ts';

// This reads what the other tests left, so it passes only in a run of all of them.
it('has held a successful reply of every declared route to its declaration', () => {
  const reached = routesReached();
  expect(Object.keys(ROUTES).filter((name) => !reached.includes(name))).toEqual([]);
});
