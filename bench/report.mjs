// The figures and the verdicts, as Markdown.
import { median } from './load.mjs';
import { DATABASES } from './targets.mjs';

export const LABELS = {
  sqlite: 'SQLite',
  postgres: 'PostgreSQL',
  baseline: 'Baseline',
  directus: 'Directus',
};

export const shown = (number) =>
  number.toLocaleString(
    'en',
    number >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );

export function table(header, rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

function figureCell(values) {
  if (!values) return '';
  if (values.length === 0) return 'failed';
  const spread = values.length > 1 ? ` (${shown(Math.min(...values))}–${shown(Math.max(...values))})` : '';
  return shown(median(values)) + spread;
}

const BOUNDS = {
  least: { words: 'at least', holds: (value, bound) => value >= bound },
  most: { words: 'at most', holds: (value, bound) => value <= bound },
  under: { words: 'under', holds: (value, bound) => value < bound },
};

function targetRow(target, samples, databases) {
  const kind = Object.keys(BOUNDS).find((one) => one in target);
  const boundOn = (database) => (typeof target[kind] === 'number' ? target[kind] : target[kind][database]);
  const withUnit = (number) => `${shown(number)} ${target.unit ?? '×'}`;
  const medianOf = (figure, contender) => median(samples.get(figure)?.get(contender) ?? []);
  const cell = (database) => {
    if (boundOn(database) === undefined) return '';
    const value = target.of(medianOf, database);
    if (Number.isNaN(value)) return 'not measured';
    return `${withUnit(value)}, ${BOUNDS[kind].holds(value, boundOn(database)) ? 'met' : '**missed**'}`;
  };
  const bounds = new Set(databases.map(boundOn).filter((bound) => bound !== undefined));
  const wanted = `${BOUNDS[kind].words} ${[...bounds].map(withUnit).join(' and ')}`;
  return bounds.size > 0 ? [[target.what, wanted, ...databases.map(cell)]] : [];
}

export function report({ samples, failures }, targets, names) {
  const databases = DATABASES.filter((database) => names.includes(database));
  const labelsOf = (some) => some.map((name) => LABELS[name]);
  const figures = [...samples].map(([figure, of]) => [
    figure,
    ...names.map((name) => figureCell(of.get(name))),
  ]);
  const verdicts = targets.flatMap((target) => targetRow(target, samples, databases));
  return [
    table(['Median (lowest–highest)', ...labelsOf(names)], figures),
    ...(verdicts.length > 0 ? [table(['Measured', 'Target', ...labelsOf(databases)], verdicts)] : []),
    ...failures.map(
      ({ figure, contender, message }) => `Failed on ${LABELS[contender]}: ${figure}. ${message}`,
    ),
  ].join('\n\n');
}
