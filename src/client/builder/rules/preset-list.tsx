import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import classes from '../controls/controls.module.css';
import { PartRow } from '../controls/part-list.tsx';
import { b } from '../messages.ts';
import { isPossible, PRESETS, type Preset } from './presets.ts';
import own from './rules.module.css';

export function PresetList({
  entity,
  onPick,
}: {
  entity: Entity;
  onPick: (preset: Preset) => void;
}): ReactNode {
  const [possible, lacking] = [true, false].map((wanted) =>
    PRESETS.filter((preset) => isPossible(preset, entity) === wanted),
  );
  return (
    <>
      <ul className={`${classes.parts} ${own.presets}`}>
        {possible!.map((preset) => (
          <PartRow
            key={preset}
            title={b.rules.presets[preset]}
            detail={b.rules.examples[preset]}
            onOpen={() => onPick(preset)}
          />
        ))}
      </ul>
      {lacking!.length > 0 && (
        <p className={classes.empty}>
          {b.rules.lacking({ rules: lacking!.map((preset) => b.rules.presets[preset]) })}
        </p>
      )}
    </>
  );
}
