import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync } from 'node:fs';
import { analyse } from '../../../core/analysis/analyse.ts';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import { formatProblem } from '../../../core/definition/problems.ts';
import type {
  AppliedEdit,
  ApplyRequest,
  Checked,
  DefinitionFile,
  Preview,
  PreviewRequest,
} from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { Overflow } from '../../../core/expression/values.ts';
import { aboutOverflow, localized } from '../../../core/messages/topics.ts';
import { definitionFile, hasDefinition, writeDefinition } from '../../app-folder.ts';
import type { Limits } from '../../../core/limits.ts';
import type { Database } from '../../db/database.ts';
import { log } from '../../log.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { Records } from '../../records/records.ts';
import {
  findFirstReply,
  withIdempotencyKey,
  writeOnce,
  type IdempotencyKey,
} from '../../records/write/idempotency.ts';
import type { ApplyOptions, DefinitionChanges } from './service.ts';
import type { Actor } from '../../records/actor.ts';

const BYTE_ORDER_MARK = '\uFEFF';

const bytesIn = (folder: string): Buffer =>
  hasDefinition(folder) ? readFileSync(definitionFile(folder)) : Buffer.alloc(0);

function isWritable(folder: string): boolean {
  try {
    accessSync(hasDefinition(folder) ? definitionFile(folder) : folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Edits app.yaml and the applied definition together, for an admin in the browser. */
export class DefinitionEditor {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly changes: DefinitionChanges,
    private readonly folder: string,
    private readonly limits: Limits,
  ) {}

  async read(): Promise<DefinitionFile> {
    const { app, revision } = await this.definitions.current();
    const { bytes, text } = await this.unapplied();
    return {
      source: text ?? app.source,
      digest: createHash('sha256').update(`${revision}\n`).update(bytes).digest('base64url'),
      revision,
      applied: app.source,
      writable: isWritable(this.folder),
      limits: this.limits,
    };
  }

  async check(source: string, language?: string): Promise<Checked> {
    const { app, problems } = loadDefinition(source.replace(/^\uFEFF/, ''), this.limits);
    const listed = (app ? analyse(app) : problems).map(({ code, message, line, column }) => ({
      code,
      message,
      line,
      column,
    }));
    return app
      ? { faults: [], warnings: listed, plan: await this.changes.plan(app, language) }
      : { faults: listed, warnings: [], plan: null };
  }

  plan(source: string, language?: string): Promise<Plan> {
    return this.changes.plan(this.loadEdited(source), language);
  }

  async preview(request: PreviewRequest, { me, language }: Actor): Promise<Preview> {
    try {
      return await this.changes.preview(this.loadEdited(request.source), {
        ...request,
        me: request.me ?? me!.id,
      });
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
      throw invalid([{ code: 'BAD_VALUE', field: null, message: aboutOverflow(error)(language) }]);
    }
  }

  /**
   * An edit names the revision that it starts from, so it can never be applied twice. The key is therefore stored
   * afterwards, only so that a repeat is told of its success rather than of a conflict with itself.
   */
  async apply(
    request: ApplyRequest,
    by: Actor,
    key?: IdempotencyKey,
    precondition?: () => Promise<unknown>,
  ): Promise<AppliedEdit> {
    const first = await this.firstReply<AppliedEdit>(key);
    if (first) return first.kept;
    await precondition?.();
    const applied = await this.applyOnce(request, by);
    if (!key) return applied;
    // The change stands even if its key cannot be stored.
    await writeOnce(this.database, key, () => Promise.resolve(applied)).catch((error: unknown) =>
      log.warn({ err: error }, 'The key of an applied change could not be stored'),
    );
    return applied;
  }

  /**
   * Applies an edit and writes records under it: both or neither. `prepare` does what needs no transaction, and gives the
   * work that does. A repeat gets that work's result again.
   */
  async applyWithRecords<Result extends object>(
    request: ApplyRequest,
    by: Actor,
    key: IdempotencyKey | undefined,
    prepare: () => Promise<(records: Records) => Promise<Result>>,
  ): Promise<Result & Partial<Pick<AppliedEdit, 'kept' | 'unwritten'>>> {
    const first = await this.firstReply<Result>(key);
    if (first) return first.kept;
    try {
      const work = await prepare();
      let result: Result | undefined;
      const { kept, unwritten } = await this.applyOnce(request, by, async (records, connection) => {
        result = await withIdempotencyKey(connection, key, () => work(records));
      });
      if (!result) throw new Refusal('WRONG_STATE', 'This edit changes nothing.');
      return { ...result, kept, unwritten };
    } catch (error) {
      // The first try may have been under way still, and this one then met its change.
      const late = error instanceof Refusal && (await this.firstReply<Result>(key));
      if (late) return late.kept;
      throw error;
    }
  }

  private async firstReply<Reply>(key?: IdempotencyKey): Promise<{ kept: Reply } | null> {
    return key ? this.database.lookUp((connection) => findFirstReply<Reply>(connection, key)) : null;
  }

  /**
   * The file is written only once the database has the change, so a refusal leaves both as they were. Of two edits from
   * one revision, the transaction lets only the first through.
   */
  private async applyOnce(
    request: ApplyRequest,
    { me, language }: Actor,
    andThen?: ApplyOptions['andThen'],
  ): Promise<AppliedEdit> {
    const { folder } = this;
    const { approved, allow_data_loss: allowDataLoss } = request;
    const app = this.loadEdited(request.source);
    const file = await this.read();
    if (file.digest !== request.digest || file.revision !== approved.revision)
      throw new Refusal(
        'STALE_VERSION',
        localized((messages) => messages.staleEdit),
      );
    if (!file.writable)
      throw new Refusal(
        'WRONG_STATE',
        localized((messages) => messages.readOnlyDefinition),
      );

    const superseded = (await this.unapplied()).bytes.length === 0 ? bytesIn(folder).toString() : null;
    const outcome = await this.changes.apply(app, {
      approved,
      allowDataLoss,
      backupIfNeeded: true,
      by: me!.email,
      andThen,
      language,
    });
    if (outcome.verdict === 'blocked') {
      const reasons = outcome.findings.filter(({ effect }) => effect === 'blocks');
      throw invalid(reasons.map(({ message }) => ({ code: 'RULE_BROKEN', field: null, message })));
    }
    if (outcome.verdict === 'loses_data' && !outcome.applied)
      throw new Refusal(
        'WRONG_STATE',
        'This change loses data, which needs "allow_data_loss". Nothing was changed.',
      );

    try {
      const present = bytesIn(folder).toString();
      const mark = present.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
      const expected = present === superseded ? present.slice(mark.length) : file.applied;
      return { ...outcome, kept: writeDefinition(folder, mark + app.source, expected), unwritten: null };
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      return { ...outcome, kept: null, unwritten: error.message };
    }
  }

  /** Refuses a text that has faults. */
  loadEdited(source: string): App {
    const { app, problems } = loadDefinition(source.replace(/^\uFEFF/, ''), this.limits);
    if (app) return app;
    throw invalid(
      problems.map((problem) => ({
        code: 'BAD_VALUE',
        field: 'source',
        message: formatProblem('app.yaml', problem),
      })),
    );
  }

  /**
   * A file whose text is that of some revision has no unapplied edits, though another server may have applied
   * a later one. The edit then starts from the applied definition, and has the same digest on every server.
   */
  private async unapplied(): Promise<{ bytes: Buffer; text?: string }> {
    const bytes = bytesIn(this.folder);
    if (bytes.length === 0 || bytes.length > this.limits.definitionBytes || !isUtf8(bytes)) return { bytes };
    const text = new TextDecoder().decode(bytes);
    return (await this.changes.revisionOf(text)) > 0 ? { bytes: Buffer.alloc(0) } : { bytes, text };
  }
}
