/** The kinds of field that are worked out. In the file each of them is a `formula`. */
import { Search, Sigma, SquareFunction } from 'lucide-react';
import { isUnfinished } from '../../../core/conditions/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import { readTotal } from '../../../core/formulas/totals.ts';
import { isComputed } from '../fields/field-keys.ts';
import type { FieldKind } from '../fields/kinds.ts';
import { b } from '../messages.ts';
import { FormulaOptions } from './formula-options.tsx';
import { LookUpOptions, readLookUp } from './look-up-options.tsx';
import { resultKeysIn } from './result-keys.ts';
import { TotalOptions } from './total-options.tsx';

const blank: FieldKind['preset'] = () => ({ type: 'text', formula: '' });

export const FORMULA: FieldKind = {
  name: 'formula',
  ...b.formulas.fieldKinds.formula,
  icon: SquareFunction,
  // A look-up or a total can be taken further as a formula.
  preset: (app, keys) =>
    keys.formula && !isUnfinished(textIn(keys.formula))
      ? { ...resultKeysIn(keys), formula: keys.formula }
      : blank(app, keys),
  matches: isComputed,
  Options: FormulaOptions,
};

export const FORMULA_KINDS: FieldKind[] = [
  FORMULA,
  {
    name: 'lookup',
    ...b.formulas.fieldKinds.lookUp,
    icon: Search,
    preset: blank,
    matches: (keys, entity) => entity !== null && readLookUp(entity, textIn(keys.formula)) !== null,
    Options: LookUpOptions,
  },
  {
    name: 'total',
    ...b.formulas.fieldKinds.total,
    icon: Sigma,
    preset: blank,
    matches: (keys, entity) => entity !== null && readTotal(entity, textIn(keys.formula)) !== null,
    Options: TotalOptions,
  },
];
