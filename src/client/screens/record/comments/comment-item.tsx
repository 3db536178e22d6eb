import { ActionIcon, Menu } from '@mantine/core';
import { useDidUpdate, useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Comment } from '../../../../core/protocol/comments.ts';
import { deleteComment, type Thread } from '../../../api/comments.ts';
import { sortRefusal } from '../../../api/refusal.ts';
import { t } from '../../../messages/catalogue.ts';
import { Age } from '../../../ui/age.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Avatar } from '../../../ui/tag.tsx';
import { CommentText } from './comment-text.tsx';
import { Composer } from './composer.tsx';

interface CommentItemProps {
  thread: Thread;
  comment: Comment;
  now: number;
  onSaved: (saved: Comment) => void;
}

export function CommentItem({ thread, comment, now, onSaved }: CommentItemProps): ReactNode {
  const [editing, edit] = useDisclosure();
  const [confirming, confirm] = useDisclosure();
  const remove = useMutation({ mutationFn: () => deleteComment(thread, comment.id) });
  const menu = useRef<HTMLButtonElement>(null);
  const author = comment.by.name ?? t.history.someone;
  useDidUpdate(() => {
    if (!editing && !confirming) menu.current?.focus();
  }, [editing, confirming]);

  return (
    <li>
      <header>
        <Avatar name={author} size={20} />
        <p>
          <strong>{author}</strong>{' '}
          <small>
            <Age at={comment.at} now={now} />
            {comment.edited_at && ` · ${t.comments.edited}`}
          </small>
        </p>
        {(comment.can.update || comment.can.delete) && !editing && (
          <Menu width={180}>
            <Menu.Target>
              <ActionIcon ref={menu} data-screen-only size={24} aria-label={t.comments.menu({ author })}>
                <Ellipsis size={14} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              {comment.can.update && (
                <Menu.Item leftSection={<Pencil size={15} />} onClick={edit.open}>
                  {t.record.edit}
                </Menu.Item>
              )}
              {comment.can.delete && (
                <Menu.Item data-danger leftSection={<Trash2 size={15} />} onClick={confirm.open}>
                  {t.record.delete}
                </Menu.Item>
              )}
            </Menu.Dropdown>
          </Menu>
        )}
      </header>
      {editing ? (
        <Composer
          thread={thread}
          comment={comment}
          onCancel={edit.close}
          onSaved={(saved) => {
            edit.close();
            onSaved(saved);
          }}
        />
      ) : (
        <CommentText text={comment.text} mentions={comment.mentions} />
      )}
      {confirming && (
        <FormDialog
          danger
          title={t.comments.deleteTitle}
          hint={t.comments.deleteHint}
          submitLabel={t.record.delete}
          busy={remove.isPending}
          messages={sortRefusal(remove.error).others}
          onSubmit={() => remove.mutate()}
          onClose={confirm.close}
        />
      )}
    </li>
  );
}
