import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApp } from '../model/app.ts';
import { asText, type ControlProps } from './field-ui.ts';
import { typedEntry } from './read-entry.ts';

interface TypedInputProps {
  control: ControlProps;
  /** Spells a value for typing, where that is not how it is stored. */
  write?: (value: string) => string;
  input?: TextInputProps;
}

/** A value that is typed on one line. The text stays as typed until it is a value and the control is left. */
export function TypedInput({ control, write = String, input }: TypedInputProps): ReactNode {
  const app = useApp();
  const { field, entry, frame, onChange } = control;
  return (
    <TextInput
      autoComplete="off"
      {...input}
      {...frame}
      value={entry.typed ?? (entry.value === null ? '' : write(asText(entry.value)))}
      onChange={(event) => onChange(typedEntry(field, event.currentTarget.value, app))}
      onBlur={() => entry.typed !== undefined && !entry.fault && onChange({ value: entry.value })}
    />
  );
}
