import type { FieldValue } from './records.ts';

export interface Condition {
  path: string;
  operator: string;
  value: FieldValue;
}

/**
 * Stands where a condition was that cannot be kept or shown. Leaving it out would let rows into the view that do not
 * belong there. No field has this name, so no table can apply it.
 */
export const UNAVAILABLE_CONDITION: Condition = { path: '_', operator: 'unavailable', value: null };

/** How a person has arranged a table. All of it lives in the URL. */
export interface TableView {
  search: string;
  conditions: Condition[];
  /** Whether one condition is enough. */
  any: boolean;
  /** Null leaves the screen's own. */
  sort: string[] | null;
  columns: string[] | null;
  pinned: string[];
  /** In pixels, for the columns that were resized. */
  widths: Record<string, number>;
  group: string | null;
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
  saved: null,
  within: null,
};

export function sortPath(key: string): string {
  return key.replace(/^-/, '');
}

/** A condition is `path:operator:value`, and one on several values has a line for each. */
function readCondition(text: string): Condition {
  const [, path, operator, value = ''] = /^([\w.]+):(\w+)(?::(.*))?$/s.exec(text) ?? [];
  if (!path || !operator) return UNAVAILABLE_CONDITION;
  return { path, operator, value: value.endsWith('\n') ? value.split('\n').slice(0, -1) : value || null };
}

function writeCondition({ path, operator, value }: Condition): string {
  const text = Array.isArray(value) ? value.map((item) => `${item}\n`).join('') : String(value ?? '');
  return `${path}:${operator}${text && `:${text}`}`;
}

function readWidth(text: string): [string, number][] {
  const [, path, width] = /^([\w.]+):(\d{2,4})$/.exec(text) ?? [];
  return path ? [[path, Number(width)]] : [];
}

export function readView(queryString: string): TableView {
  const params = new URLSearchParams(queryString);
  const list = (name: string): string[] | null => params.get(name)?.split(',').filter(Boolean) ?? null;
  const within = params.get('within');
  return {
    search: params.get('search') ?? '',
    conditions: params.getAll('where').filter(Boolean).map(readCondition),
    any: params.get('match') === 'any',
    sort: list('sort'),
    columns: list('columns'),
    pinned: list('pinned') ?? [],
    widths: Object.fromEntries((list('widths') ?? []).flatMap(readWidth)),
    group: params.get('group') || null,
    saved: params.get('view') || null,
    within: within ? { screen: within, label: params.get('label') ?? '' } : null,
  };
}

export function writeView(view: TableView): string {
  const params = new URLSearchParams();
  if (view.within) params.set('within', view.within.screen);
  if (view.within?.label) params.set('label', view.within.label);
  if (view.search) params.set('search', view.search);
  for (const condition of view.conditions) params.append('where', writeCondition(condition));
  if (view.any) params.set('match', 'any');
  if (view.sort) params.set('sort', view.sort.join(','));
  if (view.columns) params.set('columns', view.columns.join(','));
  if (view.pinned.length > 0) params.set('pinned', view.pinned.join(','));
  const widths = Object.entries(view.widths).map(([path, width]) => `${path}:${width}`);
  if (widths.length > 0) params.set('widths', widths.join(','));
  if (view.group) params.set('group', view.group);
  if (view.saved) params.set('view', view.saved);
  const text = params.toString().replaceAll('%3A', ':').replaceAll('%2C', ',');
  return text && `?${text}`;
}
