import { Checkbox, SegmentedControl, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { leadsOn } from '../../../core/definition/load-workflows.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { EVENTS, PERMISSIONS } from '../../../core/definition/names.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import { newActionName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { RefusalEditor } from '../conditions/refusal-editor.tsx';
import { ShowWhenEditor } from '../conditions/show-when-editor.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { NamesKey, optionsOf, SelectKey, TextKey } from '../controls/key-inputs.tsx';
import classes from '../controls/layout.module.css';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { kindOf, stateFieldsOf, type ActionDraft, type ActionKind, type Additions } from './action-draft.ts';
import { ActionInputs } from './action-inputs.tsx';
import { expressionIn, stepsIn, unlessEmpty } from './keys.ts';
import { RunnersEditor } from './runners-editor.tsx';
import { ScheduleInput, USUAL_SCHEDULE } from './schedule-input.tsx';
import { readInputs } from './scopes.ts';
import { StepsEditor } from './steps-editor.tsx';
import { peopleOf, suggestNotice } from './suggestions.ts';

/** The keys with which an action of each kind starts. */
export const KIND_KEYS: Record<ActionKind, YamlMap> = {
  button: {},
  trigger: { on: ['create'] },
  timer: { every: USUAL_SCHEDULE },
};

/** As a person would write them, in whatever order they were picked. */
function inStageOrder(stages: Choice[], picked: string[]): string | string[] | undefined {
  const values = stages.map(({ value }) => value).filter((value) => picked.includes(value));
  return values.length > 1 ? values : values[0];
}

interface KeysProps {
  entity: Entity;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

function Start({ entity, keys, onChange, own }: KeysProps & { own: string | null }): ReactNode {
  const messages = b.workflows.action;
  const kind = kindOf(keys);
  // A look at another kind loses nothing.
  const [earlier, setEarlier] = useState(KIND_KEYS);
  function choose(chosen: ActionKind): void {
    setEarlier({ ...earlier, [kind]: { on: keys.on, every: keys.every } });
    onChange({ on: undefined, every: undefined, ...earlier[chosen] });
  }
  const events = [
    ...EVENTS.map((value) => ({ value, label: messages.events[value] })),
    ...[...entity.actions.values()]
      .filter(({ name }) => name !== own || namesIn(keys.on).includes(name))
      .map(({ name, label }) => ({ value: name, label: messages.after({ action: label }) })),
  ];
  return (
    <>
      <SegmentedControl
        fullWidth
        aria-label={messages.starts}
        data={Object.entries(messages.kinds).map(([value, label]) => ({ value, label }))}
        value={kind}
        onChange={(chosen) => choose(chosen as ActionKind)}
      />
      {kind === 'trigger' && (
        <NamesKey
          name="on"
          label={messages.on}
          options={events}
          keys={keys}
          onChange={({ on = [] }) => onChange({ on })}
        />
      )}
      {kind === 'timer' && (
        <ScheduleInput
          value={typeof keys.every === 'string' ? keys.every : ''}
          onChange={(every) => onChange({ every })}
        />
      )}
    </>
  );
}

interface ActionFormProps {
  table: string;
  action: ActionDraft;
  onChange: (changed: Partial<ActionDraft>) => void;
  additions: Additions;
  onAdd: (changed: Partial<Additions>) => void;
  /** For a step of a workflow: the stages as they are being edited. */
  stages?: Choice[];
  /** Further controls under Advanced. */
  children?: ReactNode;
}

/** Everything about one action. */
export function ActionForm({
  table,
  action,
  onChange,
  additions,
  onAdd,
  stages: given,
  children,
}: ActionFormProps): ReactNode {
  const draft = useDefinition();
  const messages = b.workflows.action;
  const entity = draft.app.entities.get(table)!;
  const { keys, stored, label } = action;
  const kind = kindOf(keys);
  const change = (changed: YamlMap): void => onChange({ keys: { ...keys, ...changed } });
  const control = { keys, onChange: change };

  const states = stateFieldsOf(entity);
  const stages =
    given ?? (states.length === 1 ? states[0] : states.find(({ name }) => name === keys.state))?.values;
  const { inputs } = readInputs(draft, kind === 'button' ? keys.input : undefined, entity);
  const scope: ExpressionScope = { entity, names: ['me', 'old'], input: inputs, calendars: true };
  const leadingThere = states.filter(({ values }) => values!.some(({ value }) => value === keys.to));
  const status =
    leadingThere.find(({ name }) => name === keys.state) ??
    leadingThere.findLast(({ values }) => values!.length === stages?.length);
  const notice = {
    notify: peopleOf(draft.app, entity)[0]!.value,
    message: suggestNotice(entity, label, status, [...inputs.values()]),
  };
  const isAwaited = leadsOn(stages, keys.from === undefined ? null : namesIn(keys.from), textIn(keys.to));
  const reserved: string[] = [...EVENTS, ...PERMISSIONS, ...entity.actions.keys()];

  const picksState = !given && (states.length > 1 || keys.state !== undefined);
  return (
    <>
      <TextInput
        data-key="label"
        data-autofocus={given ? undefined : true}
        autoFocus={given && label === ''}
        label={messages.name}
        placeholder={messages.examples[kind]}
        value={label}
        onChange={({ target }) => onChange({ label: target.value })}
      />
      <Start {...control} entity={entity} own={stored} />
      {picksState && (
        <SelectKey
          name="state"
          label={messages.state}
          options={optionsOf(states)}
          keys={keys}
          onChange={({ state }) => change({ state, from: undefined, to: undefined })}
        />
      )}
      {stages && (
        <div className={classes.columns}>
          <NamesKey
            name="from"
            label={messages.from}
            placeholder={messages.anyStage}
            options={stages}
            keys={keys}
            onChange={({ from }) => change({ from: inStageOrder(stages, namesIn(from)) })}
          />
          <SelectKey
            {...control}
            name="to"
            label={messages.to}
            placeholder={given ? undefined : messages.sameStage}
            options={stages}
            required={given !== undefined}
          />
        </div>
      )}
      {kind === 'button' && (
        <RunnersEditor
          entity={entity}
          value={action.runners}
          onChange={(runners) => onChange({ runners })}
          onNewRole={(role, called) => onAdd({ newRoles: { ...additions.newRoles, [role]: called } })}
        />
      )}
      <ConditionEditor
        name="when"
        label={messages.when}
        description={kind === 'timer' ? messages.timerHint({ plural: entity.plural }) : undefined}
        scope={scope}
        count={kind === 'timer' && keys.from === undefined ? { kind: 'matches' } : undefined}
        value={expressionIn(keys.when)}
        onChange={(when) => change({ when: when || undefined })}
      />
      {keys.when !== undefined && (kind === 'button' || (keys.error ?? keys.message) !== undefined) && (
        <RefusalEditor {...control} scope={scope} label={messages.otherwise} />
      )}
      {kind === 'button' && (
        <ActionInputs
          {...control}
          entity={entity}
          inputs={inputs}
          newFields={additions.newFields}
          onNewFields={(newFields) => onAdd({ newFields })}
        />
      )}
      <StepsEditor
        label={b.workflows.does.label}
        steps={stepsIn(keys.do)}
        onChange={(steps) => change({ do: unlessEmpty(steps) })}
        scope={scope}
        notice={notice}
      />
      <Fold open={keys.show_when !== undefined}>
        <TextKey {...control} name="help" label={messages.help} />
        {kind === 'button' && <ShowWhenEditor of="action" entity={entity} {...control} />}
        {(kind === 'button' || keys.inbox !== undefined) && (
          <Checkbox
            data-key="inbox"
            label={messages.inbox}
            description={messages.inboxHint}
            checked={typeof keys.inbox === 'boolean' ? keys.inbox : isAwaited}
            onChange={({ target }) =>
              change({ inbox: target.checked === isAwaited ? undefined : target.checked })
            }
          />
        )}
        {children}
        <CodeName
          value={action.name ?? newActionName(entity, label)}
          onChange={(typed) => onChange({ name: typed })}
          isTaken={(typed) => typed !== stored && reserved.includes(typed)}
        />
      </Fold>
    </>
  );
}
