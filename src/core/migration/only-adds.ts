import type { Plan } from '../protocol/plan.ts';

/** Whether a change only adds and opens nothing new, so that the builder applies it without showing its plan. */
export function onlyAdds({ changes, findings, access }: Plan): boolean {
  return changes.every(({ kind }) => kind === 'addition') && findings.length === 0 && access.length === 0;
}
