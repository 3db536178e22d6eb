import { SegmentedControl } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isDated, isFile, isMultiline, isNumeric, isOnAScale } from '../../../core/fields/field-types.ts';
import { CHARTS, TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { FormulaInput } from '../conditions/formula-input.tsx';
import { useFault, useVocabulary } from '../conditions/use-scope.tsx';
import { Group } from '../controls/group.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { fieldsAlong, optionsFor, pathsOf } from './field-paths.ts';
import { Pick } from './pick.tsx';
import { isSingle } from './screen-form.ts';
import classes from './screens.module.css';
import { PERIODS, readGroup, totalIn, writeGroup } from './tile-keys.ts';

interface FigureOptionsProps {
  entity: Entity;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

const FORMULA = '=';

export const NO_TOTAL: YamlMap = Object.fromEntries(TOTALS.map((total) => [total, undefined]));

const measurable = (entity: Entity, total: Total): string[] =>
  pathsOf(entity, isSingle(total === 'sum' || total === 'avg' ? isNumeric : isOnAScale));

function Measure({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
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

function GroupFormula({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
  const label = b.screens.tile.formula;
  const scope = { entity, names: ['me' as const] };
  const fault = useFault(textIn(keys.group), scope);
  useSaveBlocker(fault && b.conditions.faulty({ label }));
  return (
    <Group name="group" label={label} fault={fault}>
      <FormulaInput
        label={label}
        scope={scope}
        vocabulary={useVocabulary(scope)}
        text={typeof keys.group === 'string' ? keys.group : ''}
        onChange={(text) => onChange(text.trim() ? { group: text } : { group: undefined, chart: undefined })}
      />
    </Group>
  );
}

function Grouping({ entity, keys, onChange }: FigureOptionsProps): ReactNode {
  const words = b.screens.tile;
  const text = textIn(keys.group);
  const group = readGroup(entity, text);
  const [isFormula, setFormula] = useState(text !== '' && !group);
  const isDate = (path: string): boolean => fieldsAlong(entity, path)?.slice(-1).some(isDated) ?? false;
  const makesGroups = (field: Field): boolean => !isFile(field) && !isMultiline(field);

  function choose(path: string): void {
    setFormula(path === FORMULA);
    if (path === '') onChange({ group: undefined, chart: undefined });
    else if (path !== FORMULA)
      onChange({ group: writeGroup(path, isDate(path) ? (group?.period ?? 'month') : undefined) });
  }

  return (
    <>
      <div data-key="group" className={classes.pair}>
        <Pick
          label={words.group}
          none={words.noGroup}
          options={[
            ...optionsFor(entity, [...pathsOf(entity, makesGroups), group?.path ?? '']),
            { value: FORMULA, label: words.aFormula },
          ]}
          value={isFormula ? FORMULA : (group?.path ?? '')}
          onChange={choose}
        />
        {!isFormula && group && isDate(group.path) && (
          <Pick
            label={words.period}
            options={PERIODS.map((value) => ({ value, label: words.periods[value] }))}
            value={group.period ?? ''}
            onChange={(period) => onChange({ group: writeGroup(group.path, period) })}
          />
        )}
      </div>
      {isFormula && <GroupFormula entity={entity} keys={keys} onChange={onChange} />}
      {text !== '' && (
        <SegmentedControl
          data-key="chart"
          aria-label={words.chart}
          data={CHARTS.map((value) => ({ value, label: words.charts[value] }))}
          value={textIn(keys.chart) || 'bar'}
          onChange={(chart) => onChange({ chart: chart === 'bar' ? undefined : chart })}
        />
      )}
    </>
  );
}

export function FigureOptions(props: FigureOptionsProps): ReactNode {
  const { entity, keys, onChange } = props;
  return (
    <>
      <Measure {...props} />
      <Grouping {...props} />
      <ConditionEditor
        name="where"
        label={b.screens.listing.where}
        empty={b.screens.listing.all(entity)}
        scope={{ entity, names: ['me'] }}
        value={textIn(keys.where)}
        onChange={(where) => onChange({ where: where || undefined })}
      />
    </>
  );
}
