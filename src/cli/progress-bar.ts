import type { Progress } from '../core/protocol/progress.ts';

const LABELS: Record<Progress['stage'], string> = { reading: 'Reading', loading: 'Loading' };
const WIDTH = 30;
/** Short work shows no bar. A terminal has its one line redrawn often, and a log gets a new line now and then. */
const PAUSE_MS = { terminal: 150, log: 3000 };
const CLEAR_LINE = '\r\x1b[K';

/** Shows the work's progress on standard error, and clears the bar when it ends. */
export async function withProgressBar<T>(
  work: (report: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const { isTTY } = process.stderr;
  let shownAt = performance.now();
  try {
    return await work(({ stage, fraction }) => {
      if (performance.now() - shownAt < (isTTY ? PAUSE_MS.terminal : PAUSE_MS.log)) return;
      shownAt = performance.now();
      const share = Math.min(1, fraction);
      const bar = `${LABELS[stage]} [${'#'.repeat(share * WIDTH).padEnd(WIDTH, '.')}] ${Math.floor(share * 100)}%`;
      process.stderr.write(isTTY ? CLEAR_LINE + bar : `${bar}\n`);
    });
  } finally {
    if (isTTY) process.stderr.write(CLEAR_LINE);
  }
}
