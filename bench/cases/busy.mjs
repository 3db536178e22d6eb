// An agent's gets, while an admin keeps the server busy.
import assert from 'node:assert/strict';
import { numbers, PEOPLE, priorityOf } from '../data.mjs';
import { ask, send } from '../http.mjs';
import { latenciesDuring, millisecondsOf, percentile } from '../load.mjs';
import { isNinefold, itself } from '../targets.mjs';
import { gets } from '../workload.mjs';

/** As many as fit into an expression. */
const MOST_TERMS = 100;
const NEWLINE = 10;

/** Nested by halves, to stay within the limit on depth. No index can answer a term, and none is ever true. */
function futileTerms(from, to) {
  if (from === to) return `(title + '${from}').lower() == 'x'`;
  const middle = (from + to) >> 1;
  return `(${futileTerms(from, middle)} || ${futileTerms(middle + 1, to)})`;
}

/** A count whose filter is lengthened until it takes about that long on this database and machine. */
async function slowQuery({ url, api, data, tokens }, milliseconds) {
  const urgent = [...numbers(1, data.rows)].filter((number) => priorityOf(number) === 5).length;
  const check = ({ total }) => assert.equal(total, urgent, `The count is ${total}, not ${urgent}.`);
  let terms = 1;
  const query = () => {
    const filter = `${futileTerms(1, terms)} || priority == 5`;
    const path = `${api.tickets}?${new URLSearchParams({ filter, count: true, limit: 1 })}`;
    return ask(url, { path, token: tokens[PEOPLE.admin], check });
  };
  // The first run also reads the table from the disk.
  await query();
  for (let taken = 0; taken < milliseconds / 2 && terms < MOST_TERMS;) {
    taken = await millisecondsOf(query);
    terms = Math.min(MOST_TERMS, Math.max(1, Math.round((terms * milliseconds) / taken)));
  }
  return query;
}

const fullExport =
  ({ url, data, tokens }) =>
  async () => {
    const response = await send(url, { path: '/api/export/ticket?format=csv', token: tokens[PEOPLE.admin] });
    assert(response.ok, `The export answered ${response.status}.`);
    let lines = 0;
    for await (const chunk of response.body) {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      for (let at = -1; (at = bytes.indexOf(NEWLINE, at + 1)) >= 0;) lines++;
    }
    assert.equal(lines - 1, data.rows, `The export has ${lines - 1} rows, not ${data.rows}.`);
  };

function busyCase(name, workOf, { once }) {
  const figures = [`p99 of gets during ${name}, ms`, `length of ${name}, s`];
  const trial = (contender, querySeconds) => {
    const next = gets(contender);
    let work;
    const measure = async () => {
      work ??= await workOf(contender, querySeconds * 1000);
      await ask(contender.url, next());
      let taken;
      const times = await latenciesDuring(
        async () => (taken = await millisecondsOf(work)),
        contender.url,
        next,
      );
      return [percentile(times, 0.99), taken / 1000];
    };
    return { contender, figures, measure, once };
  };
  return {
    run: ({ rounds, contenders, querySeconds }) =>
      rounds.alternate(contenders.filter(isNinefold).map((contender) => trial(contender, querySeconds))),
    targets: [{ what: `p99 of gets during ${name}`, of: itself(figures[0]), under: 100, unit: 'ms' }],
  };
}

export const duringQuery = busyCase('a slow query', slowQuery, { once: false });
export const duringExport = busyCase('a full export', fullExport, { once: true });
