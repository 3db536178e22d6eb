/** The app and the screen as the real components take them, from a definition that has not been saved. */
import { Access } from '../../../core/access/access.ts';
import { describeApp } from '../../../core/access/app-view.ts';
import { loadUnsavedSummary } from '../../../core/definition/load-tiles.ts';
import type { App, Entity, Field, List } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import { loadUnsavedConditions, unsavedName } from '../../../core/definition/unsaved-conditions.ts';
import { itemsAt, keysAt, textIn } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import type { ColorsView, DashboardView, ScreenView } from '../../../core/protocol/screens.ts';

interface Unsaved extends Pick<Draft, 'app' | 'limits'> {
  /** The definition without the form's changes, under which the server reads the records. */
  known: App;
}

/** The server cannot give what only the unsaved form has. */
class KnownAccess extends Access {
  constructor(
    private readonly known: App,
    app: App,
    roles: string[],
  ) {
    super(app, roles);
  }

  override may(permission: string, entity: Entity): boolean {
    return this.known.entities.has(entity.name) && super.may(permission, entity);
  }

  override mayRead(member: Field | List): boolean {
    const field = 'via' in member ? member.via : member;
    const stored = this.known.entities.get(field.entity.name)?.fields.get(field.name);
    const isAlike =
      stored?.type === field.type && stored.to === field.to && !stored.multiple === !field.multiple;
    return isAlike && super.mayRead(member);
  }
}

export function previewApp(running: AppView, { app, known }: Unsaved, asGuest: boolean): AppView {
  const access = new KnownAccess(known, app, asGuest ? [] : [ADMIN]);
  // Unsaved rows and text are kept by person. Under another id, the preview neither shows nor disturbs the admin's own.
  const me = asGuest ? null : { ...running.me!, id: 'preview', roles: [] };
  return { ...running, ...describeApp(app, access, !asGuest), me };
}

type Tile = DashboardView['tiles'][number];

/**
 * The server knows no screen that is not saved, so each part that selects records is named by its keys in full. Null
 * where those need something that only the unsaved form has.
 */
export function previewScreen({ app, known, limits }: Unsaved, screen: ScreenView): ScreenView | null {
  function spelledOut<View extends { name: string }>(view: View, keys: YamlMap): View | null {
    const name = JSON.stringify(keys);
    return loadUnsavedSummary(known, limits, name) && { ...view, name };
  }

  function colorsOf(view: { name: string; entity: string }, colors: ColorsView): ColorsView | null {
    const conditions = itemsAt(app, ['screens', view.name, 'colors']).map(({ when }) => textIn(when));
    const [name, entity] = [unsavedName(conditions), known.entities.get(view.entity)!];
    const isWhole = conditions.length === colors.rules.length;
    return isWhole && loadUnsavedConditions({ app: known, limits }, entity, name)
      ? { ...colors, name }
      : null;
  }

  function listing<View extends { name: string; entity: string; colors?: ColorsView | null }>(
    view: View,
  ): View | null {
    const keys = keysAt(app, ['screens', view.name]);
    // Typing a pivot's name reads nothing again.
    if (keys.type === 'pivot')
      return spelledOut(view, {
        ...keys,
        label: undefined,
        help: undefined,
        path: undefined,
        section: undefined,
        roles: undefined,
        chart: undefined,
      });
    // Nor does it know which resources such a screen has, so all are shown.
    const shown = 'resources' in view ? { ...view, resources: null } : view;
    const colors = view.colors && { colors: colorsOf(view, view.colors) };
    return spelledOut({ ...shown, ...colors }, { entity: view.entity, where: keys.where });
  }

  function tile(view: Tile): Tile | null {
    if (view.type === 'screen') {
      const shown = listing(view.screen);
      return shown && { ...view, screen: shown };
    }
    // The position tells like tiles apart, and typing a heading reads nothing again.
    const position = view.name.split('.').at(-1)!;
    const keys = itemsAt(app, ['screens', screen.name, 'tiles'])[Number(position) - 1];
    return spelledOut(view, { ...keys, label: position, help: undefined });
  }

  if (screen.type === 'form') return screen;
  if (screen.type !== 'dashboard') return listing(screen);
  return { ...screen, tiles: screen.tiles.flatMap((one) => tile(one) ?? []) };
}
