import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { hasChoices, isFile, valueKindOf } from '../../../../core/fields/field-types.ts';
import { formatInteger } from '../../../../core/format/numbers.ts';
import type { ConversationView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { PLAIN_VIEW } from '../../../../core/protocol/table-view.ts';
import { mentionedWords, mentionsIn, type Person } from '../../../../core/text/mentions.ts';
import { useFirstPage, useRecordPages } from '../../../api/queries.ts';
import { asText } from '../../../fields/field-ui.ts';
import { textOf, Value } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { columnAt, named, useApp } from '../../../model/app.ts';
import { paths } from '../../../model/paths.ts';
import { cellAt, isBlank } from '../../../model/values.ts';
import { Age } from '../../../ui/age.tsx';
import { Section } from '../../../ui/page.tsx';
import plain from '../../../ui/plain-table.module.css';
import { ShowMore } from '../../../ui/show-more.tsx';
import { SkeletonRows } from '../../../ui/states.tsx';
import { Avatar } from '../../../ui/tag.tsx';
import { filterOf } from '../../table/conditions.ts';
import { CommentText } from '../comments/comment-text.tsx';
import comments from '../comments/comments.module.css';
import classes from './conversation.module.css';
import { ReplyBox, type ReplyBoxProps } from './reply-box.tsx';

const ENTRIES = 20;
/** The names are asked for in one filter, which has a limited length. */
const MOST_WORDS = 15;

/** The people whom these texts may mention, so that their names can be marked. */
function useMentionable(texts: string[]): Person[] {
  const app = useApp();
  const users = named(app.entities, 'user');
  const words = mentionedWords(texts.join('\n')).slice(0, MOST_WORDS);
  const wanted = words.length > 0 && users !== undefined && columnAt(app, users, 'name') !== undefined;
  const filter = words.map((word) => `name.startsLike(${JSON.stringify(word)})`).join(' || ');
  const { data } = useFirstPage('user', { filter, fields: 'id', limit: 100 }, wanted);
  return (data?.items ?? []).map(({ id, _title }) => ({ id, name: _title ?? '' }));
}

/** The records that point at this one, oldest first, and a box to reply. */
export function Conversation({ label, ...props }: ReplyBoxProps): ReactNode {
  const { entity, via, conversation, commands } = props;
  const app = useApp();
  const conditions = [{ path: via, operator: 'is', value: commands.subject.record }];
  const pages = useRecordPages(entity.name, {
    filter: filterOf(app, entity, { ...PLAIN_VIEW, conditions }),
    sort: conversation.at ? `-${conversation.at},-id` : '-id',
    limit: ENTRIES,
    count: true,
  });
  // What was shown before belongs to another record.
  const { items = [], total } = (!pages.isPlaceholderData && pages.data) || {};
  const people = useMentionable(
    items.map((record) => asText(cellAt(record, conversation.text)?.value ?? null)),
  );
  return (
    <Section
      label={label}
      count={total === undefined ? '' : formatInteger(app, total)}
      help={entity.help ?? undefined}
    >
      <ShowMore pages={pages} label={t.history.earlier} />
      {(pages.isPending || pages.isPlaceholderData) && <SkeletonRows rows={2} columns={1} />}
      {total === 0 && <p className={plain.none}>{t.record.none}</p>}
      <ol className={`${comments.comments} ${classes.entries}`} aria-label={label}>
        {items.toReversed().map((record) => (
          <Entry key={record.id} {...{ entity, conversation, record, people }} now={pages.dataUpdatedAt} />
        ))}
      </ol>
      <ReplyBox key={commands.subject.record} label={label} {...props} />
    </Section>
  );
}

interface EntryProps {
  entity: EntityView;
  conversation: ConversationView;
  record: RecordJson;
  people: Person[];
  now: number;
}

function Entry({ entity, conversation, record, people, now }: EntryProps): ReactNode {
  const app = useApp();
  const [by, at] = [named(entity.fields, conversation.author), named(entity.fields, conversation.at)];
  const [byCell, atCell] = [by && cellAt(record, by.name), at && cellAt(record, at.name)];
  const name = by?.to ? byCell?.title : asText(byCell?.value ?? null);
  const author = name || (byCell?.value === null ? t.history.system : t.history.someone);
  const text = asText(cellAt(record, conversation.text)?.value ?? null);
  const mentions = mentionsIn(text, people).flatMap(({ typed, people: [person, rival], isWhole }) =>
    isWhole || !rival ? [{ id: person!.id, name: typed }] : [],
  );
  const filled = entity.fields.filter(({ name: field }) => !isBlank(cellAt(record, field)?.value));
  const time = asText(atCell?.value ?? null);
  return (
    <li data-own={byCell?.value === app.me?.id || undefined}>
      <header>
        <Avatar name={author} size={20} />
        <p>
          <strong>{author}</strong>{' '}
          <small>
            <Link href={paths.record(entity.name, record.id)}>
              {!at || !time ? (
                t.conversation.open
              ) : valueKindOf(at) === 'date' ? (
                textOf(at, atCell, app)
              ) : (
                <Age at={time} now={now} />
              )}
            </Link>
          </small>
        </p>
        {filled.filter(hasChoices).map((field) => (
          <Value key={field.name} field={field} cell={cellAt(record, field.name)} />
        ))}
      </header>
      <CommentText text={text} mentions={mentions} />
      {filled.filter(isFile).map((field) => (
        <div key={field.name} className={classes.files}>
          <Value field={field} cell={cellAt(record, field.name)} />
        </div>
      ))}
    </li>
  );
}
