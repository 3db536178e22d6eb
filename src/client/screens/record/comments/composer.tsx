import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { MAX_COMMENT_LENGTH, type Comment } from '../../../../core/protocol/together.ts';
import { saveComment, type Thread } from '../../../api/comments.ts';
import { formatInteger } from '../../../formats/numbers.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { BusyButton } from '../../../ui/busy-button.tsx';
import { keep, recall } from '../../../ui/tab-storage.ts';
import { MentionBox, type Writing } from './mention-box.tsx';

const BLANK: Writing = { text: '', mentions: [] };

interface ComposerProps {
  thread: Thread;
  /** The comment that is being rewritten, if it is not a new one. */
  comment?: Comment;
  onSaved: (saved: Comment) => void;
  onCancel?: () => void;
}

export function Composer({ thread, comment, onSaved, onCancel }: ComposerProps): ReactNode {
  const app = useApp();
  const key = `comment:${app.me?.id}:${comment?.id ?? thread.id}`;
  const [writing, setWriting] = useState(() => recall<Writing>(key) ?? comment ?? BLANK);
  const text = writing.text.trim();
  const tooLong = text.length > MAX_COMMENT_LENGTH;

  function write(next: Writing): void {
    setWriting(next);
    keep(key, next.text ? next : null);
  }

  const save = useMutation({
    mutationFn: () =>
      saveComment(thread, { text, mentions: writing.mentions.map(({ id }) => id) }, comment?.id),
    onSuccess(saved) {
      write(BLANK);
      onSaved(saved);
    },
  });

  function send(): void {
    if (text && !tooLong && !save.isPending) save.mutate();
  }

  function cancel(): void {
    write(BLANK);
    onCancel?.();
  }

  return (
    <Stack gap="xs" data-screen-only>
      <MentionBox
        label={comment ? t.comments.edit : t.comments.write}
        writing={writing}
        error={tooLong ? t.comments.tooLong(formatInteger(app, MAX_COMMENT_LENGTH)) : save.error?.message}
        autoFocus={comment !== undefined}
        readOnly={save.isPending}
        onChange={write}
        onKeyDown={({ key: pressed, ctrlKey, metaKey }) => {
          if (pressed === 'Enter' && (ctrlKey || metaKey)) send();
          if (pressed === 'Escape') onCancel?.();
        }}
      />
      {(text || comment) && (
        <Group gap="xs" justify="flex-end">
          {comment && (
            <Button variant="default" onClick={cancel}>
              {t.common.cancel}
            </Button>
          )}
          <BusyButton loading={save.isPending} disabled={!text || tooLong} onClick={send}>
            {comment ? t.common.save : t.comments.send}
          </BusyButton>
        </Group>
      )}
    </Stack>
  );
}
