// The ways to put load on a server. Each takes a function that gives the next request.
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { ask, headersOf, requireSuccess } from './http.mjs';

export const CONNECTIONS = 10;
/** Reading every body would take the processor from the server. Every status is checked. */
const CHECK_EVERY = 20;
const PACE_MS = 10;

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function millisecondsOf(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Answers a second, while each connection asks again as soon as it is answered. */
export async function rateOf(url, next, seconds) {
  let [answers, steadySince, lastAt, failure] = [0, 0, 0, null];
  const fail = (error) => ((failure ??= error), cannon.stop());
  const setupRequest = (defaults, context) => {
    const request = (context.request = next());
    const { method = 'GET', path, body } = request;
    return Object.assign(defaults, { method, path, headers: headersOf(request), body: JSON.stringify(body) });
  };
  const onResponse = (status, text, { request }) => {
    try {
      requireSuccess(request.path, status, text);
      if (answers++ % CHECK_EVERY === 0) request.check(JSON.parse(text));
    } catch (error) {
      fail(error);
    }
    // Counting from the start would charge a slow server for the requests that are under way at the end.
    lastAt = performance.now();
    if (answers === CONNECTIONS) steadySince = lastAt;
    if (answers >= 2 * CONNECTIONS && lastAt - steadySince >= seconds * 1000) cannon.stop();
  };
  const cannon = autocannon({
    ...{ url, connections: CONNECTIONS, duration: seconds + 600, timeout: 60, sampleInt: 20 },
    requests: [{ setupRequest, onResponse }],
  }).on('reqError', fail);
  await cannon;
  if (failure) throw failure;
  // This one queues behind those that were abandoned, so the next contender does not pay for them.
  await ask(url, next());
  return ((answers - CONNECTIONS) * 1000) / (lastAt - steadySince);
}

/** The median milliseconds of requests that are sent one at a time. */
export async function latencyOf(url, next, seconds) {
  const [times, end] = [[], performance.now() + seconds * 1000];
  do times.push(await millisecondsOf(() => ask(url, next())));
  while (performance.now() < end);
  return median(times);
}

/**
 * The milliseconds of requests that are due at a steady pace while `work` runs, each from when it was due.
 * Waiting for one answer before the next request would count a stall of any length as one slow request.
 */
export async function latenciesDuring(work, url, next) {
  let isOver = false;
  const pending = [Promise.allSettled([work()]).finally(() => (isOver = true))];
  for (let due = performance.now(); !isOver; due += PACE_MS) {
    const since = Math.min(due, performance.now());
    pending.push(Promise.allSettled([ask(url, next()).then(() => performance.now() - since)]));
    await sleep(Math.max(0, due + PACE_MS - performance.now()));
  }
  const outcomes = (await Promise.all(pending)).flat();
  const failed = outcomes.find(({ status }) => status === 'rejected');
  if (failed) throw failed.reason;
  return outcomes.slice(1).map(({ value }) => value);
}
