import type { ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import type { Input } from '../../../core/definition/model.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { Group } from '../controls/group.tsx';
import { b } from '../messages.ts';

const ARGUMENT = String.raw`((?:'[^']*'|"[^"]*"|\([^()]*\)|[^,()'"])+)`;
const REPEAT = new RegExp(String.raw`^repeat\(${ARGUMENT},${ARGUMENT},${ARGUMENT}\)$`);

const PARTS = [
  ['first', plainField('date')],
  ['last', plainField('date')],
  ['rule', plainField('recurrence')],
] as const;

/** A new series follows the rule that the action asks for, or else that of its record. */
export function newRepeat({ entity, input }: ExpressionScope): string {
  const ruleIn = (fields?: Map<string, Input>): string | undefined =>
    [...(fields?.values() ?? [])].find((field) => traitsOf(field).givesDates)?.name;
  const asked = ruleIn(input);
  return `repeat(${GAP}, ${GAP}, ${asked ? `input.${asked}` : (ruleIn(entity?.fields) ?? GAP)})`;
}

/** Whether the list is a series of dates that `RepeatEditor` can draw. */
export const isRepeat = (text: string): boolean => REPEAT.test(text);

interface RepeatEditorProps {
  value: string;
  description: string;
  onChange: (text: string) => void;
  scope: ExpressionScope;
}

export function RepeatEditor({ value, description, onChange, scope }: RepeatEditorProps): ReactNode {
  const words = b.workflows.loops.dates;
  const given = REPEAT.exec(value)!
    .slice(1)
    .map((text) => text.trim());
  return (
    <Group label={words.label} description={description}>
      {PARTS.map(([part, field], at) => (
        <ValueEditor
          key={part}
          required
          name="for"
          label={words[part]}
          scope={scope}
          field={{ ...field, required: true }}
          value={given[at] === GAP ? '' : given[at]!}
          onChange={(text) => onChange(`repeat(${given.with(at, text || GAP).join(', ')})`)}
        />
      ))}
    </Group>
  );
}
