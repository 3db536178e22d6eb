import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { LOWER_SNAKE, MAX_NAME_LENGTH, UPPER_SNAKE } from '../../../core/definition/names.ts';
import classes from '../builder.module.css';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';

interface CodeNameProps {
  value: string;
  onChange: (name: string) => void;
  /** Whether something else has the name. */
  isTaken: (name: string) => boolean;
  /** For an error or a constant, whose names are in capitals and have no `was`. */
  isUpper?: boolean;
}

/** The name by which the file and the API know a part. Renaming it is what writes `was`. */
export function CodeName({ value, onChange, isTaken, isUpper }: CodeNameProps): ReactNode {
  const words = b.fields.codeName;
  const fault = !(isUpper ? UPPER_SNAKE : LOWER_SNAKE).test(value)
    ? isUpper
      ? b.rules.malformedCode
      : words.malformed
    : isTaken(value)
      ? words.taken({ name: value })
      : null;
  useSaveBlocker(fault);
  return (
    <TextInput
      data-key={isUpper ? undefined : 'was'}
      className={classes.code}
      label={words.label}
      description={words.hint}
      error={fault}
      maxLength={MAX_NAME_LENGTH}
      spellCheck={false}
      value={value}
      onChange={({ target }) => onChange(target.value.trim())}
    />
  );
}
