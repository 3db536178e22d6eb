import { Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { DiscardDialog } from '../../ui/form-dialog.tsx';
import { Refused } from '../../ui/notice.tsx';
import { Orphans } from '../form/form-notices.tsx';
import classes from './in-place.module.css';
import type { InPlace } from './use-in-place.ts';

interface SaveBarProps {
  editing: InPlace;
  /** Fields that have no place on the page to show their own errors. */
  unplaced: string[];
}

export function SaveBar({ editing, unplaced }: SaveBarProps): ReactNode {
  const { form } = editing;
  const [confirming, confirm] = useDisclosure();
  const messages = [...form.messages, ...unplaced.flatMap((name) => form.marks.get(name) ?? [])];
  return (
    <Stack gap="xs" className={classes.bar} data-screen-only>
      <Orphans form={form} />
      <Refused title={t.form.notSaved} messages={messages} />
      {/* Keeps the focus in the field, which would otherwise be saved on blur before Cancel is clicked. */}
      <Group gap="xs" wrap="nowrap" onMouseDown={(event) => event.preventDefault()}>
        <Text role="status" size="sm" c="dimmed" flex={1}>
          {form.marks.size > 0
            ? t.form.checkFields({ count: form.marks.size })
            : form.dirty && t.form.unsaved}
        </Text>
        <Button variant="default" onClick={form.dirty ? confirm.open : editing.discard}>
          {t.common.cancel}
        </Button>
        <BusyButton loading={form.saving} onClick={editing.commit}>
          {t.common.save}
        </BusyButton>
      </Group>
      {confirming && <DiscardDialog onDiscard={editing.discard} onClose={confirm.close} />}
    </Stack>
  );
}
