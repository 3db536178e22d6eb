/** The app and the screen as the real components take them, from a definition that has not been saved. */
import { Access } from '../../../core/access/access.ts';
import { describeApp } from '../../../core/access/app-view.ts';
import { loadUnsavedFigure } from '../../../core/definition/load-tiles.ts';
import type { App, Entity, Field, List } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import { itemsAt, keysAt } from '../../../core/editing/document.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import type { DashboardView, ScreenView } from '../../../core/protocol/screens.ts';

/** Records come from the running app, which cannot give what only the draft has. */
class AppliedAccess extends Access {
  constructor(
    private readonly applied: App,
    app: App,
    roles: string[],
  ) {
    super(app, roles);
  }

  override may(permission: string, entity: Entity): boolean {
    return this.applied.entities.has(entity.name) && super.may(permission, entity);
  }

  override mayRead(member: Field | List): boolean {
    const field = 'via' in member ? member.via : member;
    const stored = this.applied.entities.get(field.entity.name)?.fields.get(field.name);
    const isAlike =
      stored?.type === field.type && stored.to === field.to && !stored.multiple === !field.multiple;
    return isAlike && super.mayRead(member);
  }
}

export function previewApp(running: AppView, { app, applied }: Draft, asGuest: boolean): AppView {
  const access = new AppliedAccess(applied, app, asGuest ? [] : [ADMIN]);
  // Unsaved rows and text are kept by person. Under another id, the preview neither shows nor disturbs the admin's own.
  const me = asGuest ? null : { ...running.me!, id: 'preview', roles: [] };
  return { ...running, ...describeApp(app, access, !asGuest), me };
}

type Tile = DashboardView['tiles'][number];

/**
 * The server knows no screen that is not saved, so each part that selects records is named by its keys in full. Null
 * where those need something that the running app lacks.
 */
export function previewScreen({ app, applied, limits }: Draft, screen: ScreenView): ScreenView | null {
  function spelledOut<View extends { name: string }>(view: View, keys: YamlMap): View | null {
    const name = JSON.stringify(keys);
    return loadUnsavedFigure(applied, limits, name) && { ...view, name };
  }

  function listing<View extends { name: string; entity: string }>(view: View): View | null {
    return spelledOut(view, { entity: view.entity, where: keysAt(app, ['screens', view.name]).where });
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
