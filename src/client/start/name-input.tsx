import { TextInput, type TextInputProps } from '@mantine/core';
import { useState, type ReactNode } from 'react';

const LONGEST_NAME = 200;

interface NameInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  /** Gets nothing for an empty name, which brings the proposed one back. */
  onRename: (name: string | undefined) => void;
}

/** Reports a name once it is finished, by Enter or by leaving, since each report asks for a new proposal. */
export function NameInput({ value, onRename, ...props }: NameInputProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  function finish(): void {
    if (typed !== null && typed.trim() !== value) onRename(typed.trim() || undefined);
    setTyped(null);
  }
  return (
    <TextInput
      {...props}
      autoComplete="off"
      maxLength={LONGEST_NAME}
      value={typed ?? value}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onBlur={finish}
      onKeyDown={({ key }) => {
        if (key === 'Enter') finish();
        if (key === 'Escape') setTyped(null);
      }}
    />
  );
}
