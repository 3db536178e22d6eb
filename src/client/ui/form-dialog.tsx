import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { BusyButton } from './busy-button.tsx';
import { Refused } from './notice.tsx';
import { isTextControl } from './text-control.ts';
import { useAfterInput } from './unfinished-input.ts';

/** Above other dialogs, below the one that asks for a new sign-in. */
export const QUESTION_LAYER = 450;

const NOT_WORTH_KEEPING = '[type=password], [autocomplete=one-time-code]';

export interface FormDialogProps {
  title: string;
  hint?: string | null;
  submitLabel: string;
  /** Null where there is nothing to cancel. */
  cancelLabel?: string | null;
  danger?: boolean;
  busy?: boolean;
  zIndex?: number;
  /** Reasons for a refusal that belong to no field. */
  messages?: string[];
  onSubmit: () => void;
  onClose: () => void;
  /** Whether what is typed is still there when the dialog is next opened. Otherwise Escape asks before it goes. */
  keepsText?: boolean;
  /** Called when Cancel is pressed, before `onClose`. */
  onCancel?: () => void;
  children?: ReactNode;
}

/** A question or a short form, open for as long as it is rendered. A stray click does not close it. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, hint, submitLabel, danger, busy, messages = [] } = props;
  // Beside "Cancel booking", nobody could tell what "Cancel" does.
  const { cancelLabel = submitLabel.split(' ')[0] === t.common.cancel ? t.common.goBack : t.common.cancel } =
    props;
  const form = useRef<HTMLFormElement>(null);
  const typedIn = useRef(new Set<HTMLInputElement>());
  const [confirming, setConfirming] = useState(false);
  const submit = useAfterInput(() => !busy && props.onSubmit());
  useReturnFocus();

  const wouldLoseText = (): boolean =>
    !props.keepsText && [...typedIn.current].some((input) => input.isConnected && input.value.trim() !== '');
  useWindowEvent('beforeunload', (event) => wouldLoseText() && event.preventDefault());

  function dismiss(): void {
    // Every open dialog hears Escape, but it is meant for the one on top.
    const focused = document.activeElement?.closest('[role=dialog]');
    if (focused && !focused.contains(form.current)) return;
    if (wouldLoseText()) setConfirming(true);
    else props.onClose();
  }

  return (
    <Modal
      opened
      title={title}
      onClose={dismiss}
      closeOnClickOutside={false}
      // While it is busy, Escape is meant for the warnings that may lie on top of it.
      closeOnEscape={!busy && !confirming}
      returnFocus={false}
      zIndex={props.zIndex}
    >
      <form
        ref={form}
        noValidate
        onInput={({ target }) =>
          isTextControl(target) &&
          !target.matches(NOT_WORTH_KEEPING) &&
          typedIn.current.add(target as HTMLInputElement)
        }
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          void submit();
        }}
      >
        <Stack>
          {hint && (
            <Text size="sm" c="dimmed">
              {hint}
            </Text>
          )}
          <Refused messages={messages} />
          {props.children}
          <Group data-buttons justify="flex-end" gap="xs" mt={4}>
            {cancelLabel !== null && (
              <Button
                variant="default"
                onClick={() => {
                  props.onCancel?.();
                  props.onClose();
                }}
              >
                {cancelLabel}
              </Button>
            )}
            <BusyButton type="submit" color={danger ? 'red' : undefined} loading={busy}>
              {submitLabel}
            </BusyButton>
          </Group>
        </Stack>
      </form>
      {confirming && <DiscardDialog onDiscard={props.onClose} onClose={() => setConfirming(false)} />}
    </Modal>
  );
}

export function DiscardDialog({
  onDiscard,
  onClose,
}: {
  onDiscard: () => void;
  onClose: () => void;
}): ReactNode {
  return (
    <FormDialog
      danger
      title={t.form.discardTitle}
      hint={t.form.discardHint}
      submitLabel={t.form.discard}
      cancelLabel={t.form.keepEditing}
      zIndex={QUESTION_LAYER}
      onSubmit={onDiscard}
      onClose={onClose}
    />
  );
}

/** Mantine gives the focus back when a dialog closes, but not when it is taken off the page. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
}
