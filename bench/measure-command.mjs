// Times a run of the built command that loads a file.
import { statSync } from 'node:fs';
import { environmentFor, MAIN, run } from './harness.mjs';
import { shown } from './report.mjs';

const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const MEGABYTE = 1024 * 1024;

export const MEASURES = ['Command', 'Rows', 'File, MB', 'Time, s', 'Processor time, s', 'Peak memory, MB'];

/** Gives a row of `MEASURES`. `loadedOf` tells from the command's answer how many rows it loaded. */
export async function measure(args, loadedOf, rows, file, name = args[0]) {
  const started = performance.now();
  const { stdout, stderr } = await run(
    process.execPath,
    ['--import', REPORT_USAGE, MAIN, ...args, '--json'],
    {
      env: environmentFor(),
    },
  );
  const seconds = (performance.now() - started) / 1000;
  if (loadedOf(JSON.parse(stdout)) !== rows)
    throw new Error(`${args[0]} did not load ${rows} rows:\n${stdout}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
  const figures = [
    rows,
    statSync(file).size / MEGABYTE,
    seconds,
    (userCPUTime + systemCPUTime) / 1e6,
    maxRSS / 1024,
  ];
  return [name, ...figures.map(shown)];
}
