import type { Limits } from '../limits.ts';
import { CHARTS } from '../protocol/constants.ts';
import type { Cursor, Keys } from './cursor.ts';
import { loadGrouping, loadMeasure, loadPivot } from './load-summaries.ts';
import { Loader } from './loader.ts';
import type { App } from './model.ts';
import { parseYaml } from './parse-yaml.ts';
import { Problems, TooManyProblems } from './problems.ts';
import { SCREENS, TILE } from './screen-shapes.ts';
import { isEmbeddable, summaryOf, type DashboardScreen, type FigureTile, type Summary } from './screens.ts';

type Tile = DashboardScreen['tiles'][number];
type TileKeys = Keys<typeof TILE>;

function loadScreenTile({ app, faulty }: Loader, cursor: Cursor, keys: TileKeys): Tile | undefined {
  for (const [key, other] of Object.entries(keys))
    if (!['screen', 'label'].includes(key))
      other.reportKey('CONFLICT', `A tile that shows a screen cannot have "${key}".`, 'Remove it.');
  if (faulty.has(`screens.${String(cursor.scalar)}`)) return undefined;
  const listings = app.screens.filter(isEmbeddable);
  const name = cursor.oneOf(
    listings.map((screen) => screen.name),
    'table, board, calendar, timeline or pivot',
  );
  const screen = listings.find((candidate) => candidate.name === name);
  return screen && { type: 'screen', label: keys.label?.text() ?? screen.label, screen };
}

function loadFigure(loader: Loader, name: string, cursor: Cursor, keys: TileKeys): FigureTile | undefined {
  if (!keys.entity) return cursor.report('MISSING_KEY', 'A tile needs "entity" or "screen".');
  const entity = loader.entity(keys.entity);
  if (!entity) return undefined;
  const place = { entity, place: 'a tile', names: ['me' as const] };
  const measure = loadMeasure(loader, keys, entity, 'tile');
  const group = loadGrouping(loader, keys.group, place);
  for (const needy of keys.group ? [] : [keys.chart, keys.series])
    needy?.reportKey('MISSING_KEY', 'A chart needs "group".', 'Add "group: …".');
  const chart = keys.chart?.oneOf(CHARTS, 'chart') as FigureTile['chart'] | undefined;
  if (chart === 'pie') keys.series?.reportKey('CONFLICT', 'A pie has one series.', 'Use bars or a line.');
  return {
    type: 'figure',
    name,
    label: keys.label?.text() ?? measure?.path.at(-1)?.label ?? entity.plural,
    help: keys.help?.text()?.trim() ?? null,
    entity,
    where: loader.condition(keys.where, place),
    measure,
    group,
    series: loadGrouping(loader, keys.series, place),
    chart: group && (chart ?? 'bar'),
  };
}

const LOADERS: Record<Tile['type'], (...given: Parameters<typeof loadFigure>) => Tile | undefined> = {
  figure: loadFigure,
  screen: (loader, _name, _cursor, keys) => loadScreenTile(loader, keys.screen!, keys),
};

export function loadTiles(loader: Loader, dashboard: string, section: Cursor | undefined): Tile[] {
  return (section?.items() ?? []).flatMap((cursor, index) => {
    const keys = cursor.keys(TILE);
    return (
      LOADERS[keys.screen ? 'screen' : 'figure'](loader, `${dashboard}.${index + 1}`, cursor, keys) ?? []
    );
  });
}

/** Loads what is in no definition, and whose name is its keys as a JSON object. Null where they have a fault. */
function loadUnsaved<Part>(
  app: App,
  limits: Limits,
  name: string,
  load: (loader: Loader, cursor: Cursor) => Part | undefined,
): Part | null {
  const problems = new Problems(name);
  try {
    const cursor = parseYaml(problems);
    // Indexes follow from the app's expressions, so these must not join them.
    const part = cursor && load(new Loader({ ...app, expressions: [] }, limits), cursor);
    return part && problems.count === 0 ? part : null;
  } catch (error) {
    if (error instanceof TooManyProblems) return null;
    throw error;
  }
}

export const loadUnsavedFigure = (app: App, limits: Limits, name: string): FigureTile | null =>
  loadUnsaved(app, limits, name, (loader, cursor) => loadFigure(loader, name, cursor, cursor.keys(TILE)));

/** A pivot, which has a `type`, or a figure. */
export const loadUnsavedSummary = (app: App, limits: Limits, name: string): Summary | null =>
  loadUnsaved(app, limits, name, (loader, cursor) => {
    if (cursor.at('type')) return loadPivot(loader, name, cursor, cursor.keys(SCREENS.pivot));
    const tile = loadFigure(loader, name, cursor, cursor.keys(TILE));
    return tile && summaryOf(tile);
  });
