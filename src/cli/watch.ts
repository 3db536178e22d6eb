import { unwatchFile, watchFile } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { describePlan } from '../core/migration/describe-plan.ts';
import { keepsAll } from '../core/migration/only-adds.ts';
import type { Plan } from '../core/protocol/plan.ts';
import { definitionFile, describeProblems, readDefinition } from '../server/app-folder.ts';
import type { Instance } from '../server/instance.ts';
import { adviceOn } from './apply.ts';
import { remark } from './output.ts';

// Polling notices a file that is replaced, linked or mounted, which file system events miss.
const POLL_MS = 150;
// Longer than a poll, so that a file which is still being written is left alone.
const SETTLE_MS = 250;

/** Handles each save of app.yaml. A later save cancels any work that is pending for an earlier one. */
export class Watch {
  private readonly file: string;
  /** Open throughout, so that what is typed before a question cannot answer it. */
  private readonly terminal = process.stdin.isTTY
    ? createInterface({ input: process.stdin, output: process.stderr, terminal: false })
    : null;
  private turn = new AbortController();
  private work = Promise.resolve();
  private isBehind = false;

  constructor(private readonly instance: Instance) {
    this.file = definitionFile(instance.folder);
    watchFile(this.file, { interval: POLL_MS }, this.onSave);
    remark(`Watching ${this.file}.`);
    this.onSave();
  }

  stop(): Promise<void> {
    unwatchFile(this.file, this.onSave);
    this.turn.abort();
    this.terminal?.close();
    return this.work;
  }

  private readonly onSave = (): void => {
    this.turn.abort();
    const { signal } = (this.turn = new AbortController());
    this.work = this.work
      .then(() => sleep(SETTLE_MS, undefined, { signal }))
      .then(() => this.follow(signal))
      .catch((error: Error) => {
        if (error.name !== 'AbortError') remark(`app.yaml was not applied. ${error.message}`);
      });
  };

  private async follow(signal: AbortSignal): Promise<void> {
    const { folder, settings, changes } = this.instance;
    const wasBehind = this.isBehind;
    this.isBehind = true;
    const { app, problems } = readDefinition(folder, settings.limits);
    if (!app) return remark(`\n${describeProblems(folder, problems)}\napp.yaml was not applied.`);

    const plan = await changes.plan(app);
    signal.throwIfAborted();
    if (plan.verdict === 'unchanged') {
      this.isBehind = false;
      return wasBehind ? remark('\napp.yaml is the applied definition again.') : undefined;
    }
    remark(`\napp.yaml has changed.\n${describePlan(plan) || 'Only comments, order or layout differ.'}`);
    const onlyAdditions = plan.verdict === 'ready' && keepsAll(plan.changes);
    if (!onlyAdditions && !(await this.isAgreed(plan, signal))) return remark(adviceOn(plan, folder));

    const allowDataLoss = plan.verdict === 'loses_data';
    const outcome = await changes.apply(app, { approved: plan, onlyAdditions, allowDataLoss });
    this.isBehind = !outcome.applied && outcome.verdict !== 'unchanged';
    if (this.isBehind) return remark(`${describePlan(outcome)}\n${adviceOn(outcome, folder)}`);
    if (!outcome.applied) return remark(adviceOn(outcome, folder));
    const backup = outcome.backup ? ` The records as they were are in ${outcome.backup}.` : '';
    remark(`Applied as revision ${outcome.revision + 1}.${backup}`);
  }

  private async isAgreed({ verdict }: Plan, signal: AbortSignal): Promise<boolean> {
    if (!this.terminal || process.stdin.readableEnded || verdict === 'blocked') return false;
    const [question, agreement] =
      verdict === 'loses_data'
        ? ['To apply it and lose that data, type "lose": ', /^lose$/i]
        : ['Apply it? [y/N] ', /^y(es)?$/i];
    return agreement.test((await this.terminal.question(question, { signal })).trim());
  }
}
