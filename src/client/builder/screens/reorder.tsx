import { makeEdit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { fetchDefinitionFile, fetchPlan } from '../api.ts';
import { loadDraft } from '../definition.ts';
import { keepDraft, readKeptDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { applyWithUndo } from '../panel/apply-with-undo.tsx';
import { openPanel } from '../panel/panel-store.ts';
import { PlanPanel } from '../panel/plan-panel.tsx';
import { moveScreen, moveTable } from './menu-edits.ts';

export interface MenuMove {
  list: 'screens' | 'tables';
  name: string;
  label: string;
  /** The name of the entry whose place it takes. */
  placeOf: string;
}

async function save({ list, name, label, placeOf }: MenuMove): Promise<void> {
  const file = await fetchDefinitionFile();
  const kept = readKeptDraft();
  const draft = loadDraft(kept?.text ?? file.source, file) ?? refuse(b.panel.hasFaults);
  const edits = (list === 'screens' ? moveScreen : moveTable)(draft.app, name, placeOf);
  const { source } = makeEdit(draft, ...(edits ?? refuse(b.screens.menu.gone)));
  if (kept) {
    keepDraft({ ...kept, text: source });
    toast(b.panel.inDraft);
    return;
  }
  const plan = await fetchPlan(source);
  const done = b.screens.menu.moved({ label });
  if (plan.only_adds && file.writable && file.source === file.applied)
    return applyWithUndo({ file, source, plan, done });
  openPanel(<PlanPanel title={b.screens.menu.order} source={source} digest={file.digest} done={done} />);
}

let lastMove = Promise.resolve();

/** Saves a move in the menu with no panel. Each waits for the one before, since it starts from that one's file. */
export function reorder(move: MenuMove): Promise<void> {
  return (lastMove = lastMove.then(() => save(move)).catch(toastFailure));
}
