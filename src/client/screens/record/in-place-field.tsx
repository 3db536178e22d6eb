import { ActionIcon } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { Check, Pencil, X } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useRef,
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { isBoolean, isFile, isPicked, type Typed } from '../../../core/fields/field-types.ts';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import { differs } from '../../fields/checks.ts';
import { Control } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { named } from '../../model/app.ts';
import { own } from '../../model/values.ts';
import { opensRow } from '../row-cell.tsx';
import classes from './in-place.module.css';
import type { InPlace } from './use-in-place.ts';

/** These fields are complete after one choice, so they are saved at once. */
const isOneClick = (field: Typed): boolean => isPicked(field) || isBoolean(field) || isFile(field);

interface InPlaceFieldProps {
  editing: InPlace;
  field: FieldView;
  /** The value as it is read. */
  children: ReactNode;
}

/** A value that turns into its control, for someone who may change it. */
export function InPlaceField({ editing, field, children }: InPlaceFieldProps): ReactNode {
  const { form } = editing;
  const frame = useRef<HTMLDivElement>(null);
  const writable = named(form.plan.writable, field.name) !== undefined;
  const open = editing.isOpen(field.name);

  // Moves the focus when the button and the control replace each other.
  useDidUpdate(() => {
    if (!document.activeElement?.matches('body, main')) return;
    const target = frame.current?.querySelector<HTMLElement>('input:not([type=hidden]), textarea');
    (open ? (target ?? frame.current) : frame.current?.querySelector<HTMLElement>('[data-edit]'))?.focus();
    if (open && target instanceof HTMLInputElement) target.select();
    if (open && target instanceof HTMLTextAreaElement) target.selectionStart = target.value.length;
  }, [open]);

  // The edit does not end when the focus goes to another window or a dialog, or during an upload.
  function isLeftFor(focused: Element | null): boolean {
    if (frame.current?.contains(focused) || focused?.closest('[role=dialog]')) return false;
    return document.hasFocus() && !frame.current?.querySelector('[role=progressbar]');
  }

  function onBlur({ relatedTarget }: FocusEvent): void {
    if (isLeftFor(relatedTarget)) editing.leave(field.name);
  }

  // A change can remove the button that has the focus, and an upload or a search can end after the focus has gone.
  // No blur follows either of them.
  const checkFocus = useEffectEvent(() => {
    if (editing.typingIn !== field.name) return;
    if (document.activeElement === document.body) frame.current?.focus();
    else if (isLeftFor(document.activeElement)) editing.leave(field.name);
  });
  const entry = own(form.draft.record.edits, field.name);
  useEffect(() => {
    // The focus may be on its way from one control to the next.
    const timer = entry && setTimeout(checkFocus);
    return () => clearTimeout(timer);
  }, [entry]);

  if (open) {
    return (
      <div ref={frame} tabIndex={-1} className={classes.open} onBlur={onBlur}>
        <Editor editing={editing} field={field} />
      </div>
    );
  }
  if (!writable) return children;
  return (
    <div
      ref={frame}
      className={classes.closed}
      onClick={({ target }) => opensRow(target) && editing.openField(field.name)}
    >
      <div>{children}</div>
      <ActionIcon
        data-edit
        size={24}
        aria-label={t.form.edit({ title: field.label })}
        onClick={() => editing.openField(field.name)}
      >
        <Pencil size={13} />
      </ActionIcon>
    </div>
  );
}

function Editor({ editing, field }: Omit<InPlaceFieldProps, 'children'>): ReactNode {
  const control = editing.form.control(null, editing.form.draft.record, field);

  // In the capture phase, a list of options is still open and has not yet taken the key for itself.
  function onKeyDown({ key, target, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing || (target as Element).matches('[data-expanded], [aria-expanded=true]'))
      return;
    if (key === 'Escape') editing.revert(field.name);
    if (key !== 'Enter' || !(target instanceof HTMLInputElement || ctrlKey || metaKey)) return;
    // Or else the key would go on to press the button that takes the focus.
    nativeEvent.preventDefault();
    editing.commit();
  }

  return (
    <div
      onKeyDownCapture={onKeyDown}
      // A press on a label or a button here is not a way of leaving.
      onMouseDown={(event) => !(event.target as Element).matches('input, textarea') && event.preventDefault()}
    >
      <Control
        {...control}
        inPanel
        frame={{ ...control.frame, 'aria-label': field.label }}
        onChange={(entry) => {
          control.onChange(entry);
          if (!differs(field, entry, control.entry)) return;
          editing.openField(field.name);
          if (isOneClick(field) && !field.multiple && entry.value !== null) editing.picked();
        }}
      />
      {!editing.waits && (
        <div className={classes.buttons}>
          <ActionIcon
            size={24}
            tabIndex={-1}
            aria-label={t.common.cancel}
            onClick={() => editing.revert(field.name)}
          >
            <X size={14} />
          </ActionIcon>
          <ActionIcon size={24} tabIndex={-1} aria-label={t.common.save} onClick={editing.commit}>
            <Check size={14} />
          </ActionIcon>
        </div>
      )}
    </div>
  );
}
