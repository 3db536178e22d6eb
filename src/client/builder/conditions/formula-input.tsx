import type { ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import { EXPRESSION_NAMES } from '../../../core/definition/names.ts';
import { recordType } from '../../../core/expression/build.ts';
import type { TextInputProps } from '../../conditions/context.ts';
import { useDefinition } from '../definition.ts';
import { FormulaEditor } from '../formulas/formula-editor.tsx';

/** A part that is no sentence, as a formula. */
export function FormulaInput(props: TextInputProps & { scope: ExpressionScope }): ReactNode {
  const { label, text, onChange, scope, vocabulary, field = plainField('boolean') } = props;
  const { app } = useDefinition();
  // Inside a condition on a list, only the vocabulary knows the list's item.
  const items = vocabulary.roots.flatMap(({ name, section, field: { to, multiple } }) =>
    section === 'context' && to && !multiple && !EXPRESSION_NAMES.includes(name)
      ? [[name, recordType(app.entities.get(to)!)] as const]
      : [],
  );
  return (
    <FormulaEditor
      isCompact
      label={label}
      value={text}
      onChange={(expression) => onChange(expression)}
      scope={{ ...scope, items: new Map([...(scope.items ?? []), ...items]) }}
      vocabulary={vocabulary}
      target={props.takesAny ? undefined : { field }}
    />
  );
}
