/** A status field with its stages and steps while it is edited, and the edits that save it. */
import { quoted } from '../../../core/conditions/print.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { keysAt, namesIn } from '../../../core/editing/document.ts';
import { fieldPath, type Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newMemberName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { givenEntries, isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { isState } from '../../../core/fields/field-types.ts';
import { groupBy } from '../../../core/group-by.ts';
import { simplified } from '../../fields/options.ts';
import { checkedLabel, showAsColumn, showOnRecordPage } from '../fields/field-edits.ts';
import { choicesIn, newRow, valuesOf, valuesToWrite } from '../fields/value-rows.ts';
import { b } from '../messages.ts';
import {
  actionEdits,
  actionPath,
  newAction,
  readAction,
  stateFieldsOf,
  type ActionDraft,
  type ActionsDraft,
} from './action-draft.ts';
import { mapIn, unlessEmpty } from './keys.ts';
import { freeEditorsOf, withoutWriting } from './runners.ts';
import { inUsualOrder, suggestSteps } from './suggestions.ts';

/** A text column with more different values than this is no list of stages. */
export const MOST_STAGES = 20;

/** How many records hold each value. Null stands for an empty cell. */
export type Counts = Map<string | null, number>;

export interface Stage extends Choice {
  /** The stored values whose records will be in it. */
  holds: string[];
}

/** What the panel works on. */
export interface Subject {
  app: App;
  entity: Entity;
  /** The column that gives the stages and the records' values; null to start from nothing. */
  source: Field | null;
}

export interface WorkflowDraft extends ActionsDraft {
  /** The label of a field that is added. */
  label: string;
  stages: Stage[];
  /** The stage for records whose cell is empty, where that is not the first. */
  forEmpty: string | null;
  /** Whether the steps are still the suggested ones, and so follow the stages. */
  isSuggested: boolean;
}

/** The field that becomes the status, or is it already. A multiple choice stays as it is, and gets a status beside it. */
export const statusOf = ({ source }: Subject): Field | null => (source?.multiple ? null : source);

export const isNewWorkflow = ({ source }: Subject): boolean => !source || !isState(source);

const statusName = (subject: Subject, { label }: WorkflowDraft): string =>
  statusOf(subject)?.name ?? newMemberName(subject.entity, label);

const stageOf = (value: string): Stage => ({ ...choicesIn([value])[0]!, holds: [] });

const spellingKey = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');

/** Spellings that differ only in capitals or spaces are one stage, which takes the commonest. */
export function stagesOfText(counts: Counts): Stage[] {
  const stages = new Map<string, Stage>();
  for (const [text] of [...counts].sort(([, one], [, other]) => other - one)) {
    const value = text?.trim();
    if (!value) continue;
    const key = spellingKey(value);
    const stage = stages.get(key) ?? stageOf(value);
    stages.set(key, { ...stage, holds: [...stage.holds, text!] });
  }
  return [...stages.values()];
}

/** Choices that read alike, such as "approved" and "Approved" from one sheet, are one stage, which is the commonest. */
function stagesOfChoices(choices: Choice[], counts: Counts): Stage[] {
  return [...groupBy(choices, ({ label }) => spellingKey(label)).values()].map((alike) => ({
    ...alike.toSorted((one, other) => (counts.get(other.value) ?? 0) - (counts.get(one.value) ?? 0))[0]!,
    holds: alike.map(({ value }) => value),
  }));
}

function firstStages({ source }: Subject, counts: Counts): Stage[] {
  if (!source) return [];
  if (isState(source)) return source.values!.map((choice) => ({ ...choice, holds: [choice.value] }));
  const stages = source.values ? stagesOfChoices(source.values, counts) : stagesOfText(counts);
  // New records start in the first stage, which so takes the place of the default.
  const start = String(source.default ?? '');
  if (start && !source.values && !stages.some(({ value }) => value === start)) stages.push(stageOf(start));
  const isStart = ({ value, holds }: Stage): number => Number([value, ...holds].includes(start));
  return inUsualOrder(stages).toSorted((one, other) => isStart(other) - isStart(one));
}

/** Whoever could change the column can take each of them, until someone decides otherwise. */
export function suggestedActions({ app, source }: Subject, stages: Stage[]): ActionDraft[] {
  const runners = source ? freeEditorsOf(app, source) : [];
  return suggestSteps(stages).map(({ label, keys }) => newAction(label, keys, runners));
}

const storedSteps = ({ entity, source }: Subject): string[] =>
  [...entity.actions.values()]
    .filter(({ state, to }) => source && state === source && to)
    .map(({ name }) => name);

export function readWorkflow(subject: Subject, counts: Counts): WorkflowDraft {
  const { app, entity } = subject;
  const stages = firstStages(subject, counts);
  const isNew = isNewWorkflow(subject);
  const { status, stage } = b.workflows.workflow;
  const isTaken = [...entity.fields.values()].some(({ label }) => label === status);
  return {
    label: isTaken ? stage : status,
    stages,
    forEmpty: null,
    actions: isNew
      ? suggestedActions(subject, stages)
      : storedSteps(subject).map((name) => readAction(app, entity, name)),
    isSuggested: isNew,
    newFields: {},
    newRoles: {},
  };
}

/** Null where there is such a stage already. Its value is spelt as the others are. */
export function newStage(stages: Stage[], label: string): Stage | null {
  if (stages.some((stage) => simplified(stage.label) === simplified(label))) return null;
  const rows = [
    ...stages.flatMap(({ value, holds }) => [value, ...holds].map((held) => newRow('', held))),
    newRow(label),
  ];
  return { value: valuesOf(rows).at(-1)!, label: stageOf(label).label, holds: [] };
}

/** Steps that lead to the stage, or start only there, go with it. Its records move to `heir`. */
export function withoutStage(draft: WorkflowDraft, gone: Stage, heir?: Stage): Partial<WorkflowDraft> {
  const actions = draft.actions.flatMap((action) => {
    const from = namesIn(action.keys.from);
    if (action.keys.to === gone.value || (from.length === 1 && from[0] === gone.value)) return [];
    if (!from.includes(gone.value)) return [action];
    return [{ ...action, keys: { ...action.keys, from: from.filter((value) => value !== gone.value) } }];
  });
  const stages = draft.stages
    .filter((stage) => stage !== gone)
    .map((stage) => (stage === heir ? { ...stage, holds: [...stage.holds, ...gone.holds] } : stage));
  return { stages, actions, forEmpty: draft.forEmpty === gone.value ? null : draft.forEmpty };
}

/** For a multiple choice: the last stage among a record's values. */
function lastStageIn({ name }: Field, stages: Stage[], otherwise: string): string {
  const tests = stages
    .toReversed()
    .flatMap(({ value, holds }) =>
      holds.map((held) => `${quoted(held)} in ${name} ? ${quoted(value)} : null`),
    );
  return `coalesce(${[...tests, quoted(otherwise)].join(', ')})`;
}

/** A state has no default and no limits, and is never empty. */
const KEPT_KEYS = ['type', 'values', 'label', 'help', 'was', 'fill', 'map'];

export function statusEdits(subject: Subject, draft: WorkflowDraft): Edit[] {
  const { app, entity, source } = subject;
  const { stages, forEmpty } = draft;
  const [field, name] = [statusOf(subject), statusName(subject, draft)];
  const path = fieldPath(entity.name, name);
  const order = (choices: Choice[] = []): string => JSON.stringify(choices.map(({ value }) => value));
  if (!isNewWorkflow(subject) && order(field!.values) === order(stages)) return [];

  const written = source ? keysAt(app, fieldPath(entity.name, source.name)) : {};
  const values = valuesToWrite(
    stages.map((stage) => ({ ...newRow(), ...stage })),
    written.values,
  );
  const start = forEmpty ?? stages[0]?.value ?? '';
  const moved = stages.flatMap(({ value, holds }) =>
    holds.filter((held) => held !== value).map((held) => [held, value]),
  );
  const value: YamlMap = field
    ? {
        ...Object.fromEntries(
          givenEntries(written).filter(([key]) => isState(field) || KEPT_KEYS.includes(key)),
        ),
        type: 'state',
        values,
        ...(start !== stages[0]?.value && { fill: quoted(start) }),
        map: unlessEmpty({ ...mapIn(written.map), ...(Object.fromEntries(moved) as YamlMap) }),
      }
    : {
        type: 'state',
        label: labelToWrite(draft.label, name),
        values,
        fill: source ? lastStageIn(source, stages, start) : undefined,
      };

  // An object lists keys that are digits first, whatever their order.
  const hasDigits = isYamlMap(values) && stages.some((stage) => /^\d+$/.test(stage.value));
  const moves = (hasDigits ? stages : []).map((stage, to): Edit => ({
    kind: 'move',
    path: [...path, 'values', stage.value],
    to,
  }));
  // Once a table has two state fields, each action has to say which it means.
  const naming = [...entity.actions.values()]
    .filter(({ state }) => state && isNewWorkflow(subject))
    .map((action): Edit => ({
      kind: 'set',
      path: [...actionPath(entity, action.name), 'state'],
      value: action.state!.name,
    }));
  return [{ kind: 'set', path, value }, ...moves, ...naming];
}

export function workflowEdits(definition: Draft, subject: Subject, draft: WorkflowDraft): Edit[] {
  const { app, entity } = subject;
  const [field, name, isNew] = [statusOf(subject), statusName(subject, draft), isNewWorkflow(subject)];
  if (!field) checkedLabel(entity, draft.label);
  if (draft.stages.length < (isNew ? 2 : 1)) refuse(b.workflows.workflow.needsStages);
  const aimless = draft.actions.find(({ keys, label }) => keys.to === undefined && label.trim() !== '');
  if (aimless) refuse(b.workflows.steps.needsTo({ step: aimless.label }));

  const hasOthers = stateFieldsOf(entity).some((other) => other !== field);
  const actions = draft.actions.map((action) =>
    hasOthers ? { ...action, keys: { ...action.keys, state: name } } : action,
  );
  const losesStage = field?.values?.some(({ value }) => draft.stages.every((stage) => stage.value !== value));
  const status = statusEdits(subject, draft);
  const added = field ? null : makeEdit(definition, ...status);
  return [
    ...status,
    ...(added
      ? [
          ...showAsColumn(added, added.entities.get(entity.name)!, name),
          ...showOnRecordPage(app, entity, name),
        ]
      : []),
    ...actionEdits(
      app,
      entity,
      { ...draft, actions },
      {
        removed: storedSteps(subject).filter((step) => actions.every(({ stored }) => stored !== step)),
        tidy: field && isNew ? (grants) => withoutWriting(grants, field) : undefined,
        changedField: field && (isNew || losesStage) ? name : undefined,
      },
    ),
  ];
}
