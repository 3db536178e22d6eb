import { ScrollArea, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { skippedReport } from '../api/skipped.ts';
import { t } from '../messages/catalogue.ts';
import { QuestionDialog } from './question-dialog.tsx';

/** Lists what a saved write left out, and why. */
export function SkippedDialog(): ReactNode {
  const pending = skippedReport.usePending();
  if (!pending) return null;
  const words = pending.about.every(({ mention }) => mention) ? t.untold : t.skipped;
  return (
    <QuestionDialog
      key={pending.key}
      title={words.title({ count: pending.about.length })}
      hint={words.hint}
      submitLabel={t.common.close}
      cancelLabel={null}
      onSubmit={pending.answer}
      onClose={pending.answer}
    >
      <ScrollArea.Autosize mah={320} type="auto" viewportProps={{ tabIndex: 0 }}>
        <Stack component="ul" gap="xs" m={0} p={0}>
          {pending.about.map(({ item, messages }, index) => (
            <Text key={index} component="li" display="block" size="sm">
              {item && <strong style={{ display: 'block' }}>{item}</strong>}
              {messages.join(' ')}
            </Text>
          ))}
        </Stack>
      </ScrollArea.Autosize>
    </QuestionDialog>
  );
}
