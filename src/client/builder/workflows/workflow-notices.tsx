import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { accessOf } from '../../../core/access/access.ts';
import { newNameIn } from '../../../core/editing/new-name.ts';
import { Notice } from '../../ui/notice.tsx';
import { b } from '../messages.ts';
import { kindOf } from './action-draft.ts';
import { editorsOf, freeEditorsOf, type Runners } from './runners.ts';
import { namesMe, peopleOf, suggestSteps } from './suggestions.ts';
import {
  isNewWorkflow,
  statusOf,
  suggestedActions,
  type Subject,
  type WorkflowDraft,
} from './workflow-draft.ts';

interface NoticeProps {
  subject: Subject;
  draft: WorkflowDraft;
  onChange: (changed: Partial<WorkflowDraft>) => void;
}

const messages = b.workflows.notices;

/** Names those who could change the column, and could take none of its steps. */
export function StrandedNotice({ subject, draft }: NoticeProps): ReactNode {
  const { app } = subject;
  const field = statusOf(subject);
  if (!field || !isNewWorkflow(subject)) return null;
  const runners = draft.actions
    .filter(({ keys }) => kindOf(keys) === 'button')
    .flatMap((action) => action.runners.flatMap(({ roles }) => roles));
  const roles = editorsOf(app, field)
    .filter((role) => !runners.some((runner) => accessOf(app, [role]).roles.has(runner)))
    .map((role) => app.roles.get(role)!.label);
  return (
    roles.length > 0 && <Notice tone="warning">{messages.stranded({ roles, field: field.label })}</Notice>
  );
}

/**
 * Offers to leave the steps that approve and refuse to a role of their own, or to someone behind the record's owner such
 * as their manager, until it is said who takes them.
 */
export function DecisionNotice({ subject, draft, onChange }: NoticeProps): ReactNode {
  const { app, entity, source } = subject;
  const editors = source ? freeEditorsOf(app, source) : [];
  const ends = suggestSteps(draft.stages).flatMap(({ decides, keys }) => (decides ? [keys.to] : []));
  const decisions = draft.actions.filter(
    ({ stored, keys, runners }) =>
      !stored && ends.includes(keys.to) && JSON.stringify(runners) === JSON.stringify(editors),
  );
  if (decisions.length === 0) return null;

  const leave = (runners: Runners, newRoles = draft.newRoles): void =>
    onChange({
      newRoles,
      actions: draft.actions.map((action) =>
        decisions.includes(action) ? { ...action, runners: [runners] } : action,
      ),
    });
  const known = [...app.roles.values()].find(({ label }) => label === messages.approver);
  const role = known?.name ?? newNameIn(app, 'roles', messages.approver);
  const withRole = known ? draft.newRoles : { ...draft.newRoles, [role]: messages.approver };
  const superiors = peopleOf(app, entity).flatMap(({ value, label }) => {
    const [owner, behind] = value.split('.');
    const owners = behind && editors.find(({ where }) => where === `${owner} == me`);
    return owners ? { label, runners: { roles: owners.roles, where: namesMe(entity, value) } } : [];
  });
  return (
    <Notice>
      <p>{messages.decisions({ steps: decisions.map(({ label }) => label) })}</p>
      <Group gap="xs" mt="xs">
        {superiors.map(({ label, runners }) => (
          <Button key={runners.where} variant="default" size="compact-sm" onClick={() => leave(runners)}>
            {messages.leaveToPerson({ field: label })}
          </Button>
        ))}
        <Button
          variant="default"
          size="compact-sm"
          onClick={() => leave({ roles: [role], where: '' }, withRole)}
        >
          {messages.leaveTo({ role: messages.approver })}
        </Button>
      </Group>
    </Notice>
  );
}

export function UnreachedNotice({ subject, draft, onChange }: NoticeProps): ReactNode {
  const { stages, actions } = draft;
  const unreached = stages.slice(1).filter(({ value }) => actions.every(({ keys }) => keys.to !== value));
  if (unreached.length === 0) return null;
  const missing = suggestedActions(subject, stages).filter(({ keys }) =>
    unreached.some(({ value }) => value === keys.to),
  );
  const suggest = (
    <Button
      variant="default"
      size="compact-sm"
      onClick={() => onChange({ actions: [...actions, ...missing] })}
    >
      {messages.suggest}
    </Button>
  );
  return (
    <Notice action={suggest}>{messages.unreached({ stages: unreached.map(({ label }) => label) })}</Notice>
  );
}
