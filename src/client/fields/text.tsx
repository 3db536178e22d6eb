import { Textarea } from '@mantine/core';
import { AtSign, Link2, Phone, TextAlignStart, Type, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { asText, type ControlProps, type FieldUi } from './field-ui.ts';
import classes from './fields.module.css';
import { TypedInput } from './typed-input.tsx';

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
