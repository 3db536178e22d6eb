// From the start of the process to its first record, and the memory that it holds when nobody asks anything.
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from '../harness.mjs';
import { ask } from '../http.mjs';
import { millisecondsOf } from '../load.mjs';
import { isNinefold, itself } from '../targets.mjs';
import { gets, pages, searches, sums } from '../workload.mjs';

const FIGURES = [
  'start, ms',
  'idle memory after the start, MB',
  'idle memory after a page, a search and a sum, MB',
];

/** Resident memory, with that of all descendants. Pages that they share count for each. */
async function megabytesOf(root) {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const processes = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const total = ([pid, , kilobytes]) =>
    processes.filter(([, parent]) => parent === pid).reduce((sum, child) => sum + total(child), kilobytes);
  return (total(processes.find(([pid]) => pid === root)) * 1024) / 1e6;
}

function trial(contender, idleSeconds) {
  const [get, ...others] = [gets, pages, searches, sums].map((requestsOf) => requestsOf(contender));
  const idleMemory = () => sleep(idleSeconds * 1000).then(() => megabytesOf(contender.pid));
  const measure = async () => {
    await contender.stop();
    const start = await millisecondsOf(async () => ask((await contender.start()).url, get()));
    const fresh = await idleMemory();
    for (const next of others) await ask(contender.url, next());
    return [start, fresh, await idleMemory()];
  };
  return { contender, figures: FIGURES, measure };
}

export const start = {
  run: ({ rounds, contenders, seconds }) =>
    rounds.alternate(contenders.filter(isNinefold).map((contender) => trial(contender, (seconds * 2) / 3))),
  targets: FIGURES.map((figure, index) => {
    const [, what, unit] = /(.*), (\w+)$/.exec(figure);
    return { what, of: itself(figure), under: index === 0 ? 1000 : 150, unit };
  }),
};
