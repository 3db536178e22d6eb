import { Button, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openPanel } from '../panel/panel-store.ts';

const TryDraft = deferred(async () => (await import('./try-draft.tsx')).TryDraft);

export function TryDraftButton({ size }: Pick<ButtonProps, 'size'>): ReactNode {
  return (
    <Button variant="default" size={size} onClick={() => openPanel(<TryDraft />)}>
      {t.build.tryDraft}
    </Button>
  );
}
