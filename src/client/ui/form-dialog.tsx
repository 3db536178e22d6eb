import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { BusyButton } from './busy-button.tsx';
import { Refused } from './notice.tsx';

/** Above other dialogs, below the one that asks for a new sign-in. */
export const QUESTION_LAYER = 450;

interface FormDialogProps {
  title: string;
  hint?: string | null;
  submitLabel: string;
  cancelLabel?: string;
  danger?: boolean;
  busy?: boolean;
  zIndex?: number;
  /** Reasons for a refusal that belong to no field. */
  messages?: string[];
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A question or a short form, open for as long as it is rendered. A stray click does not close it. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, hint, submitLabel, cancelLabel = t.common.cancel, danger, busy, messages = [] } = props;
  useReturnFocus();
  return (
    <Modal
      opened
      title={title}
      onClose={props.onClose}
      closeOnClickOutside={false}
      // While it is busy, Escape is meant for the warnings that may lie on top of it.
      closeOnEscape={!busy}
      returnFocus={false}
      zIndex={props.zIndex}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!busy) props.onSubmit();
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
          <Group justify="flex-end" gap="xs" mt={4}>
            <Button variant="default" onClick={props.onClose}>
              {cancelLabel}
            </Button>
            <BusyButton type="submit" color={danger ? 'red' : undefined} loading={busy}>
              {submitLabel}
            </BusyButton>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

/** Mantine gives the focus back when a dialog closes, but not when it is taken off the page. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
}
