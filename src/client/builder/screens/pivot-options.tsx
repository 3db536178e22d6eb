import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { CHARTS, MOST_GROUPINGS } from '../../../core/protocol/constants.ts';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { optionsFor } from './field-paths.ts';
import { Measure, Which, type FigureOptionsProps } from './figure-options.tsx';
import { groupablePaths, groupingBy, GroupingPicker } from './grouping-picker.tsx';
import { Add } from './pick.tsx';
import type { ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';
import { oneOrSeveral } from './tile-keys.ts';

const NO_CHART = 'none';

function Groupings({
  name,
  entity,
  keys,
  onChange,
}: FigureOptionsProps & { name: 'rows' | 'columns' }): ReactNode {
  const words = b.screens.pivot;
  const { rows, set, add, replace, remove } = useRows(namesIn(keys[name]), (texts) =>
    onChange({ [name]: oneOrSeveral(texts) }),
  );
  return (
    <Group name={name} label={words[name]}>
      {rows.map(({ id, item }, index) => {
        const label = words.place({ part: words[name], position: index + 1 });
        return (
          <div key={id} className={classes.grouping}>
            <div>
              <GroupingPicker
                name={name}
                entity={entity}
                label={label}
                text={item}
                onChange={(text) => replace(index, text)}
              />
            </div>
            {rows.length > 1 && <MoveButtons label={label} items={rows} index={index} onChange={set} />}
            <RemoveButton label={label} onRemove={() => remove(index)} />
          </div>
        );
      })}
      {rows.length < MOST_GROUPINGS && (
        <Add
          label={words.add({ name })}
          options={optionsFor(entity, groupablePaths(entity))}
          onAdd={(path) => add(groupingBy(entity, path))}
        />
      )}
    </Group>
  );
}

export function PivotOptions({ form: { entity, keys }, onChange }: ScreenFormProps): ReactNode {
  const words = b.screens;
  const control = {
    entity,
    keys,
    onChange: (changed: YamlMap) => onChange({ keys: { ...keys, ...changed } }),
  };
  useSaveBlocker((keys.rows ?? keys.columns) === undefined ? words.pivot.needsOne : null);
  return (
    <>
      <Groupings {...control} name="rows" />
      <Groupings {...control} name="columns" />
      <Measure {...control} />
      <Group name="chart" label={words.pivot.chart}>
        <SegmentedControl
          aria-label={words.pivot.chart}
          data={[
            { value: NO_CHART, label: words.pivot.noChart },
            ...CHARTS.map((value) => ({ value, label: words.tile.charts[value] })),
          ]}
          value={textIn(keys.chart) || NO_CHART}
          onChange={(chart) => control.onChange({ chart: chart === NO_CHART ? undefined : chart })}
        />
      </Group>
      <Which {...control} />
    </>
  );
}
