import { useWindowEvent } from '@mantine/hooks';
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { isLink, isLinkList, isMultiline, isPicked } from '../../../../core/fields/field-types.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
import { findRecords } from '../../../fields/find-records.ts';
import {
  matchesAmong,
  optionsOf,
  typedEntry,
  unmatchedEntry,
  type CommitTrigger,
} from '../../../fields/options.ts';
import { Control } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import type { Field } from '../../../model/app.ts';
import { finishInput } from '../../../ui/unfinished-input.ts';
import { scopeOf } from '../edits/ref-scope.ts';
import { ChoiceEditor } from './choice-editor.tsx';
import classes from './grid.module.css';
import type { Editing, GridState } from './grid-state.ts';

const leastWidthFor = (field: Field): number => (isMultiline(field) ? 360 : isLinkList(field) ? 280 : 120);

/** Keeps the editor on its cell. While that is scrolled away it cannot be seen, but keeps the focus. */
function trackCell(gridState: GridState, editor: HTMLElement, leastWidth: number): () => void {
  const { frame } = gridState.surface;
  function place(): void {
    const cell = gridState.surface.cellAt(gridState.cursor)?.getBoundingClientRect();
    const box = frame?.getBoundingClientRect();
    editor.toggleAttribute('data-away', !gridState.surface.shows(gridState.cursor));
    if (!cell || !box) return;
    const width = Math.min(Math.max(cell.width, leastWidth), box.width);
    editor.style.width = `${width}px`;
    editor.style.left = `${Math.max(0, Math.min(cell.left - box.left, box.width - width))}px`;
    editor.style.top = `${Math.max(0, Math.min(cell.top - box.top, box.height - editor.offsetHeight))}px`;
  }
  let next = 0;
  function placeSoon(): void {
    cancelAnimationFrame(next);
    next = requestAnimationFrame(place);
  }
  const sizes = new ResizeObserver(placeSoon);
  const cells = new MutationObserver(placeSoon);
  for (const watched of [frame, editor]) if (watched) sizes.observe(watched);
  if (frame) cells.observe(frame, { childList: true, subtree: true, attributeFilter: ['data-mark'] });
  frame?.addEventListener('scroll', placeSoon, true);
  place();
  return () => {
    cancelAnimationFrame(next);
    sizes.disconnect();
    cells.disconnect();
    frame?.removeEventListener('scroll', placeSoon, true);
  };
}

/** Lies over its cell and belongs to the record, so that nothing typed is lost when rows are reloaded or redrawn. */
export function Editor({ gridState, editing }: { gridState: GridState; editing: Editing }): ReactNode {
  const { record, column, seen, replaces } = editing;
  const { field } = column;
  const box = useRef<HTMLDivElement>(null);
  // Typing over a list of links adds to it, since many could be lost with one key.
  const [entry, setEntry] = useState(replaces && field.multiple && !isLink(field) ? NO_ENTRY : seen);
  // A key may change the entry and close the editor in one go, before React has rendered either.
  const held = useRef<{ entry: Entry; search: string | null; closed: boolean }>({
    entry,
    search: null,
    closed: false,
  });
  const picks = isPicked(field);
  const scope = scopeOf(gridState.edits, record, field);

  /** The list's own control looks names up, and may still be at it. */
  function saveLinks(): void {
    const { entry: last, search } = held.current;
    const found = finishInput()?.then(() => held.current.entry);
    const fault = t.picker.notLookedUp({ label: field.label, text: search ?? '' });
    if (found) gridState.commit(editing, unmatchedEntry(field, search ?? '', fault, last), found);
    else if (last !== seen) gridState.commit(editing, last);
  }

  function save(leaving: CommitTrigger): void {
    const { entry: last, search, closed } = held.current;
    held.current.closed = true;
    if (closed) return;
    if (isLinkList(field)) saveLinks();
    else if (search && isLink(field)) {
      const unmatched = (fault: string): Entry => unmatchedEntry(field, search, fault, last);
      const found = findRecords(gridState.app, field, search, scope).then(
        (matches) => typedEntry(field, search, matches, leaving, last),
        (error: Error) => unmatched(error.message),
      );
      gridState.commit(editing, unmatched(t.picker.notLookedUp({ label: field.label, text: search })), found);
    } else if (search)
      gridState.commit(
        editing,
        typedEntry(field, search, matchesAmong(optionsOf(field), search), leaving, last),
      );
    else if (search === '' && isLink(field)) gridState.commit(editing, NO_ENTRY);
    else if (last !== seen) gridState.commit(editing, last);
  }

  /** Only Enter, Tab and the arrows give a `move`. */
  function close(move?: () => unknown): void {
    save(move ? 'accept' : 'leave');
    gridState.focus();
    gridState.closeEditor();
    move?.();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const { row, column: at } = gridState.cursor;
    const down = (by: number) => (): void => gridState.moveTo({ row: gridState.cursor.row + by, column: at });
    const multiline = isMultiline(field);
    if (!gridState.surface.shows(gridState.cursor)) gridState.surface.reveal(gridState.cursor);
    if (event.nativeEvent.isComposing) return;
    if (key === 'Escape') {
      held.current.closed = true;
      close();
    } else if (key === 'Tab') close(() => gridState.step(shiftKey ? -1 : 1));
    else if (key === 'Enter' && !(multiline && shiftKey)) close(down(shiftKey ? -1 : 1));
    else if (replaces && !picks && !multiline && (key === 'ArrowDown' || (key === 'ArrowUp' && row > 0)))
      close(down(key === 'ArrowUp' ? -1 : 1));
    else return;
    event.preventDefault();
  }

  useLayoutEffect(() => {
    const input = box.current?.querySelector<HTMLInputElement>(
      'input:not([aria-hidden], [type=hidden]), textarea',
    );
    input?.focus({ preventScroll: true });
    // The key that opened the editor is yet to be typed, and lands here.
    if (replaces) input?.select();
    else if (isLink(field)) input?.click();
    else input?.setSelectionRange(input.value.length, input.value.length);
    return box.current ? trackCell(gridState, box.current, leastWidthFor(field)) : undefined;
  }, [gridState, field, replaces]);

  const isElsewhere = (target: EventTarget | null): boolean =>
    target instanceof Element && !box.current?.contains(target) && !target.closest('[role=dialog]');
  useWindowEvent('pointerdown', ({ target }) => isElsewhere(target) && close(), true);
  useWindowEvent(
    'beforeunload',
    (event) => (held.current.entry !== seen || held.current.search) && event.preventDefault(),
  );
  const onGone = useEffectEvent(() => !box.current && save('leave'));
  useEffect(() => () => void onGone(), []);

  const Chosen = field.values ? ChoiceEditor : Control;
  return (
    <div
      ref={box}
      className={classes.editor}
      onKeyDown={onKeyDown}
      onInput={({ target }) => {
        if (picks) held.current.search = (target as HTMLInputElement).value.trim();
      }}
      onClick={({ target, detail }) =>
        detail > 0 && !field.multiple && (target as Element).closest('[role=option]') && close()
      }
    >
      <Chosen
        inPanel
        field={field}
        entry={entry}
        scope={scope}
        // A draft's message shows below the grid.
        frame={{ 'aria-label': column.label, error: '' }}
        onChange={(changed) => {
          held.current = { ...held.current, entry: changed, search: null };
          setEntry(changed);
        }}
      />
    </div>
  );
}
