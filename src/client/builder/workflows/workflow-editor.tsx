import { Button, TextInput } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { stateDiagram } from '../../../core/handbook/chapter-states.ts';
import type { Diagram } from '../../../core/protocol/handbook.ts';
import { DiagramView } from '../../admin/handbook/diagram.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { Card } from '../controls/card.tsx';
import { Group } from '../controls/group.tsx';
import classes from '../controls/layout.module.css';
import { AddButton, RemoveButton } from '../controls/list-buttons.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { DefinitionContext, useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { storedFieldOf } from '../fields/field-edits.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { additionEdits, newAction, type ActionDraft } from './action-draft.ts';
import { ActionForm } from './action-form.tsx';
import { StageList } from './stage-list.tsx';
import { StepSummary } from './step-summary.tsx';
import { useActionSaving } from './use-action-saving.tsx';
import { useCounts } from './use-counts.ts';
import { useWorkingDefinition } from './use-working-definition.ts';
import {
  isNewWorkflow,
  MOST_STAGES,
  readWorkflow,
  stagesOfText,
  statusEdits,
  statusOf,
  suggestedActions,
  workflowEdits,
  type Counts,
  type Subject,
  type WorkflowDraft,
} from './workflow-draft.ts';
import { DecisionNotice, StrandedNotice, UnreachedNotice } from './workflow-notices.tsx';

const NO_COUNTS: Counts = new Map();

function WorkflowDiagram({ stages, actions }: { stages: Choice[]; actions: ActionDraft[] }): ReactNode {
  const moves = actions.map(({ label, keys }) => ({
    label,
    from: keys.from === undefined ? null : namesIn(keys.from),
    to: textIn(keys.to),
  }));
  // Laying it out takes too long to do for each key that is typed elsewhere.
  const key = JSON.stringify(stateDiagram(b.workflows.workflow.diagram, stages, moves));
  const diagram = useMemo(() => JSON.parse(key) as Diagram, [key]);
  return stages.length > 0 && <DiagramView diagram={diagram} />;
}

function hintOf(subject: Subject): string | undefined {
  const { source } = subject;
  const messages = b.workflows.workflow;
  if (!source) return messages.newHint;
  if (source.multiple) return messages.multipleHint({ field: source.label });
  return isNewWorkflow(subject) ? messages.convertHint({ field: source.label }) : undefined;
}

function WorkflowForm({ subject, counts }: { subject: Subject; counts: Counts }): ReactNode {
  const definition = useDefinition();
  const { app, entity } = subject;
  const messages = b.workflows;
  const field = statusOf(subject);
  const [draft, update] = useFormState(() => readWorkflow(subject, counts));
  const { stages, actions } = draft;
  const additions = additionEdits(app, entity, draft);
  const working = useWorkingDefinition([...statusEdits(subject, draft), ...additions], additions);
  const { saving, offers } = useActionSaving(entity, draft, () => workflowEdits(definition, subject, draft));

  function change(changed: Partial<WorkflowDraft>): void {
    if (changed.stages && draft.isSuggested)
      update({ ...changed, actions: suggestedActions(subject, changed.stages) });
    else update({ ...changed, ...(changed.actions && { isSuggested: false }) });
  }

  const [startsEmpty] = useState(stages.length === 0);
  const stageList = <StageList draft={draft} onChange={change} counts={counts} />;
  const notices = { subject, draft, onChange: change };
  return (
    <EditPanel
      size="wide"
      title={
        field
          ? messages.workflow.title({ field: field.label })
          : messages.workflow.newTitle({ plural: entity.plural })
      }
      hint={hintOf(subject)}
      {...saving}
      warning={<StrandedNotice {...notices} />}
    >
      <DefinitionContext value={working}>
        {!field && (
          <TextInput
            label={messages.workflow.field}
            value={draft.label}
            onChange={({ target }) => change({ label: target.value })}
          />
        )}
        <WorkflowDiagram stages={stages} actions={actions} />
        {startsEmpty && stageList}
        {stages.length > 0 && (
          <Group isHeading label={messages.steps.label} description={messages.steps.hint}>
            {actions.map((action, at) => {
              const label = action.label.trim() || messages.steps.unnamed;
              return (
                <Card
                  key={action.id}
                  label={label}
                  summary={<StepSummary table={entity.name} action={action} stages={stages} />}
                  startsOpen={action.label === ''}
                  buttons={
                    <RemoveButton
                      label={label}
                      onRemove={() => change({ actions: actions.toSpliced(at, 1) })}
                    />
                  }
                >
                  <ActionForm
                    table={entity.name}
                    stages={stages}
                    action={action}
                    onChange={(changed) => change({ actions: actions.with(at, { ...action, ...changed }) })}
                    additions={draft}
                    onAdd={change}
                  />
                </Card>
              );
            })}
            <div className={classes.adders}>
              <AddButton
                label={messages.steps.add}
                onClick={() => change({ actions: [...actions, newAction('', {})] })}
              />
            </div>
            <DecisionNotice {...notices} />
            <UnreachedNotice {...notices} />
          </Group>
        )}
        {offers}
        {!startsEmpty && stageList}
      </DefinitionContext>
    </EditPanel>
  );
}

/**
 * Edits the workflow of the status at `entities.TABLE.fields.NAME`, or makes one of the choice or text there. At
 * `entities.TABLE` it adds a status.
 */
export function WorkflowEditor({ path }: EditorProps): ReactNode {
  const definition = useDefinition();
  const messages = b.workflows.workflow;
  const entity = definition.app.entities.get(String(path[1]))!;
  const [source, setSource] = useState(path.length > 2 ? entity.fields.get(String(path[3]))! : null);
  const { data: counts, error, refetch } = useCounts(source ? storedFieldOf(definition, source) : undefined);
  if (!source) return <WorkflowForm subject={{ app: definition.app, entity, source }} counts={NO_COUNTS} />;

  const title = messages.title({ field: source.label });
  if (!counts)
    return (
      <PanelFrame size="wide" title={title}>
        {error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />}
      </PanelFrame>
    );
  if (!source.values && stagesOfText(counts).length > MOST_STAGES)
    return (
      <PanelFrame size="wide" title={title}>
        <Notice>{messages.tooMany({ field: source.label, most: MOST_STAGES })}</Notice>
        <div>
          <Button onClick={() => setSource(null)}>{messages.addInstead}</Button>
        </div>
      </PanelFrame>
    );
  return <WorkflowForm subject={{ app: definition.app, entity, source }} counts={counts} />;
}
