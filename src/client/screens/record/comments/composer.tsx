import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { formatInteger } from '../../../../core/format/numbers.ts';
import { MAX_COMMENT_LENGTH } from '../../../../core/protocol/constants.ts';
import type { Comment, CommentReaders } from '../../../../core/protocol/comments.ts';
import { addComment, editComment, useCommentReaders, type Thread } from '../../../api/comments.ts';
import { hasCode, SavedEarlier } from '../../../api/http.ts';
import { forgetUnanswered } from '../../../api/idempotency.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { BusyButton } from '../../../ui/busy-button.tsx';
import { keep, recall } from '../../../ui/tab-storage.ts';
import classes from './comments.module.css';
import { MentionBox, type MentionText } from './mention-box.tsx';

/** `savedAs` is the comment that an unanswered attempt turned out to have created. */
type CommentDraft = MentionText & { savedAs?: string };

const BLANK: MentionText = { text: '', mentions: [] };

function describeReaders({ everyone, people, roles, some_of, others }: CommentReaders): string {
  if (everyone) return t.commentReaders.everyone;
  const readers = [
    t.commentReaders.you,
    ...people,
    ...(roles.length > 0 ? [t.commentReaders.allWithRole({ roles })] : []),
    ...(some_of.length > 0 ? [t.commentReaders.someWithRole({ roles: some_of })] : []),
    ...(others ? [t.commentReaders.others] : []),
  ];
  return t.commentReaders.listed({ readers });
}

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
  const [writing, setWriting] = useState<CommentDraft>(() => recall<CommentDraft>(key) ?? comment ?? BLANK);
  const text = writing.text.trim();
  const tooLong = text.length > MAX_COMMENT_LENGTH;
  const isInUse = text !== '' || comment !== undefined;
  const readers = useCommentReaders(thread, isInUse);

  function write(next: CommentDraft): void {
    const draft = next.text ? { savedAs: writing.savedAs, ...next } : null;
    setWriting(draft ?? BLANK);
    keep(key, draft);
    if (!draft) forgetUnanswered(key);
  }

  async function saveDraft(): Promise<Comment> {
    const body = { text, mentions: writing.mentions.map(({ id }) => id) };
    const id = comment?.id ?? writing.savedAs;
    if (id) return editComment(thread, id, body);
    try {
      return await addComment(thread, key, body);
    } catch (error) {
      if (!(error instanceof SavedEarlier)) throw error;
      const savedAs = (error.reply as Comment).id;
      write({ ...writing, savedAs });
      return editComment(thread, savedAs, body);
    }
  }

  const save = useMutation({
    mutationFn: saveDraft,
    onError(error) {
      // The comment that an earlier try made has been deleted, so the next try makes a new one.
      if (writing.savedAs && hasCode(error, 'NOT_FOUND')) write({ ...writing, savedAs: undefined });
    },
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
        error={
          tooLong ? t.comments.tooLong({ most: formatInteger(app, MAX_COMMENT_LENGTH) }) : save.error?.message
        }
        autoFocus={comment !== undefined}
        readOnly={save.isPending}
        onChange={write}
        onKeyDown={({ key: pressed, ctrlKey, metaKey }) => {
          if (pressed === 'Enter' && (ctrlKey || metaKey)) send();
          if (pressed === 'Escape') onCancel?.();
        }}
      />
      {isInUse && (
        <Group gap="xs" justify="flex-end" align="flex-start" wrap="nowrap" className={classes.footer}>
          <p role="note">{readers && describeReaders(readers)}</p>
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
