import { Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { isUnfinished } from '../../../core/conditions/model.ts';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isNumeric, valueKindOf } from '../../../core/fields/field-types.ts';
import { showFormula } from '../../../core/formulas/show.ts';
import { translateFormula } from '../../../core/formulas/translate.ts';
import { useVocabulary } from '../conditions/use-scope.tsx';
import { Group } from '../controls/group.tsx';
import { useDefinition } from '../definition.ts';
import { specIn, takes, typeIn, type OptionProps } from '../fields/field-keys.ts';
import { STORED_KINDS } from '../fields/kinds.ts';
import { ValuesEditor } from '../fields/values-editor.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { FormulaEditor } from './formula-editor.tsx';
import { FieldPreview } from './formula-preview.tsx';
import classes from './formulas.module.css';
import { hasResultKeys, resultKeys, resultKeysIn, type Result } from './result-keys.ts';
import { notationOf } from './words.ts';

const holds = (keys: YamlMap, { kind, like }: Result): boolean =>
  kind === null ||
  (valueKindOf(typeIn(keys)) === kind &&
    keys.to === like?.to &&
    takes(keys, 'values') === Boolean(like?.values));

/** The type that was worked out. A number can be shown as another kind of number. */
function ResultType({ keys, onChange }: OptionProps): ReactNode {
  const { app } = useDefinition();
  const kind = STORED_KINDS.findLast(({ matches }) => matches(keys, null))!;
  const numbers = STORED_KINDS.filter(({ preset }) => isNumeric(typeIn(preset(app, {}))));
  if (!isNumeric(typeIn(keys)))
    return <p className={classes.note}>{b.formulas.resultIs({ type: kind.label })}</p>;
  return (
    <Select
      label={b.formulas.showAs}
      allowDeselect={false}
      data={numbers.map(({ name, label }) => ({ value: name, label }))}
      value={kind.name}
      onChange={(chosen) =>
        onChange(resultKeysIn(numbers.find(({ name }) => name === chosen)!.preset(app, {})))
      }
    />
  );
}

/** A field's formula. Its type follows the result, until someone sets one that holds the result too. */
export function FormulaOptions(props: OptionProps): ReactNode {
  const { entity, field, keys, onChange, onKind } = props;
  const { app, limits } = useDefinition();
  const words = b.formulas;
  const scope: ExpressionScope = { entity, names: [] };
  const vocabulary = useVocabulary(scope);
  const formula = textIn(keys.formula);
  const isReady = formula !== '' && !isUnfinished(formula);
  useSaveBlocker(formula === '' ? words.needsFormula : null);

  function isWorkedOut(): boolean {
    const [context, target] = [{ ...notationOf(app.locale), vocabulary, limits }, { follows: true }];
    const shown = showFormula(formula, context, target);
    return (
      shown !== null &&
      hasResultKeys(keys, resultKeys(translateFormula(shown.text, { ...context, ...shown }, target)))
    );
  }
  const [last, setLast] = useState(() => ({
    keys: resultKeysIn(keys),
    chosen: !isReady || isWorkedOut() ? null : resultKeysIn(keys),
    valuesKey: '',
  }));
  const chosen = hasResultKeys(keys, last.keys) ? last.chosen : resultKeysIn(keys);

  function change(text: string, result?: Result): void {
    if (!result) return onChange({ formula: text });
    const next = chosen && holds(chosen, result) ? chosen : resultKeys(result);
    setLast({
      keys: next,
      chosen,
      valuesKey: next === chosen ? last.valuesKey : JSON.stringify(next.values),
    });
    onChange({ ...next, formula: text });
  }

  return (
    <>
      <Group name="formula to" label={words.title}>
        <FormulaEditor
          label={words.box}
          value={formula}
          onChange={change}
          scope={scope}
          vocabulary={vocabulary}
          target={{ follows: true, field: chosen ? specIn(chosen, '', app.locale) : undefined }}
          own={field}
          typed={props.typed}
          onLookUp={onKind && (() => onKind('lookup'))}
          preview={<FieldPreview entity={entity!} keys={keys} />}
        />
      </Group>
      {isReady && <ResultType {...props} />}
      {takes(keys, 'values') && <ValuesEditor key={last.valuesKey} {...props} />}
    </>
  );
}
