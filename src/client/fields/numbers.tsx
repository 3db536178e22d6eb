import Big from 'big.js';
import { Hash } from 'lucide-react';
import type { ReactNode } from 'react';
import { currencySign, measuredIn, numberForTyping } from '../../core/format/numbers.ts';
import { useApp } from '../model/app.ts';
import type { ControlProps, FieldUi } from './field-ui.ts';
import classes from './fields.module.css';
import { TypedInput } from './typed-input.tsx';
import { useMeasure } from './use-measure.ts';

const DIGITS = /^-?\d+(\.\d+)?$/;

/** Fills up to the scale, but never rounds: too many places are the person's to correct. */
function padded(digits: string, scale = 0): string {
  return DIGITS.test(digits) && new Big(digits).round(scale).eq(digits)
    ? new Big(digits).toFixed(scale)
    : digits;
}

const sectionWidth = (sign: string | undefined): string => `calc(${sign?.length ?? 0}ch + 1.125rem)`;

function NumberControl(control: ControlProps): ReactNode {
  const app = useApp();
  const { frame } = control;
  const field = measuredIn(control.field, useMeasure(control.measure));
  const sign = field.currency && currencySign(app, field.currency);
  // A phone's number pad has no minus sign.
  const neverNegative = field.min !== undefined && !field.min.startsWith('-');
  return (
    <TypedInput
      control={control}
      write={(digits) => numberForTyping(app, padded(digits, field.scale))}
      input={{
        inputMode: neverNegative ? 'decimal' : undefined,
        classNames: { input: frame.label ? undefined : classes.figure },
        leftSection: sign,
        leftSectionWidth: sectionWidth(sign),
        rightSection: field.unit,
        rightSectionWidth: sectionWidth(field.unit),
      }}
    />
  );
}

export const decimal: FieldUi = {
  icon: Hash,
  width: 130,
  Control: NumberControl,
};

export const integer: FieldUi = { ...decimal, width: 100, offersUnique: true };
