import { Select } from '@mantine/core';
import Big from 'big.js';
import { useState, type ReactNode } from 'react';
import { textIn } from '../../../core/editing/document.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isNumeric } from '../../../core/fields/field-types.ts';
import { compilePattern } from '../../../core/fields/patterns.ts';
import builder from '../builder.module.css';
import { TextKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { specIn, takes, type OptionProps } from './field-keys.ts';
import classes from './fields.module.css';
import { LiteralInput } from './literal-input.tsx';

const PATTERNS = { any: undefined, digits: '[0-9]+', letters: '\\p{L}+', code: '[A-Z0-9-]+', word: '\\S+' };

function isPattern(text: string): boolean {
  try {
    compilePattern(text);
    return true;
  } catch {
    return false;
  }
}

function Pattern({ keys, onChange }: OptionProps): ReactNode {
  const words = b.fields.limits;
  const [chosen, setChosen] = useState(
    Object.entries(PATTERNS).find(([, one]) => one === keys.pattern)?.[0] ?? 'own',
  );
  useSaveBlocker(isPattern(textIn(keys.pattern)) ? null : words.badPattern);
  return (
    <>
      <Select
        data-key="pattern"
        label={words.pattern}
        allowDeselect={false}
        data={Object.entries(words.patterns).map(([value, label]) => ({ value, label }))}
        value={chosen}
        onChange={(name) => {
          setChosen(name!);
          if (name !== 'own') onChange({ pattern: PATTERNS[name as keyof typeof PATTERNS] });
        }}
      />
      {chosen === 'own' && (
        <div className={builder.code}>
          <TextKey
            name="pattern"
            keys={keys}
            onChange={onChange}
            label={words.ownPattern}
            description={words.ownPatternHint}
          />
        </div>
      )}
    </>
  );
}

/** The least and the greatest number, or the length and the form of a text. */
export function Limits(props: OptionProps): ReactNode {
  const { keys, onChange } = props;
  const { locale } = useDefinition().app;
  const words = b.fields.limits;
  const own = specIn(keys, '', locale);
  const [min, max] = [textIn(keys.min), textIn(keys.max)];
  const faultOf = (key: 'min' | 'max'): string | null => {
    if (!isNumeric(own) && textIn(keys[key]).startsWith('-')) return words.negative;
    return key === 'max' && min && max && new Big(min).gt(max) ? words.crossed : null;
  };
  const bound = (key: 'min' | 'max'): ReactNode => {
    const field: FieldSpec = isNumeric(own)
      ? { ...own, multiple: false, label: words.number[key] }
      : { name: key, type: 'integer', required: false, locale, label: words.length[key] };
    return (
      <LiteralInput
        name={key}
        field={field}
        value={keys[key]}
        fault={faultOf(key)}
        onChange={(value) =>
          onChange({ [key]: value === undefined ? value : new Big(textIn(value)).toFixed() })
        }
      />
    );
  };
  return (
    <>
      <div className={classes.pair}>
        {bound('min')}
        {bound('max')}
      </div>
      {takes(keys, 'pattern') && <Pattern {...props} />}
    </>
  );
}
