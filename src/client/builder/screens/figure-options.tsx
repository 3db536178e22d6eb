import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isNumeric, isOnAScale } from '../../../core/fields/field-types.ts';
import { CHARTS, TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { b } from '../messages.ts';
import { fieldsAlong, optionsFor, pathsOf } from './field-paths.ts';
import { GroupingPicker } from './grouping-picker.tsx';
import { Pick } from './pick.tsx';
import { isSingle } from './screen-form.ts';
import classes from './screens.module.css';
import { totalIn } from './tile-keys.ts';

export interface FigureOptionsProps {
  entity: Entity;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

export const NO_TOTAL: YamlMap = Object.fromEntries(TOTALS.map((total) => [total, undefined]));

export const NO_CHART: YamlMap = { group: undefined, series: undefined, chart: undefined };

const measurable = (entity: Entity, total: Total): string[] =>
  pathsOf(entity, isSingle(total === 'sum' || total === 'avg' ? isNumeric : isOnAScale));

export function Measure({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
  const words = b.screens.tile;
  const total = totalIn(keys);
  const path = total ? textIn(keys[total]) : '';

  function choose(chosen: Total | ''): void {
    const offered = chosen ? measurable(entity, chosen) : [];
    const first = offered.find((one) => isNumeric(fieldsAlong(entity, one)!.at(-1)!)) ?? offered[0];
    onChange({ ...NO_TOTAL, ...(chosen && { [chosen]: offered.includes(path) ? path : first }) });
  }

  const totals = TOTALS.filter((one) => one === total || measurable(entity, one).length > 0);
  return (
    <div data-key={TOTALS.join(' ')} className={classes.pair}>
      <Pick
        label={words.figure}
        none={words.count}
        options={totals.map((value) => ({ value, label: words.totals[value] }))}
        value={total ?? ''}
        onChange={(chosen) => choose(chosen as Total | '')}
      />
      {total && (
        <Pick
          label={words.of}
          options={optionsFor(entity, [...measurable(entity, total), path])}
          value={path}
          onChange={(chosen) => onChange({ [total]: chosen })}
        />
      )}
    </div>
  );
}

function Chart({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
  const words = b.screens.tile;
  const [group, series] = [textIn(keys.group), textIn(keys.series)];
  return (
    <>
      <GroupingPicker
        name="group"
        entity={entity}
        label={words.group}
        none={words.noGroup}
        text={group}
        onChange={(text) => onChange(text ? { group: text } : NO_CHART)}
      />
      {group !== '' && (
        <>
          <SegmentedControl
            data-key="chart"
            aria-label={words.chart}
            data={CHARTS.map((value) => ({ value, label: words.charts[value] }))}
            value={textIn(keys.chart) || 'bar'}
            onChange={(chart) =>
              onChange({
                chart: chart === 'bar' ? undefined : chart,
                ...(chart === 'pie' && { series: undefined }),
              })
            }
          />
          {keys.chart !== 'pie' && (
            <GroupingPicker
              name="series"
              entity={entity}
              label={words.series}
              none={words.noSeries}
              text={series}
              onChange={(text) => onChange({ series: text || undefined })}
            />
          )}
        </>
      )}
    </>
  );
}

export function Which({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
  return (
    <ConditionEditor
      name="where"
      label={b.screens.listing.where}
      empty={b.screens.listing.all(entity)}
      scope={{ entity, names: ['me'] }}
      value={textIn(keys.where)}
      onChange={(where) => onChange({ where: where || undefined })}
    />
  );
}

export function FigureOptions(props: FigureOptionsProps): ReactNode {
  return (
    <>
      <Measure {...props} />
      <Chart {...props} />
      <Which {...props} />
    </>
  );
}
