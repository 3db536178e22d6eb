import { ActionIcon, Menu, Select, TextInput } from '@mantine/core';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { colorOf } from '../../fields/choice-colors.ts';
import { Tag } from '../../ui/tag.tsx';
import { Group } from '../controls/group.tsx';
import layout from '../controls/layout.module.css';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { b } from '../messages.ts';
import { newStage, withoutStage, type Counts, type Stage, type WorkflowDraft } from './workflow-draft.ts';
import classes from './workflows.module.css';

export function StageTag({ stages, stage }: { stages: Choice[]; stage: Choice }): ReactNode {
  return (
    <Tag dot color={colorOf({ values: stages }, stage.value)}>
      {stage.label}
    </Tag>
  );
}

interface StageListProps {
  draft: WorkflowDraft;
  onChange: (changed: Partial<WorkflowDraft>) => void;
  counts: Counts;
}

/** Records in the trash may hold a stage that no other does, so one that is stored always needs an heir. */
function RemoveStage({
  draft,
  onChange,
  stage,
}: Omit<StageListProps, 'counts'> & { stage: Stage }): ReactNode {
  if (stage.holds.length === 0)
    return <RemoveButton label={stage.label} onRemove={() => onChange(withoutStage(draft, stage))} />;
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon size={26} aria-label={b.remove(stage)} disabled={draft.stages.length === 1}>
          <X size={14} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{b.workflows.stages.moveTo}</Menu.Label>
        {draft.stages
          .filter((heir) => heir !== stage)
          .map((heir) => (
            <Menu.Item key={heir.value} onClick={() => onChange(withoutStage(draft, stage, heir))}>
              {heir.label}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function StageList({ draft, onChange, counts }: StageListProps): ReactNode {
  const messages = b.workflows.stages;
  const { stages, forEmpty } = draft;
  const [typed, setTyped] = useState('');
  const [isTaken, setTaken] = useState(false);
  const empty = counts.get(null) ?? 0;

  function add(): void {
    if (typed.trim() === '') return;
    const stage = newStage(stages, typed.trim());
    setTaken(!stage);
    if (!stage) return;
    setTyped('');
    onChange({ stages: [...stages, stage] });
  }

  return (
    <Group
      isHeading
      name="values"
      label={messages.label}
      description={stages[0] ? messages.hint({ stage: stages[0].label }) : messages.firstHint}
    >
      {stages.length > 0 && (
        <ol className={classes.stages}>
          {stages.map((stage, at) => {
            const count = stage.holds.reduce((sum, value) => sum + (counts.get(value) ?? 0), 0);
            return (
              <li key={stage.value} className={layout.head}>
                <div>
                  <StageTag stages={stages} stage={stage} />
                  {count > 0 && <small>{messages.count({ count })}</small>}
                </div>
                <MoveButtons
                  label={stage.label}
                  items={stages}
                  index={at}
                  onChange={(moved) => onChange({ stages: moved })}
                />
                <RemoveStage draft={draft} onChange={onChange} stage={stage} />
              </li>
            );
          })}
        </ol>
      )}
      <TextInput
        data-autofocus={stages.length === 0 || undefined}
        aria-label={messages.add}
        placeholder={messages.addHint}
        error={isTaken && messages.taken}
        value={typed}
        onChange={({ target }) => (setTyped(target.value), setTaken(false))}
        onBlur={add}
        onKeyDown={(event) =>
          event.key === 'Enter' && !event.nativeEvent.isComposing && (event.preventDefault(), add())
        }
      />
      {empty > 0 && stages[0] && (
        <Select
          label={messages.forEmpty({ count: empty })}
          allowDeselect={false}
          data={stages}
          value={forEmpty ?? stages[0].value}
          onChange={(value) => onChange({ forEmpty: value })}
        />
      )}
    </Group>
  );
}
