import { Anchor, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCode } from '../api/http.ts';

export interface Offer {
  label: string;
  run: () => void;
}

function show(icon: ReactNode, text: string, role: string, autoClose: number, offer?: Offer): () => void {
  const id = notifications.show({
    role,
    autoClose,
    message: (
      <Group gap="xs" wrap="nowrap">
        {icon}
        <span style={{ flex: 1, overflowWrap: 'anywhere' }}>{text}</span>
        {offer && (
          <Anchor
            component="button"
            size="sm"
            fw={600}
            onClick={() => {
              notifications.hide(id);
              offer.run();
            }}
          >
            {offer.label}
          </Anchor>
        )}
      </Group>
    ),
  });
  return () => notifications.hide(id);
}

/** Returns a function that dismisses the toast early. */
export function toast(text: string, offer?: Offer): () => void {
  return show(
    <CircleCheck size={16} color="var(--accent-text)" />,
    text,
    'status',
    offer ? 12_000 : 4000,
    offer,
  );
}

export function toastFailure(error: Error): void {
  if (hasCode(error, 'CALLED_OFF')) return;
  show(<CircleAlert size={16} color="var(--danger)" />, error.message, 'alert', 12_000);
}
