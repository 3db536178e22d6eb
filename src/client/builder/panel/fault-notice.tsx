import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { valueIn } from '../../../core/editing/document.ts';
import type { FaultyEdit } from '../../../core/editing/draft.ts';
import { explainFaults } from '../../../core/editing/faults.ts';
import type { Path } from '../../../core/editing/path.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { YamlValue } from '../../../core/editing/write-yaml.ts';
import { groupBy } from '../../../core/group-by.ts';
import { editingMessages } from '../../../core/messages/topics.ts';
import { Notice } from '../../ui/notice.tsx';
import { Fold } from '../controls/fold.tsx';
import { describePart } from '../describe-part.ts';
import { editPart } from '../editors.tsx';
import { b } from '../messages.ts';

/** The notice stands above the buttons, and must leave room for the form. */
const MOST_PARTS = 3;

interface FaultNoticeProps {
  edit: FaultyEdit | null;
  /** The file's data before the edit. With it, a faulty part that the edit left alone can be opened. */
  before?: YamlValue;
}

/** Why an edit would leave the definition with faults, part by part. */
export function FaultNotice({ edit, before }: FaultNoticeProps): ReactNode {
  if (!edit) return null;
  const words = editingMessages().faults;
  const { document, faults } = explainFaults(edit);
  const nameOf = (part: Path): string =>
    part.length < 2 || part[0] === 'app' ? b.app.tab : describePart(document, part);
  const isElsewhere = (part: Path): boolean =>
    before !== undefined && isSameValue(valueIn(before, part) ?? null, valueIn(document, part) ?? null);
  return (
    <Notice tone="danger">
      {[...groupBy(faults, ({ part }) => nameOf(part))].slice(0, MOST_PARTS).map(([name, own]) => (
        <p key={name}>
          <b>{name}:</b> {[...new Set(own.map(({ sentence }) => sentence))].join(' ')}{' '}
          {isElsewhere(own[0]!.part) && (
            <Button
              variant="default"
              size="compact-xs"
              aria-label={words.openPart({ part: name })}
              onClick={() => editPart(own[0]!.part)}
            >
              {words.open}
            </Button>
          )}
        </p>
      ))}
      <Fold label={words.details}>
        <p lang="en">{edit.reasons.slice(0, MOST_PARTS).join(' ')}</p>
      </Fold>
    </Notice>
  );
}
