import type { SyntheticEvent } from 'react';

/** Takes over a form's submission, and reads its controls by name, password managers' entries included. */
export function submittedText(event: SyntheticEvent<HTMLFormElement>): (name: string) => string {
  event.preventDefault();
  const data = new FormData(event.currentTarget);
  return (name) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
}
