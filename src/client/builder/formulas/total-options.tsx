import { Select } from '@mantine/core';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { specOf } from '../../../core/access/spec-of.ts';
import { checkerScope, tryExpression } from '../../../core/conditions/scope.ts';
import type { Field } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { isNumeric, isOnAScale } from '../../../core/fields/field-types.ts';
import {
  linkedRecordsOf,
  readTotal,
  TOTAL_OPERATIONS,
  writeTotal,
  type LinkedRecords,
  type Total,
} from '../../../core/formulas/totals.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { optionsOf } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import type { OptionProps } from '../fields/field-keys.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { FieldPreview } from './formula-preview.tsx';
import classes from './formulas.module.css';
import { sourcesIn } from './look-up-options.tsx';
import { resultKeys, resultOfField } from './result-keys.ts';

const suits = (operation: Total['operation'], field: Field): boolean =>
  operation === 'min' || operation === 'max' ? isOnAScale(field) : isNumeric(field);

function keysOf({ operation }: Total, field?: Field): YamlMap {
  if (!field) return resultKeys({ kind: 'number', scale: 0 });
  return resultKeys({
    ...resultOfField(specOf(field)),
    ...(operation === 'average' && { scale: undefined }),
  });
}

/** A count, a sum, an average or an extreme of the records that link here. */
export function TotalOptions({ entity, field: own, keys, onChange }: OptionProps): ReactNode {
  const words = b.formulas.total;
  const lists = linkedRecordsOf(entity!);
  const [total, setTotal] = useState<Total>(
    () => readTotal(entity!, textIn(keys.formula)) ?? { list: '', operation: 'count', where: '' },
  );
  const sourceOf = ({ list }: Total): LinkedRecords['source'] | undefined =>
    lists.find(({ name }) => name === list)?.source;
  function fieldsFor(one: Total): Field[] {
    const source = sourceOf(one);
    return source && one.operation !== 'count'
      ? sourcesIn(source, own).filter((field) => suits(one.operation, field))
      : [];
  }
  const checked = tryExpression(textIn(keys.formula), checkerScope(useDefinition(), { entity, names: [] }));
  const isCircular = own && !(checked instanceof ExpressionError) && fieldsRead(checked).has(own);
  useSaveBlocker(
    isCircular ? b.formulas.faults.circular({ name: own.label }) : keys.formula ? null : words.unfinished,
  );

  function change(changed: Partial<Total>): void {
    const next = { ...total, ...changed };
    const fields = fieldsFor(next);
    const field =
      fields.find(({ name }) => name === next.field) ?? (fields.length === 1 ? fields[0] : undefined);
    next.field = field?.name;
    setTotal(next);
    if (next.list === '' || (next.operation !== 'count' && !field)) return onChange({ formula: '' });
    // Another condition leaves the currency and the places as they were set.
    const isSameValue = Object.keys(changed).join() === 'where';
    onChange({ ...(!isSameValue && keysOf(next, field)), formula: writeTotal(entity!, next, field) });
  }

  const takeOnlyList = useEffectEvent(
    () => lists.length === 1 && !total.list && change({ list: lists[0]!.name }),
  );
  // eslint-disable-next-line react-hooks/set-state-in-effect -- The form's keys follow the choice, and only an effect may change them.
  useEffect(() => void takeOnlyList(), []);

  function labelOf({ via, name }: LinkedRecords): string {
    if (entity!.fields.get(name) === via) return via.label;
    const isOnly = lists.filter((list) => list.source === via.entity).length === 1 && via.entity !== entity;
    return isOnly ? via.entity.plural : words.through({ plural: via.entity.plural, link: via.label });
  }

  if (lists.length === 0) return <Notice>{words.noLists({ table: entity!.plural })}</Notice>;
  const [source, fields] = [sourceOf(total), fieldsFor(total)];
  return (
    <div data-key="formula" className={classes.parts}>
      <Select
        label={words.list}
        placeholder={words.chooseList}
        allowDeselect={false}
        data={lists.map((list) => ({ value: list.name, label: labelOf(list) }))}
        value={total.list || null}
        onChange={(list) => change({ list: list!, field: undefined, where: '' })}
      />
      <div className={classes.pair}>
        <Select
          label={words.operation}
          allowDeselect={false}
          data={TOTAL_OPERATIONS.map((value) => ({ value, label: words.operations[value] }))}
          value={total.operation}
          onChange={(operation) => change({ operation: operation as Total['operation'] })}
        />
        {source && total.operation !== 'count' && (
          <Select
            label={words.field}
            placeholder={b.formulas.lookUp.chooseField}
            error={fields.length === 0 && words.noNumbers({ table: source.plural })}
            allowDeselect={false}
            data={optionsOf(fields)}
            value={total.field ?? null}
            onChange={(field) => change({ field: field! })}
          />
        )}
      </div>
      {source && (
        <ConditionEditor
          key={total.list}
          name="formula"
          label={words.where}
          empty={words.all}
          scope={{ entity, names: [], it: source }}
          value={total.where}
          onChange={(where) => change({ where })}
        />
      )}
      <FieldPreview entity={entity!} keys={keys} />
    </div>
  );
}
