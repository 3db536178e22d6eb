import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldValue } from '../../core/protocol/records.ts';
import { asText, type ControlProps } from './field-ui.ts';

interface TypedInputProps {
  control: ControlProps;
  write: (value: string) => string;
  /** Null for text that is no value. */
  read: (typed: string) => FieldValue;
  fault: string;
  input?: TextInputProps;
}

/** A value that is typed the locale's way. The text stays as typed until it is a value and the control is left. */
export function TypedInput({ control, write, read, fault, input }: TypedInputProps): ReactNode {
  const { entry, frame, onChange } = control;
  function type(typed: string): void {
    const value = typed.trim() === '' ? null : read(typed);
    onChange({ value, typed, fault: value === null && typed.trim() !== '' ? fault : undefined });
  }
  return (
    <TextInput
      autoComplete="off"
      {...input}
      {...frame}
      value={entry.typed ?? (entry.value === null ? '' : write(asText(entry.value)))}
      onChange={(event) => type(event.currentTarget.value)}
      onBlur={() => entry.typed !== undefined && !entry.fault && onChange({ value: entry.value })}
    />
  );
}
