import { UNITS, type Shift } from '../conditions/model.ts';
import { CHARTS, TOTALS, type Total } from './constants.ts';
import type { FieldValue } from './records.ts';

export interface Condition {
  path: string;
  operator: string;
  value: FieldValue;
  /** In place of a value: `me`, `today`, or the path of another field. */
  other?: string;
  /** Moves `other`, where that is a date. The amount is empty until it is typed. */
  shift?: Omit<Shift, 'amount'> & { amount: string };
}

export interface ConditionGroup {
  any: boolean;
  denied: boolean;
  conditions: Filter[];
}

export type Filter = Condition | ConditionGroup;

export const allConditions = (filters: Filter[]): Condition[] =>
  filters.flatMap((filter) => ('conditions' in filter ? allConditions(filter.conditions) : filter));

/** Changes each condition, or with null removes it. A group goes with its last condition. */
export function mapConditions(
  filters: Filter[],
  change: (condition: Condition) => Condition | null,
): Filter[] {
  return filters.flatMap((filter): Filter | [] => {
    if (!('conditions' in filter)) return change(filter) ?? [];
    const conditions = mapConditions(filter.conditions, change);
    return conditions.length > 0 ? { ...filter, conditions } : [];
  });
}

/**
 * Stands where a condition was that cannot be kept or shown. Leaving it out would let rows into the view that do not
 * belong there. No field has this name, so no table can apply it.
 */
export const UNAVAILABLE_CONDITION: Condition = { path: '_', operator: 'unavailable', value: null };

export const REPORT_FORMS = ['pivot', ...CHARTS] as const;
export type ReportForm = (typeof REPORT_FORMS)[number];

/** A pivot or a chart in place of a table's rows. */
export interface Report {
  form: ReportForm;
  /** Groupings, such as `owner` or `spent_on:month`. A chart draws the first of each. */
  rows: string[];
  columns: string[];
  /** Null for a count. */
  measure: { total: Total; path: string } | null;
}

/** How a person has arranged a table. All of it lives in the URL. */
export interface TableView {
  search: string;
  conditions: Filter[];
  /** Whether one condition is enough. */
  any: boolean;
  /** Null leaves the screen's own. */
  sort: string[] | null;
  columns: string[] | null;
  pinned: string[];
  /** In pixels, for the columns that were resized. */
  widths: Record<string, number>;
  group: string | null;
  /** What the footer works out for a column, where a person has chosen. */
  totals: Record<string, Total | 'none'>;
  report: Report | null;
  /** The saved view that this one started from. */
  saved: string | null;
  /** The records behind a dashboard's figure, in place of all. */
  within: { screen: string; label: string } | null;
}

export const PLAIN_VIEW: TableView = {
  search: '',
  conditions: [],
  any: false,
  sort: null,
  columns: null,
  pinned: [],
  widths: {},
  group: null,
  totals: {},
  report: null,
  saved: null,
  within: null,
};

export function sortPath(key: string): string {
  return key.replace(/^-/, '');
}

const DEEPEST_GROUP = 8;
const WITH_OTHER = new RegExp(`^([\\w.]+):(\\w+)@([\\w.]+)(?:([+-])(-?\\d*)(${UNITS.join('|')}))?$`);

/**
 * A condition is `path:operator:value`, and one on several values has a line for each. `owner:is@me` and
 * `due:before@today-7days` compare with something other than a value.
 */
function readCondition(text: string): Condition {
  const [, path, operator, value = ''] = /^([\w.]+):(\w+)(?::(.*))?$/s.exec(text) ?? [];
  if (path && operator)
    return { path, operator, value: value.endsWith('\n') ? value.split('\n').slice(0, -1) : value || null };
  const [, subject, name, other, sign, amount, unit] = WITH_OTHER.exec(text) ?? [];
  if (!subject || !name) return UNAVAILABLE_CONDITION;
  const shift = { sign, amount, unit } as Condition['shift'];
  return { path: subject, operator: name, value: null, other, ...(sign && { shift }) };
}

/** A group stands between an entry such as `(any` or `(not_all`, and the entry `)`. */
function readFilters(entries: string[]): Filter[] {
  const open: Filter[][] = [[]];
  for (const entry of entries) {
    const [, not, match] = /^\((not_)?(all|any)$/.exec(entry) ?? [];
    if (match && open.length <= DEEPEST_GROUP) {
      const group: ConditionGroup = { any: match === 'any', denied: not !== undefined, conditions: [] };
      open.at(-1)!.push(group);
      open.push(group.conditions);
    } else if (entry === ')' && open.length > 1) open.pop();
    else open.at(-1)!.push(readCondition(entry));
  }
  // An address that was cut short may have lost conditions.
  return open.length > 1 ? [...open[0]!, UNAVAILABLE_CONDITION] : open[0]!;
}

function writeFilter(filter: Filter): string[] {
  if ('conditions' in filter)
    return [
      `(${filter.denied ? 'not_' : ''}${filter.any ? 'any' : 'all'}`,
      ...filter.conditions.flatMap(writeFilter),
      ')',
    ];
  const { path, operator, value, other, shift } = filter;
  if (other) return [`${path}:${operator}@${other}${shift ? shift.sign + shift.amount + shift.unit : ''}`];
  const text = Array.isArray(value) ? value.map((item) => `${item}\n`).join('') : String(value ?? '');
  return [`${path}:${operator}${text && `:${text}`}`];
}

function readWidth(text: string): [string, number][] {
  const [, path, width] = /^([\w.]+):(\d{2,4})$/.exec(text) ?? [];
  return path ? [[path, Number(width)]] : [];
}

function readTotal(text: string): [string, Total | 'none'][] {
  const [path = '', given] = text.split(':');
  const total = [...TOTALS, 'none' as const].find((one) => one === given);
  return total ? [[path, total]] : [];
}

function readReport(params: URLSearchParams): Report | null {
  const form = REPORT_FORMS.find((one) => one === params.get('show'));
  if (!form) return null;
  const list = (name: string): string[] => params.get(name)?.split(',').filter(Boolean) ?? [];
  const [path = '', total = 'none'] = readTotal(params.get('figure') ?? '')[0] ?? [];
  return {
    form,
    rows: list('down'),
    columns: list('across'),
    measure: total === 'none' ? null : { total, path },
  };
}

function writeReport(params: URLSearchParams, { form, rows, columns, measure }: Report): void {
  params.set('show', form);
  if (rows.length > 0) params.set('down', rows.join(','));
  if (columns.length > 0) params.set('across', columns.join(','));
  if (measure) params.set('figure', `${measure.path}:${measure.total}`);
}

export function readView(queryString: string): TableView {
  const params = new URLSearchParams(queryString);
  const list = (name: string): string[] | null => params.get(name)?.split(',').filter(Boolean) ?? null;
  const within = params.get('within');
  return {
    search: params.get('search') ?? '',
    conditions: readFilters(params.getAll('where').filter(Boolean)),
    any: params.get('match') === 'any',
    sort: list('sort'),
    columns: list('columns'),
    pinned: list('pinned') ?? [],
    widths: Object.fromEntries((list('widths') ?? []).flatMap(readWidth)),
    group: params.get('group') || null,
    totals: Object.fromEntries((list('totals') ?? []).flatMap(readTotal)),
    report: readReport(params),
    saved: params.get('view') || null,
    within: within ? { screen: within, label: params.get('label') ?? '' } : null,
  };
}

export function writeView(view: TableView): string {
  const params = new URLSearchParams();
  if (view.within) params.set('within', view.within.screen);
  if (view.within?.label) params.set('label', view.within.label);
  if (view.search) params.set('search', view.search);
  for (const entry of view.conditions.flatMap(writeFilter)) params.append('where', entry);
  if (view.any) params.set('match', 'any');
  if (view.sort) params.set('sort', view.sort.join(','));
  if (view.columns) params.set('columns', view.columns.join(','));
  if (view.pinned.length > 0) params.set('pinned', view.pinned.join(','));
  const widths = Object.entries(view.widths).map(([path, width]) => `${path}:${width}`);
  if (widths.length > 0) params.set('widths', widths.join(','));
  if (view.group) params.set('group', view.group);
  const totals = Object.entries(view.totals).map(([path, total]) => `${path}:${total}`);
  if (totals.length > 0) params.set('totals', totals.join(','));
  if (view.report) writeReport(params, view.report);
  if (view.saved) params.set('view', view.saved);
  const text = params.toString().replaceAll('%3A', ':').replaceAll('%2C', ',');
  return text && `?${text}`;
}
