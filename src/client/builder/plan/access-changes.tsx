import { Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { planMessages } from '../../../core/messages/topics.ts';
import type { AccessChange } from '../../../core/protocol/plan.ts';
import shared from '../builder.module.css';
import { Fold } from '../controls/fold.tsx';
import { MOST_UNFOLDED } from './change-list.tsx';
import classes from './plan.module.css';
import { Samples } from './samples.tsx';

/** One for each summary, and of those the one that was counted. */
function distinct(changes: AccessChange[]): AccessChange[] {
  const bySummary = new Map<string, AccessChange>();
  for (const change of changes) {
    const key = `${change.who} ${change.summary}`;
    if (!bySummary.get(key)?.affected) bySummary.set(key, change);
  }
  return [...bySummary.values()];
}

function Item({ direction, summary, affected, samples }: AccessChange): ReactNode {
  const Icon = direction === 'gains' ? Plus : Minus;
  return (
    <li className={classes.change} data-kind={direction === 'gains' ? 'addition' : 'removal'}>
      <Icon size={14} aria-hidden />
      <p>{summary}</p>
      {affected && <p className={classes.detail}>{affected}</p>}
      <Samples samples={samples} />
    </li>
  );
}

/** What each set of roles gains and loses. */
export function AccessChanges({ access }: { access: AccessChange[] }): ReactNode {
  const words = planMessages().report;
  const changes = distinct(access);
  const people = [...new Set(changes.map(({ who }) => who))];
  const folds = changes.length > MOST_UNFOLDED && people.length > 1;
  return (
    <div className={classes.groups}>
      {people.map((title) => {
        const own = changes.filter(({ who }) => who === title);
        const card = (
          <ul key={title} className={shared.card}>
            {!folds && <li className={classes.who}>{title}</li>}
            {own.map((change) => (
              <Item key={change.summary} {...change} />
            ))}
          </ul>
        );
        if (!folds) return card;
        return (
          <Fold key={title} label={words.titled({ title, count: words.count({ count: own.length }) })}>
            {card}
          </Fold>
        );
      })}
    </div>
  );
}
