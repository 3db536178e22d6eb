import { suggest } from '../../core/suggest.ts';
import { badRequest } from '../records/read/filter.ts';

interface Values {
  text: string;
  /** Separated by commas, or given several times. */
  names: string[];
  /** Given several times, since an expression may hold commas. */
  texts: string[];
  count: number;
  flag: boolean;
}

/** The query parameters of a route. The parser and the OpenAPI document both follow these. */
export type Parameters = Record<string, { kind: keyof Values; description: string }>;

export type Given<P extends Parameters> = { [Name in keyof P]?: Values[P[Name]['kind']] };

export const CRITERIA = {
  filter: { kind: 'text', description: "An expression, such as status == 'open' && total > 100." },
  search: { kind: 'text', description: 'Words that must all occur in the record, in any letter case.' },
  screen: { kind: 'text', description: 'The name of a screen whose where applies too.' },
} as const satisfies Parameters;

export const SHAPE = {
  fields: { kind: 'names', description: 'Only these fields. A path such as owner.name expands its refs.' },
  expand: { kind: 'names', description: 'Refs and lists to give as records.' },
  titles: { kind: 'flag', description: 'Adds _title, and _titles for the refs, to every record.' },
} as const satisfies Parameters;

export const PAGE = {
  limit: { kind: 'count', description: 'The most items in the page. Default: 50.' },
  after: { kind: 'text', description: 'The next of the page before.' },
} as const satisfies Parameters;

export const LIST = {
  ...CRITERIA,
  ...SHAPE,
  ...PAGE,
  sort: {
    kind: 'names',
    description: 'Fields or paths, with - before those that descend. Default: oldest first.',
  },
  offset: { kind: 'count', description: 'How many records to skip.' },
  count: { kind: 'flag', description: 'Adds total.' },
  for: {
    kind: 'text',
    description: 'Only what this ref may be set to: entity.field, or entity.action.input.',
  },
  record: { kind: 'text', description: 'With for, the id of the record that has the ref.' },
  with: { kind: 'text', description: "With for, that record's unsaved values as a JSON object." },
} as const satisfies Parameters;

export const AGGREGATE = {
  ...CRITERIA,
  group: {
    kind: 'texts',
    description: 'A field or an expression to group by. Given several times, key is a list.',
  },
  sum: { kind: 'names', description: 'Fields to add up.' },
  avg: { kind: 'names', description: 'Fields to average.' },
  min: { kind: 'names', description: 'Fields to find the least of.' },
  max: { kind: 'names', description: 'Fields to find the greatest of.' },
} as const satisfies Parameters;

export const DEFAULTS = {
  with: { kind: 'text', description: "The new record's unsaved values as a JSON object." },
  action: { kind: 'text', description: "Asks about this action's inputs instead." },
  record: { kind: 'text', description: 'With action, the id of the record to run it on.' },
} as const satisfies Parameters;

export const WRITE = {
  ...SHAPE,
  dry_run: { kind: 'flag', description: 'Answers as the write would, and changes nothing.' },
  confirm: { kind: 'flag', description: 'Accepts warnings.' },
} as const satisfies Parameters;

function parseValue(name: string, kind: keyof Values, texts: string[]): Values[keyof Values] {
  if (kind === 'texts') return texts;
  if (kind === 'names')
    return texts
      .flatMap((text) => text.split(','))
      .map((part) => part.trim())
      .filter(Boolean);
  const [text = '', second] = texts;
  if (second !== undefined) throw badRequest(`${name} is given more than once.`);
  if (kind === 'count' && !/^\d{1,15}$/.test(text)) throw badRequest(`${name} must be a whole number.`);
  if (kind === 'flag' && text !== 'true' && text !== 'false') throw badRequest(`${name} is true or false.`);
  return kind === 'count' ? Number(text) : kind === 'flag' ? text === 'true' : text;
}

/** An unknown parameter is refused: a misspelt filter that was ignored would give wrong records without a word. */
export function readParameters<P extends Parameters>(url: string, known: P): Given<P> {
  if (!url.includes('?')) return {};
  const query = new URLSearchParams(url.slice(url.indexOf('?')));
  const given: Record<string, unknown> = {};
  for (const name of new Set(query.keys())) {
    if (!Object.hasOwn(known, name))
      throw badRequest(
        `There is no parameter "${name.slice(0, 100)}" here.`,
        suggest(name, Object.keys(known)),
      );
    const { kind } = known[name]!;
    const texts = query
      .getAll(name)
      .filter((text) => text.trim() !== '' || kind === 'flag' || kind === 'count');
    if (texts.length > 0) given[name] = parseValue(name, kind, texts);
  }
  return given as Given<P>;
}
