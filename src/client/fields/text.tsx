import { Textarea } from '@mantine/core';
import { AtSign, Link2, Phone, TextAlignStart, Type, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { asText, type ControlProps, type FieldUi } from './field-ui.ts';
import classes from './fields.module.css';
import { EMPTINESS, quoted, type Operator, type OperatorName } from './operators.ts';
import { TypedInput } from './typed-input.tsx';

/** Text is matched as a search matches it, whatever its case and accents. */
function matching(name: OperatorName, method: string, denied = false): Operator {
  return {
    name,
    operand: { type: 'text' },
    expression(path, value) {
      return `${denied ? '!' : ''}${path}.${method}(${quoted(asText(value))})`;
    },
  };
}

const OPERATORS = [
  matching('contains', 'mentions'),
  matching('lacks', 'mentions', true),
  matching('starts', 'startsLike'),
  matching('is', 'isLike'),
  matching('not', 'isLike', true),
  ...EMPTINESS,
];

function lineControl(inputMode?: 'email' | 'url' | 'tel'): FieldUi['Control'] {
  return function LineControl(control) {
    return <TypedInput control={control} input={{ inputMode }} />;
  };
}

function LongtextControl({ entry, frame, onChange }: ControlProps): ReactNode {
  return (
    <Textarea
      {...frame}
      autosize
      minRows={frame.label ? 3 : 1}
      maxRows={16}
      value={asText(entry.value)}
      onChange={(event) => onChange({ value: event.currentTarget.value })}
    />
  );
}

export const text: FieldUi = {
  icon: Type,
  width: 200,
  stretches: true,
  wide: true,
  offersUnique: true,
  Control: lineControl(),
  operators: () => OPERATORS,
};

export const longtext: FieldUi = {
  ...text,
  icon: TextAlignStart,
  width: 240,
  offersUnique: false,
  Control: LongtextControl,
};

/** `target` decides the link's scheme, so that stored text can never choose one such as `javascript:`. */
function linked(
  icon: LucideIcon,
  mode: 'email' | 'url' | 'tel',
  target: (value: string) => string | null,
): FieldUi {
  return {
    ...text,
    icon,
    wide: false,
    Control: lineControl(mode),
    View({ cell, tabIndex }) {
      const value = asText(cell.value);
      const href = target(value);
      if (href === null) return value;
      const external = mode === 'url' && { target: '_blank', rel: 'noopener noreferrer' };
      return (
        <a className={classes.link} href={href} tabIndex={tabIndex} {...external}>
          {value}
        </a>
      );
    },
  };
}

export const email = linked(
  AtSign,
  'email',
  (value) => `mailto:${encodeURIComponent(value).replace('%40', '@')}`,
);
export const url = linked(Link2, 'url', (value) => (/^https?:\/\//i.test(value) ? value : null));
export const phone = linked(Phone, 'tel', (value) => `tel:${value.replace(/[a-z#].*|[^\d+]/gi, '')}`);
