import { Checkbox, NumberInput, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import { bytesIn, FILE_KIND } from '../../../core/fields/file.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import type { OptionProps } from './field-keys.ts';
import classes from './fields.module.css';

const MEGABYTE = 1024 * 1024;

const GROUPS = {
  pictures: ['image/*'],
  pdf: ['.pdf'],
  documents: ['.docx', '.doc', '.odt'],
  spreadsheets: ['.xlsx', '.xls', '.ods', '.csv'],
};
type Group = keyof typeof GROUPS;

const kindsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[^\s,;]+/g) ?? []).map((kind) => kind.replace(/^\*?\.?(?=[^/]+$)/, '.'));

export function FileOptions({ keys, onChange }: OptionProps): ReactNode {
  const words = b.fields.files;
  const [{ groups, others }, setAccepted] = useState(() => {
    const written = kindsIn(namesIn(keys.accept).join(' '));
    const whole = (Object.keys(GROUPS) as Group[]).filter((name) =>
      GROUPS[name].every((kind) => written.includes(kind)),
    );
    const rest = written.filter((kind) => !whole.some((name) => GROUPS[name].includes(kind)));
    return { groups: whole, others: rest.join(', ') };
  });
  const fault = kindsIn(others).every((kind) => FILE_KIND.test(kind)) ? null : words.badEnding;
  useSaveBlocker(fault);

  function accept(chosen: Group[], typed: string): void {
    setAccepted({ groups: chosen, others: typed });
    const kinds = [...new Set([...chosen.flatMap((name) => GROUPS[name]), ...kindsIn(typed)])];
    onChange({ accept: kinds.length > 0 ? kinds : undefined });
  }

  const bytes = bytesIn(textIn(keys.max_size));
  return (
    <>
      <Checkbox.Group
        data-key="accept"
        label={words.accept}
        description={words.acceptHint}
        value={groups}
        onChange={(chosen) => accept(chosen, others)}
      >
        <div className={classes.ticks}>
          {Object.entries(words.groups).map(([name, label]) => (
            <Checkbox key={name} value={name} label={label} />
          ))}
        </div>
      </Checkbox.Group>
      <div className={classes.pair}>
        <TextInput
          label={words.others}
          placeholder=".zip, .txt"
          error={fault}
          value={others}
          onChange={({ target }) => accept(groups, target.value)}
        />
        <NumberInput
          data-key="max_size"
          label={words.size}
          hideControls
          allowNegative={false}
          decimalScale={2}
          allowedDecimalSeparators={['.', ',']}
          defaultValue={bytes ? bytes / MEGABYTE : ''}
          onChange={(size) => onChange({ max_size: Number(size) > 0 ? `${Number(size)} MB` : undefined })}
        />
      </div>
    </>
  );
}
