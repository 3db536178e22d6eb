import { asText } from '../expression/build.ts';
import { describeType, isOrdered, typeOfField } from '../expression/types.ts';
import { isFile } from '../fields/field-types.ts';
import type { Limits } from '../limits.ts';
import { CHARTS, TOTALS } from '../protocol/constants.ts';
import type { Cursor, Keys } from './cursor.ts';
import { Loader } from './loader.ts';
import type { App, Entity } from './model.ts';
import { parseYaml } from './parse-yaml.ts';
import { Problems, TooManyProblems } from './problems.ts';
import { TILE } from './screen-shapes.ts';
import { isListing, type DashboardScreen, type FigureTile } from './screens.ts';

type Tile = DashboardScreen['tiles'][number];
type TileKeys = Keys<typeof TILE>;

function loadScreenTile({ app, faulty }: Loader, cursor: Cursor, keys: TileKeys): Tile | undefined {
  for (const [key, other] of Object.entries(keys))
    if (!['screen', 'label'].includes(key))
      other.reportKey('CONFLICT', `A tile that shows a screen cannot have "${key}".`, 'Remove it.');
  if (faulty.has(`screens.${String(cursor.scalar)}`)) return undefined;
  const listings = app.screens.filter(isListing);
  const name = cursor.oneOf(
    listings.map((screen) => screen.name),
    'table, board, calendar or timeline',
  );
  const screen = listings.find((candidate) => candidate.name === name);
  return screen && { type: 'screen', label: keys.label?.text() ?? screen.label, screen };
}

function loadMeasure(loader: Loader, keys: TileKeys, entity: Entity): FigureTile['measure'] {
  const [total, ...others] = TOTALS.filter((name) => keys[name]);
  for (const other of others)
    keys[other]?.reportKey('CONFLICT', 'A tile has one total.', 'Add a tile for each.');
  const path = total && loader.fieldPath(keys[total]!, entity);
  if (!path) return null;
  const type = typeOfField(path.at(-1)!);
  if (isFile(path.at(-1))) keys[total]?.report('TYPE_MISMATCH', `There is no ${total} of files.`);
  else if (total === 'sum' || total === 'avg' ? type.kind !== 'number' : !isOrdered(type))
    keys[total]?.report('TYPE_MISMATCH', `There is no ${total} of ${describeType(type)}.`);
  return { total, path };
}

function loadFigure(loader: Loader, name: string, cursor: Cursor, keys: TileKeys): Tile | undefined {
  if (!keys.entity) return cursor.report('MISSING_KEY', 'A tile needs "entity" or "screen".');
  const entity = loader.entity(keys.entity);
  if (!entity) return undefined;
  const place = { entity, place: 'a tile', names: ['me' as const] };
  const measure = loadMeasure(loader, keys, entity);
  const group = loader.expression(keys.group, place) ?? null;
  if (!keys.group) keys.chart?.reportKey('MISSING_KEY', 'A chart needs "group".', 'Add "group: …".');
  if (group?.kind === 'field' && isFile(group.field))
    keys.group?.report('TYPE_MISMATCH', 'Files make no groups.', `Try "${group.field.name} != null".`);
  const chart = keys.chart?.oneOf(CHARTS, 'chart') as FigureTile['chart'] | undefined;
  return {
    type: 'figure',
    name,
    label: keys.label?.text() ?? measure?.path.at(-1)?.label ?? entity.plural,
    help: keys.help?.text()?.trim() ?? null,
    entity,
    where: loader.condition(keys.where, place),
    measure,
    group: group?.type.kind === 'list' ? asText(group) : group,
    chart: group && (chart ?? 'bar'),
  };
}

const LOADERS: Record<Tile['type'], typeof loadFigure> = {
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

/** A figure that is in no dashboard, whose name is its keys as a JSON object. Null where they have a fault. */
export function loadUnsavedFigure(app: App, limits: Limits, name: string): FigureTile | null {
  const problems = new Problems(name);
  try {
    const cursor = parseYaml(problems);
    // Indexes follow from the app's expressions, so these must not join them.
    const loader = new Loader({ ...app, expressions: [] }, limits);
    const tile = cursor && loadFigure(loader, name, cursor, cursor.keys(TILE));
    return tile?.type === 'figure' && problems.count === 0 ? tile : null;
  } catch (error) {
    if (error instanceof TooManyProblems) return null;
    throw error;
  }
}
