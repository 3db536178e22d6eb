import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { LOWER_SNAKE, MAX_NAME_LENGTH } from '../../../core/definition/names.ts';
import classes from '../builder.module.css';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';

interface CodeNameProps {
  value: string;
  onChange: (name: string) => void;
  /** Whether something else has the name. */
  isTaken: (name: string) => boolean;
}

/** The name by which the file and the API know a part. Renaming it is what writes `was`. */
export function CodeName({ value, onChange, isTaken }: CodeNameProps): ReactNode {
  const words = b.fields.codeName;
  const fault = !LOWER_SNAKE.test(value)
    ? words.malformed
    : isTaken(value)
      ? words.taken({ name: value })
      : null;
  useSaveBlocker(fault);
  return (
    <TextInput
      data-key="was"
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
