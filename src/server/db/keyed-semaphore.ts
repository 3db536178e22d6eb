import { Refusal, type Localized } from '../../core/protocol/problems.ts';

interface WaitQueue {
  running: number;
  waiting: Set<() => void>;
}

/** Lets only so many pieces of work with one key run at once, so that no caller can take all connections. */
export class KeyedSemaphore {
  private readonly lines = new Map<string, WaitQueue>();

  constructor(
    private readonly atOnce: number,
    private readonly patienceMs: number,
    private readonly tooLong: Localized,
  ) {}

  async take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key) ?? { running: 0, waiting: new Set() };
    this.lines.set(key, line);
    if (line.running < this.atOnce) line.running++;
    else await this.wait(line);
    try {
      return await work();
    } finally {
      const [next] = line.waiting;
      if (next) next();
      else if (--line.running === 0) this.lines.delete(key);
    }
  }

  private wait({ waiting }: WaitQueue): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = (): void => {
        waiting.delete(start);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        waiting.delete(start);
        reject(new Refusal('BUSY', this.tooLong));
      }, this.patienceMs);
      waiting.add(start);
    });
  }
}
