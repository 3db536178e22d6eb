import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync } from 'node:fs';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import { formatProblem } from '../../../core/definition/problems.ts';
import type { AppliedEdit, ApplyRequest, DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import { definitionFile, hasDefinition, writeDefinition } from '../../app-folder.ts';
import type { Instance } from '../../instance.ts';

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

function loadEdited({ settings }: Instance, source: string): App {
  const { app, problems } = loadDefinition(source.replace(/^\uFEFF/, ''), settings.limits);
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
 * A file with the text of a revision holds no work of its own: another server may have taken a change since. The edit
 * then starts from the applied definition, and has the same digest on every server.
 */
async function unappliedIn({
  folder,
  changes,
  settings,
}: Instance): Promise<{ bytes: Buffer; text?: string }> {
  const bytes = bytesIn(folder);
  if (bytes.length === 0 || bytes.length > settings.limits.definitionBytes || !isUtf8(bytes))
    return { bytes };
  const text = new TextDecoder().decode(bytes);
  return (await changes.revisionOf(text)) > 0 ? { bytes: Buffer.alloc(0) } : { bytes, text };
}

export async function readForEditing(instance: Instance): Promise<DefinitionFile> {
  const { folder, definitions, settings } = instance;
  const { app, revision } = await definitions.current();
  const { bytes, text } = await unappliedIn(instance);
  return {
    source: text ?? app.source,
    digest: createHash('sha256').update(`${revision}\n`).update(bytes).digest('base64url'),
    revision,
    applied: app.source,
    writable: isWritable(folder),
    limits: settings.limits,
  };
}

export function planEdit(instance: Instance, source: string): Promise<Plan> {
  return instance.changes.plan(loadEdited(instance, source));
}

/**
 * The file is written only once the database has the change, so a refusal leaves both as they were. Of two edits from
 * one revision, the transaction lets only the first through.
 */
export async function applyEdit(instance: Instance, request: ApplyRequest, by: string): Promise<AppliedEdit> {
  const { folder, changes } = instance;
  const { approved, allow_data_loss: allowDataLoss } = request;
  const app = loadEdited(instance, request.source);
  const file = await readForEditing(instance);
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

  const superseded = (await unappliedIn(instance)).bytes.length === 0 ? bytesIn(folder).toString() : null;
  const outcome = await changes.apply(app, { approved, allowDataLoss, by });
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
