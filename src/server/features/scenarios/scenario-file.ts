import type { Cursor, Keys } from '../../../core/definition/cursor.ts';
import { parseYaml } from '../../../core/definition/parse-yaml.ts';
import { formatProblem, Problems, TooManyProblems } from '../../../core/definition/problems.ts';
import type { Shape } from '../../../core/definition/shape.ts';
import { Refusal } from '../../../core/protocol/problems.ts';

const shape = <K extends string>(name: string, keys: readonly K[]): Shape & { keys: Record<K, object> } => ({
  name,
  keys: Object.fromEntries(keys.map((key) => [key, {}])) as Record<K, Record<string, unknown>>,
});

/** What each kind of step may have besides `by`, `as` and the expectations. */
const KEYS_OF_VERB = {
  create: ['values', 'confirm'],
  update: ['values', 'confirm'],
  run: ['record', 'input', 'confirm'],
  delete: ['confirm'],
  restore: ['confirm'],
  read: [],
  list: ['filter', 'search', 'sort'],
  choices: ['record', 'values'],
  history: [],
  call: ['input'],
  notices: [],
  sent: [],
  at: [],
  wait: [],
} as const;

export type ScenarioVerb = keyof typeof KEYS_OF_VERB;

const VERBS = Object.keys(KEYS_OF_VERB) as ScenarioVerb[];
const COMMON = ['by', 'as', 'expect', 'count', 'hidden', 'error', 'warning', 'message', 'field'] as const;
const GIVE_NO_RECORD: ScenarioVerb[] = ['delete', 'history', 'call', 'notices', 'sent'];
const STEP = shape('a step', [...VERBS, ...Object.values(KEYS_OF_VERB).flat(), ...COMMON]);
const FILE = shape('a scenario file', ['now', 'people', 'setup', 'scenarios']);

export interface ScenarioStep {
  verb: ScenarioVerb;
  /** The verb's own value. */
  subject: string;
  keys: Keys<typeof STEP>;
  /** `file:line` */
  place: string;
}

export interface ScenarioFile {
  path: string;
  now: string | undefined;
  people: { name: string; values: Cursor; place: string }[];
  setup: ScenarioStep[];
  scenarios: { title: string; steps: ScenarioStep[] }[];
}

function readStep(path: string, cursor: Cursor): ScenarioStep[] {
  const keys = cursor.keys(STEP);
  const verb = VERBS.find((name) => keys[name]);
  if (!verb)
    return cursor.report('MISSING_KEY', 'This step does nothing.', `Add one of ${VERBS.join(', ')}.`) ?? [];
  const givesRecords = !GIVE_NO_RECORD.includes(verb);
  const common =
    verb === 'at' || verb === 'wait'
      ? []
      : COMMON.filter((key) => givesRecords || (key !== 'as' && key !== 'hidden'));
  const allowed: string[] = [verb, ...KEYS_OF_VERB[verb], ...common];
  for (const [key, stray] of Object.entries(keys)) {
    if (!allowed.includes(key))
      stray?.reportKey('CONFLICT', `"${key}" does not go with "${verb}".`, 'Start a new step with "- ".');
  }
  const expectsRefusal = keys.error ?? keys.warning;
  const idle = expectsRefusal
    ? (keys.expect ?? keys.count ?? keys.hidden ?? keys.as)
    : (keys.message ?? keys.field);
  idle?.reportKey(
    'CONFLICT',
    `"${idle.key}" would never be looked at, since the step is expected to ${expectsRefusal ? 'be refused' : 'succeed'}.`,
  );
  keys.confirm?.flag();
  if (verb === 'run' && !keys.record) cursor.report('MISSING_KEY', '"run" needs "record".');
  return [{ verb, subject: keys[verb]?.text() ?? '', keys, place: `${path}:${cursor.line}` }];
}

/** Reads a scenario file, or refuses it with all of its faults. */
export function readScenarioFile(path: string, text: string): ScenarioFile {
  const problems = new Problems(text.replace(/^\uFEFF/, ''));
  try {
    const keys = parseYaml(problems)?.keys(FILE) ?? {};
    const steps = (cursor: Cursor | undefined): ScenarioStep[] =>
      (cursor?.items() ?? []).flatMap((item) => readStep(path, item));
    const file: ScenarioFile = {
      path,
      now: keys.now?.text(),
      people: (keys.people?.entries() ?? []).map((values) => ({
        name: values.key,
        values,
        place: `${path}:${values.asKey().line}`,
      })),
      setup: steps(keys.setup),
      scenarios: (keys.scenarios?.entries() ?? []).map((cursor) => {
        if (cursor.items().length === 0) cursor.reportKey('BAD_VALUE', 'This scenario has no steps.');
        return { title: cursor.key, steps: steps(cursor) };
      }),
    };
    if (problems.count === 0) return file;
  } catch (error) {
    if (!(error instanceof TooManyProblems)) throw error;
  }
  throw new Refusal(
    'INVALID',
    problems
      .list()
      .map((problem) => formatProblem(path, problem))
      .join('\n'),
  );
}
