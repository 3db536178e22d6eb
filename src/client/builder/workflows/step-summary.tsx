import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { namesIn } from '../../../core/editing/document.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { kindOf, type ActionDraft } from './action-draft.ts';
import { StageTag } from './stage-list.tsx';
import { namesMe, peopleOf } from './suggestions.ts';

/** Where a step of a workflow leads, and who takes it. */
export function StepSummary({
  table,
  action: { keys, runners },
  stages,
}: {
  table: string;
  action: ActionDraft;
  stages: Choice[];
}): ReactNode {
  const { app } = useDefinition();
  const messages = b.workflows;
  const tags = (values: string[]): ReactNode =>
    stages
      .filter(({ value }) => values.includes(value))
      .map((stage) => <StageTag key={stage.value} stages={stages} stage={stage} />);
  const people = peopleOf(app, app.entities.get(table)!).filter(({ value }) => value !== 'self');
  function narrowed(role: string, where: string): string {
    const person = people.find(({ value }) => where === namesMe(app.entities.get(table)!, value));
    return person ? messages.who.asPerson({ role, field: person.label }) : messages.who.some({ role });
  }
  const roles = runners.flatMap(({ roles: names, where }) =>
    names
      .map((name) => app.roles.get(name)?.label ?? name)
      .map((role) => (where ? narrowed(role, where) : role)),
  );
  const kind = kindOf(keys);
  return (
    <>
      {keys.from === undefined ? messages.action.anyStage : tags(namesIn(keys.from))}
      <ArrowRight size={14} role="img" aria-label={messages.steps.to} />
      {tags(namesIn(keys.to))}{' '}
      <small>
        {kind === 'button' ? roles.join(', ') || messages.who.admins : messages.action.kinds[kind]}
      </small>
    </>
  );
}
