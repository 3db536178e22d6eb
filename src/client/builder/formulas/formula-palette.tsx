import type { ReactNode } from 'react';
import { functionCompletion, labelCompletions } from '../../../core/formulas/complete.ts';
import type { FormulaContext } from '../../../core/formulas/values.ts';
import { SYSTEM_FIELDS } from '../../../core/definition/names.ts';
import { Fold } from '../controls/fold.tsx';
import { b } from '../messages.ts';
import { CompletionIcon, textToInsert } from './formula-box.tsx';
import classes from './formulas.module.css';
import { FUNCTION_NAMES, helpOf, usageOf } from './words.ts';

interface PaletteProps {
  context: FormulaContext;
  /** The name of what the formula is for, which it cannot use. */
  without?: string;
  onInsert: (text: string) => void;
}

/** The fields to click. They are no stops for the Tab key, since the keyboard has them in the box's own list. */
export function FieldPalette({ context, without, onInsert }: PaletteProps): ReactNode {
  const fields = labelCompletions(context).filter(({ step }) => {
    const { name, section } = step!;
    return section !== 'tables' && section !== 'context' && name !== without && !SYSTEM_FIELDS.includes(name);
  });
  return (
    <div role="group" aria-label={b.formulas.insertField} className={classes.palette}>
      {fields.map((field) => (
        <button
          key={field.text}
          type="button"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onInsert(textToInsert(field))}
        >
          <CompletionIcon step={field.step} />
          {field.label}
        </button>
      ))}
    </div>
  );
}

export function FunctionList({ context, onInsert }: PaletteProps): ReactNode {
  return (
    <Fold label={b.formulas.allFunctions}>
      <ul className={classes.functions}>
        {FUNCTION_NAMES.map((name) => (
          <li key={name}>
            <button type="button" onClick={() => onInsert(functionCompletion(context, name).text)}>
              <code>{usageOf(name, context)}</code>
              <span>{helpOf(name)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
