import { Anchor } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Violation } from '../../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { textOf } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { fieldOf, useApp } from '../../../model/app.ts';
import { own } from '../../../model/values.ts';
import { useStore } from '../store.ts';
import { CLASH, rowTitle, type RowDraft } from './drafts.ts';
import classes from './edits.module.css';
import type { Edits } from './edits.ts';
import { choose, discardDrafts } from './steps.ts';

const MOST_LISTED = 50;

interface DraftsBarProps {
  edits: Edits;
  onReview: (record: RecordJson) => void;
  /** Called when a button may have gone, and the focus with it. */
  onDone?: () => void;
}

/** Every row that is not saved, whether or not the table has it in view. */
export function DraftsBar({ edits, onReview, onDone }: DraftsBarProps): ReactNode {
  const stuck = useStore(edits, () => edits.stuck);
  const app = useApp();
  if (stuck.length === 0) return null;

  // A dialog would catch the next Enter of someone who keeps typing, so a conflict is shown here instead.
  function messageOf({ code, field: name, message }: Violation, { changes }: RowDraft): string {
    const field = fieldOf(edits.entity, name ?? '');
    const change = own(changes, name ?? '');
    if (code !== CLASH || !field || !change) return message;
    const [mine, theirs] = [change.entry, change.theirs].map(
      (cell) => textOf(field, cell, app) || t.field.empty,
    );
    return `${message} ${t.edits.bothValues({ mine: mine ?? '', theirs: theirs ?? '' })}`;
  }

  const command = (label: string, run: () => unknown, name?: string): ReactNode => (
    <Anchor
      component="button"
      size="sm"
      aria-label={name && `${label}: ${name}`}
      onClick={() => {
        onDone?.();
        run();
      }}
    >
      {label}
    </Anchor>
  );
  return (
    <section className={classes.bar} aria-label={t.edits.unsavedRows}>
      <div className={classes.head}>
        <CircleAlert size={15} />
        <strong>{t.edits.notSaved({ count: stuck.length })}</strong>
        {command(t.common.retry, () => edits.save(stuck.map(({ record }) => record)))}
        {stuck.length > 1 && command(t.edits.discardAll, () => discardDrafts(edits, stuck))}
      </div>
      <div role="alert">
        <ul>
          {stuck.slice(0, MOST_LISTED).map((draft) => {
            const title = rowTitle(edits.entity, draft.record);
            const clashes = draft.problems.some(({ code }) => code === CLASH);
            return (
              <li key={draft.record.id}>
                <span>
                  <b>{title}</b>{' '}
                  {[...new Set(draft.problems.map((problem) => messageOf(problem, draft)))].join(' ')}
                </span>
                {clashes ? (
                  <>
                    {command(t.edits.keepMine, () => choose(edits, draft, 'mine'), title)}
                    {command(t.edits.keepTheirs, () => choose(edits, draft, 'theirs'), title)}
                  </>
                ) : (
                  <>
                    {command(t.edits.review, () => onReview(draft.record), title)}
                    {command(t.edits.discard, () => discardDrafts(edits, [draft]), title)}
                  </>
                )}
              </li>
            );
          })}
          {stuck.length > MOST_LISTED && <li>{t.edits.andMore({ count: stuck.length - MOST_LISTED })}</li>}
        </ul>
      </div>
    </section>
  );
}
