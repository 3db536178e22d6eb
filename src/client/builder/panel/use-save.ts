import { useRef, useState } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import type { App } from '../../../core/definition/model.ts';
import { FaultyEdit, loadOrRefuse } from '../../../core/editing/draft.ts';
import { makeEditWithUses, type Edit } from '../../../core/editing/edits.ts';
import type { RemovedUse } from '../../../core/editing/removal.ts';
import { EditRefused, refuse } from '../../../core/editing/splices.ts';
import type { Path } from '../../../core/editing/path.ts';
import { toast, type Offer } from '../../ui/toasts.tsx';
import { fetchDefinitionFile, fetchPlan } from '../api.ts';
import { useDefinition } from '../definition.ts';
import { keepDraft, readKeptDraft } from '../kept-draft.ts';
import { merged } from '../merge.ts';
import { b } from '../messages.ts';
import { applyWithUndo } from './apply-with-undo.tsx';
import { closePanel } from './panel-store.ts';
import type { PlannedChange } from './plan-panel.tsx';
import { saveBlockers } from './save-blockers.ts';

export interface SaveOptions {
  /** What is said once it is applied, such as "Due was added." */
  done?: string;
  /** What is offered beside `done` after a plan. */
  nextStep?: Offer;
  /** Runs once the change is applied and the panel has closed, to lead on to what was made. */
  onApplied?: (app: App) => void;
  /** What else goes when the part is removed, although it does not use it. */
  beforeRemoval?: Edit[];
  /** Runs once the part's removal is applied, to lead away from its page. */
  onRemoved?: () => void;
}

export interface Saving {
  isBusy: boolean;
  refusals: string[];
  /** In place of refusals, where the loader has turned the edit down. */
  faulty: FaultyEdit | null;
  /** The change whose plan is on show. */
  planned: PlannedChange | null;
  save: (edits: () => Edit[]) => void;
  remove: (path: Path) => void;
  back: () => void;
}

function reasonsOf(error: Error): Partial<Pick<Saving, 'refusals' | 'faulty'>> {
  if (!(error instanceof EditRefused)) return { refusals: [error.message] };
  // An editor that is folded away cannot say by itself that it is unfinished.
  if (error.message.includes(GAP)) return { refusals: [b.conditions.unfinishedSomewhere] };
  return error instanceof FaultyEdit ? { faulty: error } : { refusals: error.reasons };
}

/** Takes a panel's edits into the draft if there is one, and otherwise to the server. */
export function useSave({ done, nextStep, onApplied, beforeRemoval = [], onRemoved }: SaveOptions): Saving {
  const draft = useDefinition();
  const [state, setState] = useState<Partial<Pick<Saving, 'isBusy' | 'refusals' | 'faulty' | 'planned'>>>({});
  const isRunning = useRef(false);

  /** Gives the change where its plan has to be seen first. */
  async function submit(edited: App, uses?: RemovedUse[]): Promise<PlannedChange | void> {
    const { opened = draft.app.source } = draft;
    if (edited.source === opened) return closePanel();
    const file = await fetchDefinitionFile();
    const kept = readKeptDraft();
    const present = kept?.text ?? file.source;
    const source = merged(opened, present, edited.source) ?? refuse(b.panel.changedMeanwhile);
    const app = source === edited.source ? edited : loadOrRefuse(source, draft.limits);
    const digest = (kept?.base ?? file).digest;
    const change = { source, digest, uses, ...(!uses && { done, nextStep, onApplied }) };
    if (uses) return change;
    if (kept) {
      keepDraft({ ...kept, text: source });
      toast(b.panel.inDraft);
      return closePanel();
    }
    const plan = await fetchPlan(source);
    if (!plan.only_adds || !file.writable || file.source !== file.applied) return change;
    await applyWithUndo({ file, source, plan, done });
    closePanel();
    onApplied?.(app);
  }

  async function run(work: () => Promise<PlannedChange | void>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      setState({ planned: (await work()) ?? null });
    } catch (error) {
      setState(reasonsOf(error as Error));
    } finally {
      isRunning.current = false;
    }
  }

  function save(edits: () => Edit[]): Promise<PlannedChange | void> {
    if (saveBlockers().length > 0) refuse(...saveBlockers());
    const { app, uses } = makeEditWithUses(draft, edits());
    return submit(app, uses.length > 0 ? uses : undefined);
  }

  async function remove(path: Path): Promise<PlannedChange | void> {
    const { app, uses } = makeEditWithUses(draft, [...beforeRemoval, { kind: 'remove', path }]);
    const change = await submit(app, uses);
    return change && { ...change, onApplied: onRemoved };
  }

  return {
    isBusy: false,
    refusals: [],
    faulty: null,
    planned: null,
    ...state,
    save: (edits) => void run(() => save(edits)),
    remove: (path) => void run(() => remove(path)),
    back: () => setState({}),
  };
}
