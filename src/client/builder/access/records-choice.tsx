import { Button, Radio, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { ownershipOf, ownershipsOf, type Ownership } from '../../../core/editing/access/ownership.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import classes from './access.module.css';
import { ownershipLabel } from './describe.ts';
import { OwnRowsPanel, StaffPanel } from './panels.tsx';

const MODES = ['all', 'own', 'team', 'condition'] as const;
type Mode = (typeof MODES)[number];

const modeOf = ({ kind }: Ownership): Mode => (kind === 'own' ? 'own' : 'team');

interface RecordsChoiceProps {
  entity: Entity;
  /** The grant's condition as it is written; empty for all records. */
  value: string;
  onChange: (where: string) => void;
}

/** Which records a grant covers. */
export function RecordsChoice({ entity, value, onChange }: RecordsChoiceProps): ReactNode {
  const { app } = useDefinition();
  const messages = b.access.records;
  const ownership = ownershipOf(app, entity, value);
  const [mode, setMode] = useState<Mode>(ownership ? modeOf(ownership) : value ? 'condition' : 'all');
  // A glance at another choice must not cost a condition that took time to build.
  const [earlier, setEarlier] = useState<Partial<Record<Mode, string>>>({});
  const waysOf = (wanted: Mode): Ownership[] =>
    ownershipsOf(app, entity).filter((way) => modeOf(way) === wanted);
  const ways = waysOf(mode);
  const lacksTeam = mode === 'team' && ways.length === 0;
  useSaveBlocker(lacksTeam ? messages.noTeam : null);

  function choose(next: Mode): void {
    const first = next === 'all' ? '' : next === 'condition' ? value || GAP : (waysOf(next)[0]?.where ?? GAP);
    setEarlier({ ...earlier, [mode]: value });
    setMode(next);
    onChange(earlier[next] || first);
  }

  const isByCreator = mode === 'own' && ownership?.path.at(-1)?.name === 'created_by';
  return (
    <div className={classes.stack} data-key="where">
      <Radio.Group label={messages.label} value={mode} onChange={(next) => choose(next)}>
        <div className={classes.choices}>
          {MODES.map((one) => (
            <Radio key={one} value={one} label={messages.modes[one]} />
          ))}
        </div>
      </Radio.Group>
      {ways.length > 0 && (
        <Select
          label={mode === 'own' ? messages.ownBy : messages.teamBy}
          description={isByCreator && messages.creatorHint}
          data={ways.map((way) => ({ value: way.where, label: ownershipLabel(way) }))}
          value={ownership?.where}
          allowDeselect={false}
          onChange={(where) => onChange(where!)}
        />
      )}
      {isByCreator && !entity.ownedBy && (
        <Button variant="default" onClick={() => openPanel(<OwnRowsPanel table={entity.name} />)}>
          {messages.useNames}
        </Button>
      )}
      {lacksTeam && (
        <>
          <p className={classes.muted}>{messages.noTeam}</p>
          <Button variant="default" onClick={() => openPanel(<StaffPanel />)}>
            {b.access.staff.open}
          </Button>
        </>
      )}
      {mode === 'condition' && (
        <ConditionEditor
          name="where"
          label={messages.condition}
          value={value}
          onChange={onChange}
          scope={{ entity, names: ['me'], isGrant: true }}
          empty={messages.all}
        />
      )}
    </div>
  );
}
