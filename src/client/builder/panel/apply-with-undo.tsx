import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { refreshSession } from '../../api/session.ts';
import { t } from '../../messages/catalogue.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { applyDefinition, fetchDefinitionFile, fetchPlan } from '../api.ts';
import { readKeptDraft } from '../kept-draft.ts';
import { merged } from '../merge.ts';
import { b } from '../messages.ts';
import { announceFile } from '../plan/use-apply.ts';
import { openPanel } from './panel-store.ts';
import { PlanPanel } from './plan-panel.tsx';

/** Takes back only this change, and keeps what was applied since. If that would lose anything, its plan is shown first. */
async function undo(before: string, after: string): Promise<void> {
  const file = await fetchDefinitionFile();
  const source = merged(after, file.source, before);
  if (source === null) throw new Error(b.panel.cannotUndo);
  const plan = await fetchPlan(source);
  if (plan.verdict !== 'ready' || file.source !== file.applied)
    return openPanel(
      <PlanPanel
        title={t.definition.undo}
        source={source}
        digest={file.digest}
        done={b.panel.undone}
        isBesideDraft={readKeptDraft() !== null}
      />,
    );
  announceFile(await applyDefinition({ source, digest: file.digest, approved: plan }));
  await refreshSession();
  toast(b.panel.undone);
}

interface Addition {
  file: DefinitionFile;
  source: string;
  plan: Plan;
  done?: string;
}

/** Changes that follow each other quickly would otherwise queue their toasts for minutes. */
let hideLastToast = (): void => {};

export async function applyWithUndo({ file, source, plan, done = b.panel.saved }: Addition): Promise<void> {
  announceFile(await applyDefinition({ source, digest: file.digest, approved: plan }));
  await refreshSession();
  hideLastToast();
  hideLastToast = toast(done, {
    label: t.definition.undo,
    run: () => void undo(file.source, source).catch(toastFailure),
  });
}
