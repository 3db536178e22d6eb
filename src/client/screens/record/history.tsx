import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { HistoryEntry } from '../../../core/protocol/records.ts';
import { useHistory } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { own } from '../../model/values.ts';
import { Age } from '../../ui/age.tsx';
import { Section } from '../../ui/page.tsx';
import { ShowMore } from '../../ui/show-more.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { AppMark, Avatar } from '../../ui/tag.tsx';
import { EntryChanges } from './history-changes.tsx';
import classes from './history.module.css';

export function History({ entity, id }: { entity: EntityView; id: string }): ReactNode {
  const history = useHistory(entity.name, id);
  return (
    <Section label={t.history.title}>
      {history.isPending && <SkeletonRows rows={3} />}
      {history.data?.length === 0 && <p className={classes.quiet}>{t.history.none}</p>}
      <ol className={classes.entries} aria-label={t.history.title}>
        {history.data?.map((entry, index, all) => (
          <Entry key={all.length - index} entity={entity} entry={entry} now={history.dataUpdatedAt} />
        ))}
      </ol>
      <ShowMore pages={history} label={t.history.earlier} />
    </Section>
  );
}

function actorOf({ by, titles }: HistoryEntry): string {
  if (by === null) return t.history.system;
  return (by && own(titles, by)) ?? t.history.someone;
}

function verbOf({ by, automatic }: HistoryEntry): string {
  if (by === null) return t.history.ran;
  return automatic ? t.history.setOff : t.history.chose;
}

function Entry({ entity, entry, now }: { entity: EntityView; entry: HistoryEntry; now: number }): ReactNode {
  const app = useApp();
  const actor = actorOf(entry);
  const changes = <EntryChanges entity={entity} entry={entry} />;
  return (
    <li>
      {entry.by === null ? <AppMark name={app.name} /> : <Avatar name={actor} />}
      <div>
        <p>
          <strong>{actor}</strong>{' '}
          {entry.kind === 'action' ? (
            <>
              {verbOf(entry)} <strong>{entry.label}</strong>
            </>
          ) : (
            t.history.kinds[entry.kind]
          )}
        </p>
        <Age at={entry.at} now={now} />
        {entry.kind === 'create' && (
          <details data-screen-only>
            <summary>{t.history.details}</summary>
            {changes}
          </details>
        )}
        {(entry.kind === 'update' || entry.kind === 'action') && changes}
      </div>
    </li>
  );
}
