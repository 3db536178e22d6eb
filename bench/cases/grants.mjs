// The page of the list case, for people who have both grants.
import { PEOPLE } from '../data.mjs';
import { rateOf } from '../load.mjs';
import { isNinefold, quotient } from '../targets.mjs';
import { pages } from '../workload.mjs';

const SIMPLE = 'page under one grant, a second';
const LEADS = { none: PEOPLE.newLead, '1%': PEOPLE.loneLead, '80%': PEOPLE.teamLead };

const figureOf = (share) => `page under two grants, ${share} readable, a second`;

function trial(contender, figure, person) {
  const next = pages(contender, person);
  return { contender, figures: [figure], measure: (seconds) => rateOf(contender.url, next, seconds) };
}

export const grants = {
  run: ({ rounds, contenders }) =>
    rounds.alternate(
      contenders
        .filter(isNinefold)
        .flatMap((contender) => [
          trial(contender, SIMPLE, PEOPLE.agent),
          ...Object.entries(LEADS).map(([share, person]) => trial(contender, figureOf(share), person)),
        ]),
      { share: 0.5 },
    ),
  targets: Object.keys(LEADS).map((share) => ({
    what: `page under two grants, ${share} readable: cost against one grant`,
    of: quotient(SIMPLE, figureOf(share)),
    most: 3,
  })),
};
