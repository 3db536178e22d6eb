import { useEffect, useState } from 'react';
import { forgetUnanswered, newKey } from './idempotency.ts';

/** Names the draft of a dialog that creates something, so that an edit after a lost reply does not create another. */
export function useDialogDraft(): string {
  const [name] = useState(newKey);
  useEffect(() => () => forgetUnanswered(name), [name]);
  return name;
}
