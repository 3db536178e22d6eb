// An agent imports a CSV file over HTTP: the upload, the grant, the rules and the history are all in the time.
import assert from 'node:assert/strict';
import { PEOPLE } from '../data.mjs';
import { millisecondsOf } from '../load.mjs';
import { speedAgainst } from '../targets.mjs';
import { newTicket } from '../workload.mjs';

const FIGURE = 'import, s';

async function secondsToImport(contender, count) {
  const { url, api, tokens } = contender;
  const token = tokens[PEOPLE.agent];
  const rows = Array.from({ length: count }, () => api.sheetRow(newTicket(contender)));
  const csv = [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
  const before = await api.count(url, token);
  const milliseconds = await millisecondsOf(() => api.importCsv(url, token, csv));
  const added = (await api.count(url, token)) - before;
  assert.equal(added, count, `The import added ${added} tickets, not ${count}.`);
  return milliseconds / 1000;
}

export const importing = {
  run: ({ rounds, contenders, importRows }) =>
    rounds.alternate(
      contenders
        .filter(({ name }) => name !== 'baseline')
        .map((contender) => ({
          contender,
          figures: [FIGURE],
          measure: () => secondsToImport(contender, importRows),
          once: contender.name === 'directus',
        })),
    ),
  targets: [{ what: 'import: speed against Directus', of: speedAgainst('directus', FIGURE), least: 20 }],
};
