/** What the builder proposes: the order of stages, the steps between them, and whom to tell what. */
import {
  declaredFields,
  fieldOf,
  type App,
  type Entity,
  type Field,
  type Input,
} from '../../../core/definition/model.ts';
import { leadsToMe } from '../../../core/editing/access/ownership.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { simplified, type Option } from '../../fields/options.ts';
import { b } from '../messages.ts';
import { fieldsAlong } from '../screens/field-paths.ts';

type StageKind = keyof typeof b.workflows.stageWords;

const STAGE_KINDS: StageKind[] = ['starts', 'reviews', 'approvals', 'later', 'pauses', 'refusals', 'stops'];
const OFF_THE_PATH: StageKind[] = ['pauses', 'refusals', 'stops'];

/** Each list reads "Approved: Approve, Accepted: Accept": a usual stage, and what the step to it is called. */
const KNOWN_STAGES = STAGE_KINDS.flatMap((kind) =>
  b.workflows.stageWords[kind].split(', ').map((entry) => {
    const [word, verb] = entry.split(': ') as [string, string?];
    return { kind, word: simplified(word), verb };
  }),
);

const rankOf = ({ label }: Choice): number =>
  KNOWN_STAGES.findIndex(({ word }) => word === simplified(label));
const kindOf = (stage: Choice): StageKind | undefined => KNOWN_STAGES[rankOf(stage)]?.kind;
const isOnThePath = (stage: Choice): boolean => !OFF_THE_PATH.includes(kindOf(stage)!);

/** A sheet lists its values as they come. Usual stages take their usual order, and any others keep their places. */
export function inUsualOrder<Stage extends Choice>(stages: Stage[]): Stage[] {
  const isUsual = (stage: Stage): boolean => rankOf(stage) >= 0 && isOnThePath(stage);
  const usual = stages.filter(isUsual).toSorted((one, other) => rankOf(one) - rankOf(other));
  const path = stages.filter(isOnThePath).map((stage) => (isUsual(stage) ? usual.shift()! : stage));
  return [...path, ...stages.filter((stage) => !isOnThePath(stage))];
}

export interface SuggestedStep {
  label: string;
  keys: YamlMap;
  /** Whether it approves or refuses, which those who ask should not do. */
  decides: boolean;
}

/** From each stage to the next, and aside to those that refuse, pause or stop. */
export function suggestSteps(stages: Choice[]): SuggestedStep[] {
  const path = stages.filter((stage, at) => at === 0 || isOnThePath(stage));
  const approval = path.findIndex((stage) => kindOf(stage) === 'approvals');
  const open = path.slice(0, Math.max(1, path.length - 1));
  function step(from: Choice[], to: Choice, inbox?: false, label?: string): SuggestedStep {
    const values = from.map(({ value }) => value);
    return {
      label: label ?? KNOWN_STAGES[rankOf(to)]?.verb ?? b.workflows.steps.markAs({ stage: to.label }),
      keys: { from: values.length === 1 ? values[0] : values, to: to.value, inbox },
      decides: !label && (kindOf(to) === 'approvals' || kindOf(to) === 'refusals'),
    };
  }
  const onward = path.slice(1).map((stage, at) => step([path[at]!], stage));
  const aside = (kind: StageKind): Choice[] =>
    stages.filter((stage) => !path.includes(stage) && kindOf(stage) === kind);
  const refusals = aside('refusals').map((stage) => step(approval > 0 ? [path[approval - 1]!] : open, stage));
  const working = open.at(-1)!;
  return [
    ...onward.toSpliced(approval > 0 ? approval : onward.length, 0, ...refusals),
    ...aside('pauses').flatMap((stage) => [
      step([working], stage, false),
      step([stage], working, undefined, b.workflows.steps.resume),
    ]),
    ...aside('stops').map((stage) => step(open, stage, false)),
  ];
}

/** The people whom a record names, itself or through one link, as expressions. Its maker is the last. */
export function peopleOf({ user }: App, entity: Entity): Option[] {
  const links = declaredFields(entity).filter(({ target }) => target);
  const maker = fieldOf(entity, 'created_by');
  return [
    ...(entity === user ? [{ value: 'self', label: b.workflows.who.themselves }] : []),
    ...links
      .filter(({ target }) => target === user)
      .toSorted((one, other) => Number(one.readonly) - Number(other.readonly))
      .map(({ name, label }) => ({ value: name, label })),
    ...links
      .filter(({ multiple }) => !multiple)
      .flatMap((link) =>
        declaredFields(link.target!)
          .filter(({ target }) => target === user)
          .map(({ name, label }) => ({ value: `${link.name}.${name}`, label: `${link.label} › ${label}` })),
      ),
    { value: maker.name, label: maker.label },
  ];
}

/** The condition that the acting person is one whom `peopleOf` gives by this path. */
export const namesMe = (entity: Entity, path: string): string => leadsToMe(fieldsAlong(entity, path) ?? []);

const plain = (text: string): string => text.replace(/[{}]/g, '$&$&');

/** "Laptop is now Rejected. Reason: …" `status` is the field whose stage the action changes, if it does. */
export function suggestNotice(
  entity: Entity,
  action: string,
  status: Field | undefined,
  inputs: Input[],
): string {
  const { title } = entity;
  const record = title ? `{${title.name}}` : plain(entity.label);
  const news = status
    ? b.workflows.notice.isNow({ record, stage: `{${status.name}}` })
    : b.workflows.notice.about({ record, action: plain(action.trim() || entity.label) });
  const answers = inputs.filter((input) => input.required && !isFile(input));
  return [news, ...answers.map(({ name, label }) => `${plain(label)}: {input.${name}}`)].join(' ');
}
