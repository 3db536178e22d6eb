/** The controls for what each kind of rule demands. */
import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { isUnfinished } from '../../../core/conditions/model.ts';
import { printClause } from '../../../core/conditions/print.ts';
import { readCondition } from '../../../core/conditions/read.ts';
import { declaredFields, isStored, ownedLists, type Entity } from '../../../core/definition/model.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import { isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { valueKindOf } from '../../../core/fields/field-types.ts';
import type { Option } from '../../fields/options.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { useVocabulary } from '../conditions/use-scope.tsx';
import { FlagKey, NamesKey, optionsOf, SelectKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { comparableFields, spanFields, whenFilled } from './presets.ts';
import { kindOf, scopesOf } from './rule-kinds.ts';

export interface RuleProps {
  entity: Entity;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

/** The usual members, and any other that the file names. */
export function memberOptions(
  entity: Entity,
  usual: { name: string; label: string }[],
  written: string[],
): Option[] {
  const named = written.flatMap((name) => entity.fields.get(name) ?? entity.lists.get(name) ?? []);
  return optionsOf(new Set([...usual, ...named]));
}

const ORDERING = ['over', 'least', 'under', 'most', 'before', 'after', 'from', 'until'];

/** "At most 500" does not hold for an empty field, which people seldom mean. */
function EmptyHint({ entity, keys, onChange }: RuleProps): ReactNode {
  const { limits } = useDefinition();
  const vocabulary = useVocabulary(scopesOf(entity, keys).test);
  const [text, when] = [textIn(keys[kindOf(keys)]), textIn(keys.when)];
  const { clauses, any, denied } = readCondition(vocabulary, text, limits);
  const compared = clauses.flatMap((clause) =>
    clause.kind === 'test' && ORDERING.includes(clause.operator) ? [clause.subject, clause.operand] : [],
  );
  const fields = declaredFields(entity).filter(
    (field) =>
      !field.required &&
      isStored(field) &&
      compared.some((term) => term?.kind === 'path' && term.path === field.name) &&
      !`${text} ${when}`.includes(`${field.name} != null`),
  );
  if (fields.length === 0 || any || denied || isUnfinished(text)) return null;

  function allow(): void {
    const both = [when, whenFilled(...fields)!].map((part) => readCondition(vocabulary, part, limits));
    const parts = both.flatMap((group) => (group.any || group.denied ? [group] : group.clauses));
    onChange({ when: printClause(vocabulary, { kind: 'group', any: false, denied: false, clauses: parts }) });
  }
  return (
    <Notice>
      <p>{b.rules.emptyBreaks({ fields: fields.map(({ label }) => label) })}</p>
      <Button variant="default" mt="xs" onClick={allow}>
        {b.rules.allowEmpty}
      </Button>
    </Notice>
  );
}

function CheckInputs(props: RuleProps): ReactNode {
  const { entity, keys, onChange } = props;
  const kind = kindOf(keys);
  useSaveBlocker(textIn(keys[kind]) === '' ? b.rules.needsCondition : null);
  return (
    <>
      <ConditionEditor
        name={kind}
        label={b.rules.check}
        scope={scopesOf(entity, keys).test}
        value={textIn(keys[kind])}
        onChange={(text) => onChange({ [kind]: text })}
      />
      <EmptyHint {...props} />
    </>
  );
}

function UniqueInputs({ entity, keys, onChange }: RuleProps): ReactNode {
  const names = namesIn(keys.unique);
  const isComputed = names.length > 0 && !names.some((name) => isStored(entity.fields.get(name)!));
  useSaveBlocker(
    names.length === 0
      ? b.rules.needsChoice({ label: b.rules.unique })
      : isComputed
        ? b.rules.needsStored
        : null,
  );
  return (
    <NamesKey
      data-autofocus
      name="unique"
      label={b.rules.unique}
      description={b.rules.uniqueHint}
      keys={keys}
      options={memberOptions(entity, comparableFields(entity), names)}
      onChange={({ unique }) => onChange({ unique: unique ?? [] })}
    />
  );
}

function OverlapInputs({ entity, keys, onChange }: RuleProps): ReactNode {
  const span = isYamlMap(keys.no_overlap) ? keys.no_overlap : {};
  const control = {
    keys: span,
    onChange: (changed: YamlMap) => onChange({ no_overlap: { ...span, ...changed } }),
  };
  const words = b.rules.overlap;
  const [from, to] = [span.from, span.to].map((name) => entity.fields.get(textIn(name)));
  useSaveBlocker(from && to && from !== to && valueKindOf(from) === valueKindOf(to) ? null : words.needsPair);
  const ends = memberOptions(entity, spanFields(entity), [textIn(span.from), textIn(span.to)]);
  const shared = comparableFields(entity).filter((field) => field !== from && field !== to);
  return (
    <div data-key="no_overlap" style={{ display: 'contents' }}>
      <NamesKey
        {...control}
        name="per"
        label={words.per}
        description={words.perHint}
        options={memberOptions(entity, shared, namesIn(span.per))}
      />
      <SelectKey {...control} required name="from" label={words.from} options={ends} />
      <SelectKey {...control} required name="to" label={words.to} description={words.toHint} options={ends} />
      <FlagKey {...control} name="open_ended" label={words.openEnded} />
    </div>
  );
}

function LockInputs({ entity, keys, onChange }: RuleProps): ReactNode {
  const members = [...declaredFields(entity).filter(isStored), ...ownedLists(entity)];
  return (
    <>
      <ConditionEditor
        name="lock"
        label={b.rules.lock}
        description={b.rules.lockHint}
        empty={b.rules.alwaysLocked}
        scope={scopesOf(entity, keys).test}
        value={textIn(keys.lock).replace(/^true$/, '')}
        onChange={(text) => onChange({ lock: text || true })}
      />
      <NamesKey
        name="except"
        label={b.rules.except}
        keys={keys}
        options={memberOptions(entity, members, namesIn(keys.except))}
        onChange={onChange}
      />
    </>
  );
}

const INPUTS = {
  check: CheckInputs,
  always: CheckInputs,
  unique: UniqueInputs,
  no_overlap: OverlapInputs,
  lock: LockInputs,
};

export function RuleInputs(props: RuleProps): ReactNode {
  const Inputs = INPUTS[kindOf(props.keys)];
  return <Inputs {...props} />;
}
