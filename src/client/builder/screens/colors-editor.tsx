import { Select, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import { checkerScope, tryExpression, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { MOST_COLORS } from '../../../core/definition/load-colors.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { asList, namesIn, textIn } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { BOOLEAN } from '../../../core/expression/types.ts';
import { CHOICE_COLORS } from '../../../core/fields/field-spec.ts';
import { Wording } from '../../../core/handbook/wording.ts';
import { ColorMark } from '../../screens/listing/color-marks.tsx';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { Card } from '../controls/card.tsx';
import { Group } from '../controls/group.tsx';
import { NamesKey } from '../controls/key-inputs.tsx';
import { AddButton, RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { optionsFor } from './field-paths.ts';
import classes from './screens.module.css';

/** In the order in which new rules get them. */
const USUAL_COLORS = ['red', 'yellow', 'green', 'blue', 'violet', 'orange', 'teal', 'gray'];

interface ColorsEditorProps {
  entity: Entity;
  /** The screen's columns, or what its cards show. */
  shown: string[];
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

/** The condition in words, or nothing while it is unfinished. */
function suggestedLabel(draft: Draft, scope: ExpressionScope, condition: string): string {
  const checked = tryExpression(condition, checkerScope(draft, scope), BOOLEAN);
  if (checked instanceof ExpressionError) return '';
  return new Wording({ app: draft.app, entity: scope.entity }).words(checked, 'condition') ?? '';
}

function RuleOptions({
  entity,
  shown,
  keys,
  position,
  onChange,
}: ColorsEditorProps & { position: number }): ReactNode {
  const draft = useDefinition();
  const words = b.screens.colors;
  const scope: ExpressionScope = { entity, names: ['me'] };
  const [when, color, label] = [textIn(keys.when), textIn(keys.color), textIn(keys.label)];
  const named = CHOICE_COLORS.map((value) => ({ value, label: b.fields.values.colors[value] }));
  useSaveBlocker(when === '' ? words.needsCondition : label === '' ? words.needsLabel : null);

  // The label follows the condition until one is typed.
  function setCondition(text: string): void {
    const follows = label === '' || label === suggestedLabel(draft, scope, when);
    onChange({ when: text, ...(follows && { label: suggestedLabel(draft, scope, text) }) });
  }

  return (
    <>
      <ConditionEditor name="when" label={words.when} scope={scope} value={when} onChange={setCondition} />
      <div className={classes.pair}>
        <Select
          data-key="color"
          label={b.fields.values.color}
          data={
            named.some(({ value }) => value === color) ? named : [...named, { value: color, label: color }]
          }
          allowDeselect={false}
          leftSection={<ColorMark rule={{ color, position }} />}
          value={color}
          onChange={(chosen) => onChange({ color: chosen })}
        />
        <TextInput
          data-key="label"
          label={words.label}
          value={typeof keys.label === 'string' ? keys.label : label}
          onChange={({ target }) => onChange({ label: target.value })}
        />
      </div>
      <NamesKey
        name="cells"
        label={words.cells}
        placeholder={words.whole}
        options={optionsFor(entity, [...shown, ...namesIn(keys.cells)])}
        keys={keys}
        onChange={onChange}
      />
    </>
  );
}

/** The colours that a table or a board gives its records, by conditions. */
export function ColorsEditor({ keys, onChange, ...screen }: ColorsEditorProps): ReactNode {
  const words = b.screens.colors;
  const rules = asList(keys.colors).filter(isYamlMap);
  const { rows, set, add, replace, remove } = useRows(rules, (changed) =>
    onChange({ colors: changed.length > 0 ? changed : undefined }),
  );
  const color = USUAL_COLORS.find((one) => rules.every((rule) => rule.color !== one));
  return (
    <Group name="colors" label={words.title} note={rules.length > 1 ? words.firstWins : undefined}>
      {rows.map(({ id, item: rule }, position) => {
        const label = textIn(rule.label) || words.untitled({ position: position + 1 });
        const buttons = (
          <>
            {rows.length > 1 && <MoveButtons label={label} items={rows} index={position} onChange={set} />}
            <RemoveButton label={label} onRemove={() => remove(position)} />
          </>
        );
        return (
          <Card key={id} label={label} buttons={buttons} startsOpen={rule.when === GAP} isEager>
            <RuleOptions
              {...screen}
              keys={rule}
              position={position}
              onChange={(changed) => replace(position, { ...rule, ...changed })}
            />
          </Card>
        );
      })}
      {rules.length < MOST_COLORS && (
        <div>
          <AddButton label={words.add} onClick={() => add({ when: GAP, color, label: '' })} />
        </div>
      )}
    </Group>
  );
}
