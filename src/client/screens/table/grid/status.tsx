import { ActionIcon } from '@mantine/core';
import { Keyboard, Redo2, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';
import { deferred } from '../../../ui/deferred.tsx';
import { useStore } from '../store.ts';
import classes from './grid.module.css';
import type { GridState } from './grid-state.ts';

const KeysDialog = deferred(async () => (await import('./keys-dialog.tsx')).KeysDialog);

/** Undo, redo, and the result of the last command. */
export function Status({ gridState }: { gridState: GridState }): ReactNode {
  const { edits } = gridState;
  const { history } = edits;
  const canUndo = useStore(history, () => history.can('undo'));
  const canRedo = useStore(history, () => history.can('redo'));
  const saving = useStore(edits, () => edits.saving);
  const note = useStore(gridState, () => gridState.note);
  const [helping, setHelping] = useState(false);
  const command = (label: string, icon: ReactNode, run: () => void, enabled = true): ReactNode => (
    <ActionIcon
      data-repeatable
      size={26}
      className={classes.command}
      aria-label={label}
      title={label}
      aria-disabled={!enabled}
      onClick={run}
    >
      {icon}
    </ActionIcon>
  );
  return (
    <>
      {(canUndo || canRedo) &&
        command(t.edits.undo, <Undo2 size={15} />, () => gridState.undoOrRedo('undo'), canUndo)}
      {(canUndo || canRedo) &&
        command(t.edits.redo, <Redo2 size={15} />, () => gridState.undoOrRedo('redo'), canRedo)}
      {command(t.keys.title, <Keyboard size={15} />, () => setHelping(true))}
      <span className={classes.note} aria-live="polite" title={note}>
        {note}
      </span>
      {saving > 0 && <span className={classes.saving}>{t.edits.saving}</span>}
      {helping && <KeysDialog onClose={() => setHelping(false)} />}
    </>
  );
}
