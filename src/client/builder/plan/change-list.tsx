import { ArrowRightLeft, Minus, Pencil, Plus, TextCursorInput, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { planMessages } from '../../../core/messages/topics.ts';
import type { Change } from '../../../core/protocol/plan.ts';
import { t } from '../../messages/catalogue.ts';
import shared from '../builder.module.css';
import { Fold } from '../controls/fold.tsx';
import classes from './plan.module.css';

/** A list that is longer than this is folded into its groups. */
export const MOST_UNFOLDED = 8;

const ICONS: Record<Change['kind'], LucideIcon> = {
  addition: Plus,
  rename: TextCursorInput,
  conversion: ArrowRightLeft,
  edit: Pencil,
  removal: Minus,
};

const Sentences = ({ texts }: { texts: string[] }): ReactNode =>
  texts.map((text, at) => <p key={at}>{text}</p>);

function ChangeItem({ kind, description, summary = description, before = [], now = [] }: Change): ReactNode {
  const words = planMessages().report;
  const Icon = ICONS[kind];
  const isContrast = kind !== 'removal' && before.length > 0;
  return (
    <li className={classes.change} data-kind={kind}>
      <Icon size={14} aria-hidden />
      <p>{summary}</p>
      {!isContrast && before.length + now.length > 0 && (
        <p className={classes.detail}>{[...before, ...now].join(' ')}</p>
      )}
      {isContrast && (
        <dl className={`${classes.detail} ${classes.contrast}`}>
          <dt>{now.length > 0 ? words.before : words.noLonger}</dt>
          <dd>
            <Sentences texts={before} />
          </dd>
          {now.length > 0 && (
            <>
              <dt>{words.now}</dt>
              <dd>
                <Sentences texts={now} />
              </dd>
            </>
          )}
        </dl>
      )}
    </li>
  );
}

function Card({ changes }: { changes: Change[] }): ReactNode {
  return (
    <ul className={shared.card}>
      {changes.map((change, at) => (
        <ChangeItem key={at} {...change} />
      ))}
      {changes.length === 0 && <li>{t.definition.plan.onlyLayout}</li>}
    </ul>
  );
}

export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  const words = planMessages().report;
  const groups = [...new Set(changes.map(({ group = '' }) => group))];
  if (changes.length <= MOST_UNFOLDED || groups.length === 1) return <Card changes={changes} />;
  return (
    <div className={classes.groups}>
      {groups.map((title) => {
        const own = changes.filter(({ group }) => group === title);
        return (
          <Fold key={title} label={words.titled({ title, count: words.count({ count: own.length }) })}>
            <Card changes={own} />
          </Fold>
        );
      })}
    </div>
  );
}
