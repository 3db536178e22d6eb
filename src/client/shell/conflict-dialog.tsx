import { Radio } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { isFile } from '../../core/fields/field-types.ts';
import { idsIn } from '../../core/fields/ref.ts';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { uploadedName } from '../api/files.ts';
import { useTitles } from '../api/queries.ts';
import type { PendingQuestion } from '../api/question.ts';
import { conflictQuestion, type Conflict } from '../api/save-changes.ts';
import { textOf } from '../fields/registry.tsx';
import { t } from '../messages/catalogue.ts';
import { fieldOf, named, useApp } from '../model/app.ts';
import type { FieldConflict, Side } from '../model/merge.ts';
import { filesOf, isBlank, own, titleOf, type CellValue } from '../model/values.ts';
import classes from './conflict-dialog.module.css';
import { QuestionDialog } from './question-dialog.tsx';

const SIDES = ['mine', 'theirs'] as const;

/** Shows both values of whatever two people changed at once, for the second of them to choose. */
export function ConflictDialog(): ReactNode {
  const pending = conflictQuestion.usePending();
  return pending && <Choices key={pending.key} about={pending.about} answer={pending.answer} />;
}

function Choices({
  about,
  answer,
}: Omit<PendingQuestion<Conflict, Map<string, Side> | null>, 'key'>): ReactNode {
  const { entity, latest, conflicts, authors } = about;
  const people = [...new Set(authors.values())];
  const [choices, setChoices] = useState(new Map<string, Side>(conflicts.map(({ key }) => [key, 'mine'])));
  return (
    <QuestionDialog
      title={t.conflict.title}
      hint={t.conflict.hint({ record: titleOf(entity, latest), people })}
      submitLabel={t.common.save}
      onSubmit={() => answer(choices)}
      onClose={() => answer(null)}
    >
      {conflicts.map((fieldConflict) => (
        <Choice
          key={fieldConflict.key}
          entity={entity}
          fieldConflict={fieldConflict}
          author={people.length > 1 ? authors.get(fieldConflict.key) : undefined}
          side={choices.get(fieldConflict.key)}
          onChange={(side) => setChoices(new Map(choices).set(fieldConflict.key, side))}
        />
      ))}
    </QuestionDialog>
  );
}

interface ChoiceProps {
  entity: EntityView;
  fieldConflict: FieldConflict;
  /** Given where several people's changes clash, so that each is told from the others. */
  author?: string;
  side?: Side;
  onChange: (side: Side) => void;
}

/** Each file was either there before, or has been uploaded since. */
function fileNames(ids: FieldValue, before: CellValue = { value: null }): string {
  const nameOf = (id: string): string =>
    filesOf(before).find((file) => file.id === id)?.name ?? uploadedName(id) ?? t.conflict.attached;
  return ([ids].flat() as string[]).map(nameOf).join(', ');
}

function Choice({ entity, fieldConflict, author, side, onChange }: ChoiceProps): ReactNode {
  const app = useApp();
  const owner = named(app.entities, named(entity.lists, fieldConflict.line?.list)?.entity) ?? entity;
  const field = fieldConflict.kind === 'field' ? fieldOf(owner, fieldConflict.field) : undefined;
  const mine = fieldConflict.kind === 'field' && field?.to ? idsIn(fieldConflict.mine) : [];
  const titles = useTitles(field?.to ?? '', mine);

  function describe(whose: Side): string {
    if (fieldConflict.kind === 'line')
      return fieldConflict.removedBy === whose ? t.conflict.removed : t.conflict.changed;
    if (whose === 'mine' && isFile(field) && !isBlank(fieldConflict.mine))
      return fileNames(fieldConflict.mine, fieldConflict.before);
    const cell =
      whose === 'mine'
        ? { value: fieldConflict.mine, title: own(titles, mine[0] ?? ''), titles }
        : fieldConflict.theirs;
    return (field && textOf(field, cell, app)) || t.field.empty;
  }

  const label = [fieldConflict.line && titleOf(owner, fieldConflict.line.record), field?.label]
    .filter(Boolean)
    .join(' › ');
  return (
    <Radio.Group label={label} value={side}>
      <div className={classes.sides}>
        {SIDES.map((whose) => (
          <Radio
            key={whose}
            value={whose}
            className={classes.side}
            data-autofocus={whose === side || undefined}
            onChange={() => onChange(whose)}
            label={
              <>
                <small>{(whose === 'theirs' && author) || t.conflict.sides[whose]}</small>{' '}
                <span>{describe(whose)}</span>
              </>
            }
          />
        ))}
      </div>
    </Radio.Group>
  );
}
