import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { accessOf } from '../../../core/access/access.ts';
import { newNameIn } from '../../../core/editing/new-name.ts';
import { Notice } from '../../ui/notice.tsx';
import { b } from '../messages.ts';
import { kindOf } from './action-draft.ts';
import { editorsOf, freeEditorsOf } from './runners.ts';
import { suggestSteps } from './suggestions.ts';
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

/** Offers a role of their own for the steps that approve and refuse, until someone has said who takes them. */
export function DecisionNotice({ subject, draft, onChange }: NoticeProps): ReactNode {
  const { app, source } = subject;
  const editors = JSON.stringify(source ? freeEditorsOf(app, source) : []);
  const ends = suggestSteps(draft.stages).flatMap(({ decides, keys }) => (decides ? [keys.to] : []));
  const decisions = draft.actions.filter(({ stored, keys }) => !stored && ends.includes(keys.to));
  if (decisions.length === 0 || decisions.some(({ runners }) => JSON.stringify(runners) !== editors))
    return null;

  const known = [...app.roles.values()].find(({ label }) => label === messages.approver);
  const role = known?.name ?? newNameIn(app, 'roles', messages.approver);
  const leave = (): void =>
    onChange({
      newRoles: known ? draft.newRoles : { ...draft.newRoles, [role]: messages.approver },
      actions: draft.actions.map((action) =>
        decisions.includes(action) ? { ...action, runners: [{ roles: [role], where: '' }] } : action,
      ),
    });
  return (
    <Notice
      action={
        <Button variant="default" size="compact-sm" onClick={leave}>
          {messages.leaveTo({ role: messages.approver })}
        </Button>
      }
    >
      {messages.decisions({ steps: decisions.map(({ label }) => label) })}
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
