import type { App } from '../definition/model.ts';
import type { DefinitionProblem } from '../definition/problems.ts';
import { planMessages } from '../messages/topics.ts';
import { perObject } from '../per-object.ts';
import {
  disclosingChoices,
  disclosingConditions,
  disclosingFormulas,
  disclosingInitials,
  disclosingSteps,
  disclosingUniqueness,
} from './disclosure.ts';
import { publicRisks } from './public-access.ts';
import { unwritableRequiredFields } from './required-fields.ts';
import { tableScans } from './scans.ts';
import { unreadableOnScreens } from './screens.ts';
import { unusedConstants, unusedErrors } from './unused.ts';
import { located, type Warning } from './warnings.ts';
import { unreachableStates, unrunnableActions } from './workflows.ts';

const MOST_WARNINGS = 200;

/** The gravest first, so that they are never among those that are cut off. */
const ANALYSES = [
  publicRisks,
  disclosingFormulas,
  disclosingInitials,
  disclosingChoices,
  disclosingSteps,
  disclosingConditions,
  disclosingUniqueness,
  unwritableRequiredFields,
  unrunnableActions,
  unreachableStates,
  unreadableOnScreens,
  tableScans,
  unusedErrors,
  unusedConstants,
];

const warningsOf = perObject((app: App) => ANALYSES.flatMap((analysis) => analysis(app)));

/** What is allowed in a definition but probably not meant, as warnings in the order of the file. */
export function analyse(app: App): DefinitionProblem[] {
  return located(app, warningsOf(app).slice(0, MOST_WARNINGS));
}

/** The warnings that a change brings, the gravest first. One that is only renamed or relabelled is not new. */
export function newWarnings(before: App, after: App): Warning[] {
  const { warnings: messages } = planMessages(after);
  const known = new Set(warningsOf(before).flatMap(({ message, say }) => [message, say(messages)]));
  return warningsOf(after)
    .filter(({ message, say }) => !known.has(message) && !known.has(say(messages)))
    .slice(0, MOST_WARNINGS);
}
