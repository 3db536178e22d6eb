const GATHER_MS = 80;
const REST_PER_WORK = 2;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Throttles `work`: it runs soon after every call, one run at a time, with a pause that grows with the time
 * that it took.
 */
export function paced(work: () => Promise<unknown>, shortestRest = 700): () => void {
  let wanted = false;
  let running = false;

  async function run(): Promise<void> {
    running = true;
    await pause(GATHER_MS);
    while (wanted) {
      wanted = false;
      const start = Date.now();
      await Promise.allSettled([work()]);
      await pause(Math.max(shortestRest, (Date.now() - start) * REST_PER_WORK));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void run();
  };
}
