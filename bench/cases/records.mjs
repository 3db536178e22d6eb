// List, get, create and update, against the peers and against a table of a tenth of the size.
import { ask } from '../http.mjs';
import { rateOf } from '../load.mjs';
import { quotient, rateAgainst } from '../targets.mjs';
import { creates, gets, historyOfFirstUpdate, pages, updates } from '../workload.mjs';

function rateCase(name, requestsOf, { bySize = true, afterwards } = {}) {
  const [full, tenth] = [`${name}, a second`, `${name} at a tenth of the rows, a second`];
  const trial = (figure) => (contender) => {
    const next = requestsOf(contender);
    const measure = async (seconds) => {
      const rate = await rateOf(contender.url, next, seconds);
      if (afterwards) await ask(contender.url, afterwards(contender));
      return rate;
    };
    return { contender, figures: [figure], measure };
  };
  return {
    bySize,
    run: ({ rounds, contenders, smaller }) =>
      rounds.alternate([...contenders.map(trial(full)), ...(bySize ? smaller.map(trial(tenth)) : [])], {
        share: 1,
      }),
    targets: [
      {
        what: `${name}: rate against Directus`,
        of: rateAgainst('directus', full),
        least: { sqlite: 5, postgres: 3 },
      },
      {
        what: `${name}: rate against the baseline`,
        of: rateAgainst('baseline', full),
        least: { sqlite: 0.6 },
      },
      ...(bySize
        ? [{ what: `${name}: cost against a tenth of the rows`, of: quotient(tenth, full), most: 1.5 }]
        : []),
    ],
  };
}

export const list = rateCase('list', pages);
export const get = rateCase('get', gets);
export const create = rateCase('create', creates);
export const update = rateCase('update', updates, { bySize: false, afterwards: historyOfFirstUpdate });
