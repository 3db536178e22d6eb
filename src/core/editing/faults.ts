/** The loader's faults in the words of someone who builds the app. Where a fault stands, and its code, tell its cause. */
import { editingMessages, type LanguageSource } from '../messages/topics.ts';
import type { Messages } from '../messages/types.ts';
import { textIn, valueIn } from './document.ts';
import type { FaultyEdit } from './draft.ts';
import { fits, type Path } from './path.ts';
import { partOf } from './removal.ts';
import { offsetsIn } from './splices.ts';
import { readDocument } from './write-document.ts';
import type { YamlValue } from './write-yaml.ts';
import { parse, pathAt } from './yaml-nodes.ts';

type FaultMessages = Messages<'editing'>['faults'];
type Cause = keyof FaultMessages['causes'];

const FIELDS = ['entities.*.fields.*', 'workflows.*.*.input.*', 'calls.*.input.*'];

const KINDS_OF_PART = {
  field: FIELDS,
  table: ['entities.*'],
  define: ['entities.*.define.*'],
  rule: ['rules.*.*'],
  action: ['workflows.*.*'],
  role: ['roles.*'],
  grant: ['roles.*.grants.*'],
  screen: ['screens.*'],
  tile: ['screens.*.tiles.*'],
  call: ['calls.*'],
  error: ['errors.*'],
};

/** Each is tested against the kind of part, the key within it and the code, such as `field min CONFLICT`. */
const CAUSES: [RegExp, Cause][] = [
  [/^define .* CYCLE/, 'defineCircle'],
  [/^field formula CYCLE/, 'formulaCircle'],
  [/^table title CYCLE/, 'titleCircle'],
  [/^role includes CYCLE/, 'roleCircle'],
  [/^table title CONFLICT/, 'title'],
  [/^table key CONFLICT/, 'key'],
  [/^field min CONFLICT/, 'bounds'],
  [/^field (min|max) BAD_VALUE/, 'bound'],
  [/^field (default|initial) (BAD_VALUE|CONFLICT|TYPE_MISMATCH)/, 'start'],
  [/^field pattern BAD_VALUE/, 'pattern'],
  [/^field values (BAD_VALUE|DUPLICATE)/, 'values'],
  [/^field currency BAD_VALUE/, 'currency'],
  [/^field (accept|max_size) BAD_VALUE/, 'files'],
  [/^field on_delete CONFLICT/, 'deletion'],
  [/^field owned CONFLICT/, 'lines'],
  [/^field (inverse|owned) DUPLICATE/, 'listName'],
  [/^field (map|fill) /, 'existing'],
  [/^rule (always|when) NOT_ALLOWED/, 'always'],
  [/^rule unique (BAD_VALUE|CONFLICT)/, 'unique'],
  [/^rule no_overlap (TYPE_MISMATCH|CONFLICT|MISSING_KEY)/, 'overlap'],
  [/^rule on CONFLICT/, 'inputsDiffer'],
  [/^(rule|action) on BAD_VALUE/, 'event'],
  [/^action every BAD_VALUE/, 'schedule'],
  [/^action input CONFLICT/, 'nobodyToAsk'],
  [/^action (from|to|state) /, 'stage'],
  [/^step (set|values) CONFLICT/, 'notSettable'],
  [/^step (run|input) (MISSING_KEY|UNKNOWN_NAME)/, 'answers'],
  [/^(step delete|grant can) CONFLICT/, 'notForAnyone'],
  [/^step notify TYPE_MISMATCH/, 'notPeople'],
  [/^step call TYPE_MISMATCH/, 'otherTable'],
  [/^screen fields MISSING_KEY/, 'unsendable'],
  [/^screen fields NOT_ALLOWED/, 'notAskable'],
  [/^screen (by|from|to|color) /, 'screenField'],
  [/^screen hours /, 'screenHours'],
  [/^screen (path |.* DUPLICATE)/, 'screenTaken'],
  [/^(tile|screen) (sum|avg|min|max|group|series|rows|columns) TYPE_MISMATCH/, 'figure'],
  [/^call (post|secret) /, 'setting'],
  [/^error /, 'sharedMessage'],
];

function causeAt(path: Path, code: string): Cause | undefined {
  const input = path.slice(0, 4);
  const part = fits(input, ...FIELDS) ? input : partOf(path);
  const kind = Object.entries(KINDS_OF_PART).find(([, patterns]) => fits(part, ...patterns))?.[0];
  const place = `${kind ?? (part.at(-2) === 'do' ? 'step' : '')} ${path[part.length] ?? ''} ${code}`;
  return CAUSES.find(([pattern]) => pattern.test(place))?.[1];
}

/** What a fault's code alone says. */
export function faultInWords(code: string, language?: LanguageSource): string {
  const codes: Record<string, string> = editingMessages(language).faults.codes;
  return codes[code] ?? codes.other!;
}

export interface ExplainedFault {
  /** The field, rule or other part that has it. */
  part: Path;
  /** What is wrong, and what to do. */
  sentence: string;
  /** The loader's own words. */
  detail: string;
}

/** Also gives the faulty file's data, by which its parts can be named. */
export function explainFaults(
  { source, problems }: FaultyEdit,
  language?: LanguageSource,
): { document: YamlValue; faults: ExplainedFault[] } {
  const { causes, inMessage } = editingMessages(language).faults;
  const [document, offsetOf] = [readDocument(source), offsetsIn(source)];
  const faults = problems.map((problem): ExplainedFault => {
    const path = pathAt(source, parse(source).contents, offsetOf(problem));
    const cause = causeAt(path, problem.code);
    const isMessage = path.at(-1) === 'message' && /[{}]/.test(textIn(valueIn(document, path)));
    const sentence = cause ? causes[cause] : isMessage ? inMessage : faultInWords(problem.code, language);
    return { part: partOf(path), sentence, detail: problem.message };
  });
  return { document, faults };
}
