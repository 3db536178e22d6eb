import { useEffect, useRef, useState } from 'react';
import type { Hidden } from '../../core/protocol/records.ts';
import type { RecordBody } from '../api/records.ts';
import type { Field } from '../model/app.ts';
import { useHidden } from './use-hidden.ts';

/** What the inputs' controls hold, and can tell. */
export interface Answers {
  /** What the person has entered, by name. */
  typed: Record<string, unknown>;
  isFaulty: (field: Field) => boolean;
  isRefused: (field: Field) => boolean;
  collect: (among: Field[]) => RecordBody | null;
}

export interface AskedInputs {
  /** The inputs that their `show_when` does not hide. */
  asked: Field[];
  /** Calls `run` with the answers, unless it has to mark some as being at fault. */
  submit: (run: (input: RecordBody) => void) => void;
}

const isNeeded = (field: Field): boolean => field.required && field.default === undefined;

/** A hidden input is not sent, unless the action needs it. One that is at fault comes into sight, and stays. */
export function useAskedInputs(
  fields: Field[],
  { entity, ...about }: { entity: string; action: string; record?: string },
  answers: Answers,
): AskedInputs {
  const [revealed, setRevealed] = useState<string[]>([]);
  const isWaiting = useRef(false);
  // A dialog that is cancelled during the wait runs nothing.
  useEffect(() => () => void (isWaiting.current = false), []);
  const keep = [...revealed, ...fields.filter(isNeeded).map(({ name }) => name)].join(',');
  const params = fields.some(({ conditional }) => conditional)
    ? { ...about, with: JSON.stringify(answers.typed), keep }
    : null;
  const { hidden, settled } = useHidden(entity, params);
  const hiddenBy = (answer: Hidden | undefined): Field[] =>
    fields.filter(
      ({ name, conditional }) =>
        (answer ? answer.fields.includes(name) : conditional) && !revealed.includes(name),
    );

  function reveal(some: Field[]): void {
    if (some.length > 0) setRevealed([...revealed, ...some.map(({ name }) => name)]);
  }
  if (hidden) reveal(hiddenBy(hidden).filter(answers.isRefused));

  function send(unseen: Field[], run: Parameters<AskedInputs['submit']>[0]): void {
    reveal(unseen.filter((field) => isNeeded(field) && answers.isFaulty(field)));
    const input = answers.collect(fields.filter((field) => isNeeded(field) || !unseen.includes(field)));
    if (input) run(input);
  }

  return {
    asked: fields.filter((field) => !hiddenBy(hidden).includes(field)),
    submit(run) {
      if (!params) return send([], run);
      if (isWaiting.current) return;
      isWaiting.current = true;
      void settled(params).then((answer) => {
        if (isWaiting.current) send(hiddenBy(answer), run);
        isWaiting.current = false;
      });
    },
  };
}
