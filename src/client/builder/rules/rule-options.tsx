import { Checkbox, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { GAP } from '../../../core/conditions/model.ts';
import { checkerScope, tryExpression } from '../../../core/conditions/scope.ts';
import { declaredFields, ownedLists } from '../../../core/definition/model.ts';
import { EVENTS } from '../../../core/definition/names.ts';
import { textIn } from '../../../core/editing/document.ts';
import { untrackedDependency } from '../../../core/expression/dependencies.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { Fold } from '../controls/fold.tsx';
import { NamesKey, SelectKey, TextKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { memberOptions, type RuleProps } from './rule-inputs.tsx';
import { kindOf, scopesOf } from './rule-kinds.ts';

const STRICTNESS = { refuse: undefined, warn: true, sometimes: GAP };

function WarnInputs({ entity, keys, onChange }: RuleProps): ReactNode {
  const warn = textIn(keys.warn);
  const mode = warn === '' || warn === 'false' ? 'refuse' : warn === 'true' ? 'warn' : 'sometimes';
  const words = b.rules.warn;
  return (
    <>
      <Select<keyof typeof STRICTNESS>
        data-key="warn"
        label={words.label}
        data={(['refuse', 'warn', 'sometimes'] as const).map((value) => ({ value, label: words[value] }))}
        allowDeselect={false}
        value={mode}
        onChange={(chosen) => chosen !== mode && onChange({ warn: STRICTNESS[chosen!] })}
      />
      {mode === 'sometimes' && (
        <ConditionEditor
          name="warn"
          label={words.when}
          scope={scopesOf(entity, keys).refusal}
          value={warn}
          onChange={(text) => onChange({ warn: text || undefined })}
        />
      )}
    </>
  );
}

/** When a check is tested. As an invariant it is tested whenever anything that it reads changes. */
function TimingInputs({ entity, keys, onChange }: RuleProps): ReactNode {
  const draft = useDefinition();
  const isInvariant = kindOf(keys) === 'always';
  const readsOnlyRecords = [keys.check, keys.when]
    .map(textIn)
    .filter(Boolean)
    .every((text) => {
      const checked = tryExpression(text, checkerScope(draft, { entity, names: [] }));
      return !(checked instanceof ExpressionError) && !untrackedDependency(checked);
    });
  const words = b.rules.timing;
  return (
    <>
      {!isInvariant && (
        <NamesKey
          name="on"
          label={words.label}
          placeholder={words.events.change}
          keys={keys}
          options={[
            ...EVENTS.map((value) => ({ value, label: words.events[value] })),
            ...[...entity.actions.values()].map(({ name, label }) => ({
              value: name,
              label: words.action({ action: label }),
            })),
          ]}
          onChange={onChange}
        />
      )}
      <Checkbox
        label={words.always}
        description={isInvariant || readsOnlyRecords ? words.alwaysHint : words.neverAlways}
        disabled={!isInvariant && !readsOnlyRecords}
        checked={isInvariant}
        onChange={() =>
          onChange(
            isInvariant
              ? { always: undefined, check: keys.always }
              : { check: undefined, on: undefined, always: keys.check },
          )
        }
      />
    </>
  );
}

/** What most rules leave as it is. */
export function RuleOptions(props: RuleProps & { isOpen: boolean }): ReactNode {
  const { entity, keys, onChange, isOpen } = props;
  const kind = kindOf(keys);
  const control = { keys, onChange };
  return (
    <Fold label={b.rules.more} open={isOpen}>
      {kind !== 'lock' && <WarnInputs {...props} />}
      {(kind === 'check' || kind === 'always') && <TimingInputs {...props} />}
      <SelectKey
        {...control}
        name="field"
        label={b.rules.field}
        options={memberOptions(
          entity,
          [...declaredFields(entity), ...ownedLists(entity)],
          [textIn(keys.field)],
        )}
      />
      <TextKey {...control} name="label" label={b.rules.label} />
      <TextKey {...control} name="help" label={b.rules.help} multiline />
    </Fold>
  );
}
