import { allScreens } from '../access/screen-views.ts';
import type { App } from '../definition/model.ts';

/** The new name of each screen that has got one. A screen has no `was`, so it is known by the address that it keeps. */
export function renamedScreens(before: App, after: App): Map<string, string> {
  const [old, fresh] = [allScreens(before), after.screens];
  const added = fresh.filter(({ name }) => !old.some((screen) => screen.name === name));
  return new Map(
    old
      .filter(({ name }) => !fresh.some((screen) => screen.name === name))
      .flatMap(({ name, path }) =>
        added.filter((screen) => screen.path === path).map((screen) => [name, screen.name]),
      ),
  );
}
