import { useState, type ReactNode } from 'react';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { isDated, isFile, isMultiline } from '../../../core/fields/field-types.ts';
import { PERIODS } from '../../../core/protocol/selection.ts';
import { FormulaInput } from '../conditions/formula-input.tsx';
import { useFault, useVocabulary } from '../conditions/use-scope.tsx';
import { Group } from '../controls/group.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { fieldsAlong, optionsFor, pathsOf } from './field-paths.ts';
import { Pick } from './pick.tsx';
import classes from './screens.module.css';
import { readGroup, writeGroup } from './tile-keys.ts';

const FORMULA = '=';

interface GroupingProps {
  /** The key of the format that it stands for. */
  name: string;
  entity: Entity;
  label: string;
  /** The label of the option for no grouping. Without one, there has to be a grouping, and the label is not shown. */
  none?: string;
  text: string;
  onChange: (text: string) => void;
}

export const groupablePaths = (entity: Entity): string[] =>
  pathsOf(entity, (field: Field) => !isFile(field) && !isMultiline(field));

const isDate = (entity: Entity, path: string): boolean =>
  fieldsAlong(entity, path)?.slice(-1).some(isDated) ?? false;

export const groupingBy = (entity: Entity, path: string, period = 'month'): string =>
  writeGroup(path, isDate(entity, path) ? period : undefined);

function Formula({ name, entity, none, text, onChange }: GroupingProps): ReactNode {
  const label = b.screens.tile.formula;
  const scope = { entity, names: ['me' as const] };
  const fault = useFault(text, scope);
  useSaveBlocker(fault || (!none && !text) ? b.conditions.faulty({ label }) : null);
  return (
    <Group name={name} label={label} fault={fault}>
      <FormulaInput
        label={label}
        scope={scope}
        vocabulary={useVocabulary(scope)}
        text={text}
        onChange={(typed) => onChange(typed.trim() ? typed : '')}
      />
    </Group>
  );
}

/** A field, a date's period or a formula, by which a chart or a pivot splits its records. */
export function GroupingPicker(props: GroupingProps): ReactNode {
  const { name, entity, label, none, text, onChange } = props;
  const words = b.screens.tile;
  const group = readGroup(entity, text);
  const [isFormula, setFormula] = useState(text !== '' && !group);
  const labelled = (said: string): object => (none ? { label: said } : { 'aria-label': said });

  function choose(path: string): void {
    setFormula(path === FORMULA);
    if (path !== FORMULA) onChange(groupingBy(entity, path, group?.period));
  }

  return (
    <>
      <div data-key={name} className={classes.pair}>
        <Pick
          {...labelled(label)}
          none={none}
          options={[
            ...optionsFor(entity, [...groupablePaths(entity), group?.path ?? '']),
            { value: FORMULA, label: words.aFormula },
          ]}
          value={isFormula ? FORMULA : (group?.path ?? '')}
          onChange={choose}
        />
        {!isFormula && group && isDate(entity, group.path) && (
          <Pick
            {...labelled(words.period)}
            options={PERIODS.map((value) => ({ value, label: words.periods[value] }))}
            value={group.period ?? ''}
            onChange={(period) => onChange(writeGroup(group.path, period))}
          />
        )}
      </div>
      {isFormula && <Formula {...props} />}
    </>
  );
}
