// Open event streams: how soon a change reaches all of them, and what they cost writes.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { IDS } from '../contenders/ninefold-data.mjs';
import { customerName, numbers, OWNERS, PEOPLE } from '../data.mjs';
import { ask, headersOf } from '../http.mjs';
import { millisecondsOf, rateOf } from '../load.mjs';
import { isNinefold, itself, quotient } from '../targets.mjs';
import { counting, updates } from '../workload.mjs';

const STREAMS_EACH = 10;
const QUIET_CHANGES = 3;
const PATIENCE_MS = 60_000;
const OPENED_AT_ONCE = 100;
/** The customer whose changes are timed. The load leaves it alone. */
const MARKER = 1;

const WRITES = ['updates of own tickets', 'updates that every stream hears'];
const rateFigure = (writes, open) => `${writes}, ${open ? 'with' : 'without'} streams, a second`;
const DELAYS = ['until a change reaches all streams', 'until it does right after those updates'];

/** The agent and the team's lead, who hear of the agent's tickets, come first. */
export function listenersOf(streams) {
  const people = new Set([PEOPLE.agent, PEOPLE.teamLead, ...numbers(1, OWNERS)]);
  return [...people].slice(0, Math.ceil(streams / STREAMS_EACH));
}

/** Only while it is awaited is a stream searched, and it is never parsed: the server needs the processor. */
function hear(stream, text, signal) {
  let tail = '';
  const search = (chunk) => {
    const received = tail + chunk.toString('latin1');
    tail = received.slice(-text.length);
    if (received.includes(text)) stream.off('data', search).emit('heard');
  };
  return once(stream.on('data', search), 'heard', { signal });
}

async function open(url, token, streams) {
  const request = get(`${url}/api/events`, { agent: false, headers: headersOf({ token }) });
  const [stream] = await once(request, 'response');
  // A broken stream shows by not hearing the next change.
  streams.push(stream.on('error', () => undefined));
  assert.equal(stream.statusCode, 200, `An event stream answered ${stream.statusCode}.`);
  await hear(stream, 'ready', AbortSignal.timeout(PATIENCE_MS));
}

function trial(contender, count) {
  const { data, tokens } = contender;
  const listeners = listenersOf(count);
  const renames = (customerAt) =>
    counting((turn) => {
      const name = `${customerName(customerAt(turn))}.${turn}`;
      const path = `/api/records/customer/${IDS.customer(customerAt(turn))}`;
      const check = (answer) => assert.equal(answer.name, name, 'A customer was not renamed.');
      return { method: 'PATCH', path, body: { name }, token: tokens[PEOPLE.admin], check };
    });
  const markers = renames(() => MARKER);
  const loads = [updates(contender), renames((turn) => MARKER + 1 + (turn % (data.customers - 1)))];

  const measure = async (seconds) => {
    const { url } = contender;
    const streams = [];
    const delay = () => {
      const heard = streams.map((one) => hear(one, IDS.customer(MARKER), AbortSignal.timeout(PATIENCE_MS)));
      return millisecondsOf(() => Promise.all([ask(url, markers()), ...heard]));
    };
    const [without, during, quiet, behind] = [[], [], [], []];
    for (const load of loads) without.push(await rateOf(url, load, seconds));
    try {
      while (streams.length < count) {
        const batch = [...numbers(streams.length, Math.min(count, streams.length + OPENED_AT_ONCE) - 1)];
        await Promise.all(
          batch.map((index) => open(url, tokens[listeners[index % listeners.length]], streams)),
        );
      }
      while (quiet.length < QUIET_CHANGES) quiet.push(await delay());
      for (const load of loads) {
        during.push(await rateOf(url, load, seconds));
        behind.push(await delay());
      }
    } finally {
      for (const stream of streams) stream.destroy();
    }
    return [
      Math.max(...quiet),
      ...WRITES.flatMap((_, index) => [without[index], during[index]]),
      Math.max(...behind),
    ];
  };
  const rates = WRITES.flatMap((writes) => [rateFigure(writes, false), rateFigure(writes, true)]);
  return { contender, figures: [`${DELAYS[0]}, ms`, ...rates, `${DELAYS[1]}, ms`], measure };
}

const delayTarget = (what) => ({ what, of: itself(`${what}, ms`), most: 1000, unit: 'ms' });

export const streams = {
  run: ({ rounds, contenders, streams: count }) =>
    rounds.alternate(
      contenders.filter(isNinefold).map((contender) => trial(contender, count)),
      { share: 0.5 },
    ),
  targets: [
    delayTarget(DELAYS[0]),
    ...WRITES.map((writes) => ({
      what: `${writes}: rate with streams against without`,
      of: quotient(rateFigure(writes, true), rateFigure(writes, false)),
      least: 0.5,
    })),
    delayTarget(DELAYS[1]),
  ],
};
