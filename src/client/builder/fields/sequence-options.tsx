import { Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { textIn } from '../../../core/editing/document.ts';
import {
  DEFAULT_SEQUENCE_PATTERN,
  numberInSeries,
  sequencePatternFault,
  seriesOn,
} from '../../../core/fields/sequence.ts';
import { today } from '../../model/today.ts';
import { FlagKey, TextKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import type { OptionProps } from './field-keys.ts';
import classes from './fields.module.css';
import { patternOf, sequencePartsOf, type SequenceParts } from './sequence-pattern.ts';

const MOST_DIGITS = 8;

export function SequenceOptions({ keys, onChange }: OptionProps): ReactNode {
  const { app } = useDefinition();
  const words = b.fields.sequence;
  const pattern = textIn(keys.pattern) || DEFAULT_SEQUENCE_PATTERN;
  const [parts, setParts] = useState(() => sequencePartsOf(pattern));
  const isSound = sequencePatternFault(pattern) === null;
  useSaveBlocker(isSound ? null : words.ownHint);

  function change(changed: Partial<SequenceParts>): void {
    const fresh = { ...parts!, ...changed };
    setParts(fresh);
    onChange({ pattern: patternOf(fresh) === DEFAULT_SEQUENCE_PATTERN ? undefined : patternOf(fresh) });
  }

  const text = (part: 'before' | 'after'): ReactNode => (
    <TextInput
      label={words[part]}
      value={parts![part]}
      onChange={({ target }) => change({ [part]: target.value.replace(/[{}]/g, '') })}
    />
  );
  const samples = [1, 2, 3].map((count) => numberInSeries(seriesOn(pattern, today(app)), count));
  return (
    <>
      {parts ? (
        <div data-key="pattern" className={classes.pair}>
          {text('before')}
          <Select
            label={words.date}
            allowDeselect={false}
            data={Object.values(words.dates).map((label, count) => ({ value: String(count), label }))}
            value={String(parts.dateParts)}
            onChange={(count) => change({ dateParts: Number(count) })}
          />
          <Select
            label={words.digits}
            allowDeselect={false}
            data={Array.from({ length: Math.max(MOST_DIGITS, parts.digits) }, (_, index) =>
              String(index + 1),
            )}
            value={String(parts.digits)}
            onChange={(digits) => change({ digits: Number(digits) })}
          />
          {text('after')}
        </div>
      ) : (
        <TextKey
          name="pattern"
          keys={keys}
          onChange={onChange}
          label={words.own}
          description={words.ownHint}
        />
      )}
      <p role="status" className={classes.note}>
        {isSound && words.preview({ samples: samples.join(', '), dateParts: parts?.dateParts ?? 0 })}
      </p>
      <FlagKey
        name="editable"
        keys={keys}
        onChange={onChange}
        label={words.editable}
        description={words.editableHint}
      />
    </>
  );
}
