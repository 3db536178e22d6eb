import { useState, type ComponentType, type ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import type { Step } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import { SKIPPED } from '../../../core/definition/load-steps.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { Card } from '../controls/card.tsx';
import { Fold } from '../controls/fold.tsx';
import { Group } from '../controls/group.tsx';
import { FlagKey, TextKey } from '../controls/key-inputs.tsx';
import classes from '../controls/layout.module.css';
import { AddButton, AddMenu, RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { expressionIn, mapIn, stepsIn, unlessEmpty } from './keys.ts';
import { LoopsEditor } from './loops-editor.tsx';
import { withItem, withLoops } from './scopes.ts';
import {
  CallForm,
  CreateForm,
  DeleteForm,
  NotifyForm,
  RunForm,
  SetForm,
  UpdateForm,
  type StepFormProps,
} from './step-forms.tsx';

type StepKind = Step['op']['kind'];

interface NoticeProp {
  /** The step that "Tell someone" starts as. */
  notice: YamlMap;
}

function GroupForm({ keys, onChange, scope, notice }: StepFormProps & NoticeProp): ReactNode {
  const steps = stepsIn(keys.do);
  useSaveBlocker(steps.length === 0 ? b.workflows.does.needsSteps : null);
  return (
    <StepsEditor
      label={b.workflows.does.inGroup}
      steps={steps}
      onChange={(changed) => onChange({ do: changed })}
      scope={scope}
      notice={notice}
    />
  );
}

const KINDS: Record<StepKind, { Form: ComponentType<StepFormProps & NoticeProp>; blank: YamlMap }> = {
  notify: { Form: NotifyForm, blank: {} },
  set: { Form: SetForm, blank: { set: {} } },
  create: { Form: CreateForm, blank: { create: '' } },
  update: { Form: UpdateForm, blank: { update: '' } },
  delete: { Form: DeleteForm, blank: { delete: '' } },
  run: { Form: RunForm, blank: { run: '' } },
  call: { Form: CallForm, blank: { call: '' } },
  do: { Form: GroupForm, blank: { do: [] } },
};
const KIND_NAMES = Object.keys(KINDS) as StepKind[];

const kindOfStep = (keys: YamlMap): StepKind => KIND_NAMES.find((kind) => keys[kind] !== undefined)!;

/** `for` and `if` are read first, so a new one is written first. */
function changed(keys: YamlMap, change: YamlMap): YamlMap {
  const isNew = (key: string): boolean => change[key] !== undefined && keys[key] === undefined;
  return { ...((isNew('for') || isNew('if')) && { for: undefined, if: undefined }), ...keys, ...change };
}

function StepForm({ keys, onChange, scope: outer, notice }: StepFormProps & NoticeProp): ReactNode {
  const messages = b.workflows.does;
  const scope = withLoops(useDefinition(), outer, givenEntries(mapIn(keys.for)));
  const kind = kindOfStep(keys);
  const { Form } = KINDS[kind];
  const control = { keys, onChange };
  const [isLimited] = useState(kind === 'do' || keys.for !== undefined || keys.if !== undefined);
  const limits = (
    <Fold label={messages.limits} open={isLimited}>
      <LoopsEditor
        scope={outer}
        value={mapIn(keys.for)}
        onChange={(loops) =>
          onChange({ for: unlessEmpty(loops), skip_refused: unlessEmpty(loops) && keys.skip_refused })
        }
      />
      {keys.for !== undefined && (
        <FlagKey {...control} name="skip_refused" label={messages.skip} description={messages.skipHint} />
      )}
      <ConditionEditor
        name="if"
        label={messages.if}
        scope={scope}
        value={expressionIn(keys.if)}
        onChange={(text) => onChange({ if: text || undefined })}
      />
      <Fold label={messages.notes} open={keys.help !== undefined}>
        <TextKey {...control} name="label" label={messages.ownLabel} />
        <TextKey {...control} name="help" label={messages.ownHelp} />
      </Fold>
    </Fold>
  );
  return (
    <>
      {isLimited && limits}
      <Form {...control} scope={scope} notice={notice} />
      {!isLimited && limits}
    </>
  );
}

/** With the records that the steps so far have made and named, and the items that they have skipped. */
const scopeAfter = (draft: Draft, outer: ExpressionScope, steps: YamlMap[]): ExpressionScope =>
  steps.reduce((before, step) => {
    const loops = step.skip_refused ? givenEntries(mapIn(step.for)) : [];
    const item = withLoops(draft, before, loops).items?.get(loops.at(-1)?.[0] ?? '');
    const scope = item ? withItem(before, SKIPPED, { kind: 'list', of: item }) : before;
    const entity = step.as ? draft.app.entities.get(textIn(step.create)) : undefined;
    return entity ? withItem(scope, textIn(step.as), { kind: 'record', entity }) : scope;
  }, outer);

interface StepsEditorProps extends NoticeProp {
  label: string;
  steps: YamlMap[];
  onChange: (steps: YamlMap[]) => void;
  scope: ExpressionScope;
}

export function StepsEditor({ label, steps, onChange, scope, notice }: StepsEditorProps): ReactNode {
  const draft = useDefinition();
  const messages = b.workflows.does;
  const { rows, set, add, replace, remove } = useRows(steps, onChange);
  return (
    <Group name="do" label={label}>
      {rows.map(({ id, item: keys }, at) => {
        const title = textIn(keys.label) || messages.kinds[kindOfStep(keys)];
        const buttons = (
          <>
            {rows.length > 1 && <MoveButtons label={title} items={rows} index={at} onChange={set} />}
            <RemoveButton label={title} onRemove={() => remove(at)} />
          </>
        );
        return (
          <Card key={id} label={title} buttons={buttons}>
            <StepForm
              keys={keys}
              onChange={(change) => replace(at, changed(keys, change))}
              scope={scopeAfter(draft, scope, steps.slice(0, at))}
              notice={notice}
            />
          </Card>
        );
      })}
      <div className={classes.adders}>
        <AddButton label={messages.kinds.notify} onClick={() => add(notice)} />
        <AddButton label={messages.kinds.set} onClick={() => add(KINDS.set.blank)} />
        <AddMenu
          label={messages.more}
          entries={KIND_NAMES.slice(2).map((kind) => [messages.kinds[kind], () => add(KINDS[kind].blank)])}
        />
      </div>
    </Group>
  );
}
