import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync } from 'node:fs';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import { formatProblem } from '../../../core/definition/problems.ts';
import type { AppliedEdit, ApplyRequest, DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { definitionFile, hasDefinition, writeDefinition } from '../app-folder.ts';
import type { Instance } from '../instance.ts';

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

export async function readForEditing({ folder, definitions, settings }: Instance): Promise<DefinitionFile> {
  const { app, revision } = await definitions.current();
  const bytes = bytesIn(folder);
  const isText = bytes.length > 0 && bytes.length <= settings.limits.definitionBytes && isUtf8(bytes);
  return {
    source: isText ? new TextDecoder().decode(bytes) : app.source,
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
      'app.yaml or the applied definition has changed since this edit began. Nothing was changed.',
    );
  if (!file.writable)
    throw new Refusal('WRONG_STATE', 'The server may not write app.yaml, so nothing was changed.');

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
    const mark = bytesIn(folder).toString('utf8', 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : '';
    return { ...outcome, kept: writeDefinition(folder, mark + app.source, file.applied), unwritten: null };
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    return { ...outcome, kept: null, unwritten: error.message };
  }
}
