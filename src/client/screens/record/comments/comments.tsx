import { useState, type ReactNode } from 'react';
import type { Comment } from '../../../../core/protocol/comments.ts';
import { useComments, type Thread } from '../../../api/comments.ts';
import { t } from '../../../messages/catalogue.ts';
import { Notice } from '../../../ui/notice.tsx';
import { Section } from '../../../ui/page.tsx';
import { ShowMore } from '../../../ui/show-more.tsx';
import { CommentItem } from './comment-item.tsx';
import classes from './comments.module.css';
import { Composer } from './composer.tsx';

export function Comments({ thread }: { thread: Thread }): ReactNode {
  const comments = useComments(thread);
  const [saved, onSaved] = useState<Comment>();
  const { unreached = [], ambiguous = [] } = saved ?? {};
  return (
    <div data-screen-only={!comments.data?.length || undefined}>
      <Section label={t.comments.title}>
        <Composer thread={thread} onSaved={onSaved} />
        {unreached.length > 0 && <Notice tone="warning">{t.comments.unreached({ names: unreached })}</Notice>}
        {ambiguous.length > 0 && <Notice tone="warning">{t.comments.ambiguous({ names: ambiguous })}</Notice>}
        <ol className={classes.comments} aria-label={t.comments.title}>
          {comments.data?.map((comment) => (
            <CommentItem key={comment.id} {...{ thread, comment, onSaved }} now={comments.dataUpdatedAt} />
          ))}
        </ol>
        <ShowMore pages={comments} label={t.history.earlier} />
      </Section>
    </div>
  );
}
