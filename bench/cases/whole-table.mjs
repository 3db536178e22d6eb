// A search and a sum over all rows, by an admin.
import { latencyOf } from '../load.mjs';
import { speedAgainst } from '../targets.mjs';
import { searches, sums } from '../workload.mjs';

function latencyCase(name, requestsOf, least) {
  const figure = `${name}, ms`;
  const trial = (contender) => {
    const next = requestsOf(contender);
    return { contender, figures: [figure], measure: (seconds) => latencyOf(contender.url, next, seconds) };
  };
  return {
    run: ({ rounds, contenders }) =>
      rounds.alternate(contenders.filter((one) => one.name !== 'baseline').map(trial), { share: 0.5 }),
    targets: [{ what: `${name}: speed against Directus`, of: speedAgainst('directus', figure), least }],
  };
}

export const search = latencyCase('rare search', searches, 20);
export const sum = latencyCase('sum by status', sums, 1);
