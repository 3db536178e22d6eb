// Lets trials take turns, so that whatever else the machine does slows them alike, and keeps what they measure.
import { remark } from './harness.mjs';

const WARM_UP_SHARE = 2 / 3;

export class Rounds {
  /** By figure, then by contender: what each round measured. */
  samples = new Map();
  /** `{ figure, contender, message }`. A trial that has failed once has no samples. */
  failures = [];

  constructor({ rounds, seconds }) {
    Object.assign(this, { rounds, seconds });
  }

  /**
   * A trial is `{ contender, figures, measure, once }`. `measure(seconds)` gives a number for each of its figures.
   * `share` shortens the rounds, and with none there is no warm-up.
   */
  async alternate(trials, { share = 0 } = {}) {
    const results = new Map(trials.map((trial) => [trial, []]));
    const attempt = async (trial, seconds) => {
      try {
        return [await trial.measure(seconds)].flat();
      } catch (error) {
        results.delete(trial);
        const message = [error.message, error.cause?.message].filter(Boolean).join(': ');
        remark(`${trial.figures[0]} failed on ${trial.contender.name}: ${message}`);
        for (const figure of trial.figures)
          this.failures.push({ figure, contender: trial.contender.name, message });
      }
    };
    if (share > 0) for (const trial of trials) await attempt(trial, this.seconds * share * WARM_UP_SHARE);
    for (let round = 0; round < this.rounds; round++) {
      for (const trial of round % 2 ? trials.toReversed() : trials) {
        if (!results.has(trial) || (trial.once && round > 0)) continue;
        const values = await attempt(trial, this.seconds * share);
        results.get(trial)?.push(values);
      }
    }
    for (const trial of trials)
      trial.figures.forEach((figure, index) => {
        if (!this.samples.has(figure)) this.samples.set(figure, new Map());
        const values = results.get(trial)?.map((round) => round[index]) ?? [];
        this.samples.get(figure).set(trial.contender.name, values);
      });
  }
}
