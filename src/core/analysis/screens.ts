import type { Access } from '../access/access.ts';
import { isInMenu } from '../access/screen-views.ts';
import type { App, Entity, Field } from '../definition/model.ts';
import {
  summaryOf,
  type DashboardScreen,
  type FormScreen,
  type ListingScreen,
  type Screen,
  type Summary,
} from '../definition/screens.ts';
import { allNodes, type Expression } from '../expression/expression.ts';
import { withoutInherited, holdersOf, type RoleHolder } from './app-facts.ts';
import { labelsOfRoles, quoted, type WarningPath, type Warning } from './warnings.ts';

/** Something on a screen that needs a grant. */
interface RequiredGrant {
  place: WarningPath;
  what: string;
  field: Field;
  verb: 'read' | 'set';
  isMet: (access: Access) => boolean;
}

/** A screen, or a figure on a dashboard. */
interface ScreenPart {
  entity: Entity;
  permission: 'read' | 'create';
  needs: RequiredGrant[];
  /** Set where it is no fault of this part that someone may not use its entity. */
  isOptional?: boolean;
}

function reading(place: WarningPath, field: Field): RequiredGrant {
  const what = `"${field.entity.name}.${field.name}"`;
  return { place, what, field, verb: 'read', isMet: (access) => access.mayRead(field) };
}

function showing(key: string, path: Field[]): RequiredGrant[] {
  const place = [key, path.map(({ name }) => name).join('.')];
  const last = path.at(-1)!;
  // A ref shows as the title of its target.
  const title = last.target?.title && reading(place, last.target.title);
  return [
    ...path.map((field) => reading(place, field)),
    ...(title ? [{ ...title, isMet: (access: Access) => !access.mayRead(last) || title.isMet(access) }] : []),
  ];
}

function testing(place: WarningPath, expression: Expression | null): RequiredGrant[] {
  return (expression ? allNodes(expression) : []).flatMap((node) =>
    node.kind === 'field' ? [reading(place, node.field)] : [],
  );
}

/** The fields by which a screen lays its records out. */
function axesOf(screen: ListingScreen): Record<string, Field | null> {
  switch (screen.type) {
    case 'table':
      return {};
    case 'board':
      return { by: screen.by };
    case 'calendar':
    case 'timeline':
      return { from: screen.from, to: screen.to, by: screen.by, color: screen.color };
  }
}

function listingNeeds(screen: ListingScreen): RequiredGrant[] {
  return [
    ...(screen.columns ?? []).flatMap((path) => showing(screen.type === 'table' ? 'columns' : 'card', path)),
    ...Object.entries(axesOf(screen)).flatMap(([key, field]) => (field ? showing(key, [field]) : [])),
    ...screen.sort.flatMap(({ path }) => showing('sort', path)),
    ...testing(['where'], screen.where),
  ];
}

/** `keyOf` gives the screen's key under which each of these is written. */
function summaryPart(
  { entity, measure, where, rows, columns }: Summary,
  keyOf: (key: string) => string,
): ScreenPart {
  const needs = [
    ...(measure?.path ?? []).map((field) => reading([keyOf(measure!.total)], field)),
    ...Object.entries({ where: [where], rows, columns }).flatMap(([key, expressions]) =>
      expressions.flatMap((expression) => testing([keyOf(key)], expression)),
    ),
  ];
  return { entity, permission: 'read', needs };
}

function formNeeds(app: App, { name, entity, fields }: FormScreen): RequiredGrant[] {
  const { screens } = app.document as { screens: Record<string, { fields?: unknown }> };
  // Without a list of its own, a form asks each person for what they may give.
  return (screens[name]?.fields ? fields : []).map((member) => {
    const [field, list] = [entity.fields.get(member), entity.lists.get(member)];
    return {
      place: ['fields', member],
      what: `"${entity.name}.${member}"`,
      field: field ?? list!.via,
      verb: 'set',
      isMet: (access) =>
        field ? access.mayWrite('create', field) : access.mayCreateWithParent(list!.via.entity),
    };
  });
}

function partsOfTile(tile: DashboardScreen['tiles'][number]): ScreenPart[] {
  switch (tile.type) {
    case 'figure':
      return [summaryPart(summaryOf(tile), () => 'tiles')];
    case 'screen':
      // The screen that it shows is checked on its own.
      return [];
  }
}

function filterPart(path: Field[]): ScreenPart {
  return {
    entity: path[0]!.entity,
    permission: 'read',
    needs: path.map((field) => reading(['filters'], field)),
    isOptional: true,
  };
}

function partsOf(app: App, screen: Screen): ScreenPart[] {
  switch (screen.type) {
    case 'table':
    case 'board':
    case 'calendar':
    case 'timeline':
      return [{ entity: screen.entity, permission: 'read', needs: listingNeeds(screen) }];
    case 'pivot':
      return [summaryPart(screen, (key) => key)];
    case 'form':
      return [{ entity: screen.entity, permission: 'create', needs: formNeeds(app, screen) }];
    case 'dashboard':
      return [
        ...screen.tiles.flatMap(partsOfTile),
        ...screen.filters.flatMap(({ paths }) => paths.map(filterPart)),
      ];
  }
}

function checkPart(
  screen: Screen,
  { entity, permission, needs, isOptional }: ScreenPart,
  viewers: RoleHolder[],
): Warning[] {
  const warning = (
    place: WarningPath,
    roles: RoleHolder[],
    fault: string,
    advice: string,
    withheld?: Field,
  ): Warning[] => {
    const message = `The screen "${screen.name}" is for ${quoted(withoutInherited(roles))}, who may not ${fault}. ${advice}`;
    const about = { screen: screen.label, roles: labelsOfRoles(withoutInherited(roles)), permission };
    const say: Warning['say'] = ({ screenField, screenTable }) =>
      withheld
        ? screenField({ ...about, field: withheld.label })
        : screenTable({ ...about, plural: entity.plural });
    return roles.length > 0
      ? [{ code: 'SCREEN_UNREADABLE', place: ['screens', screen.name, ...place], message, say, withheld }]
      : [];
  };
  const admitted = viewers.filter(({ access }) => access.may(permission, entity));
  // A screen with no `roles` is for those who may use it.
  const shutOut = viewers.filter(
    (viewer) => !isOptional && screen.roles?.includes(viewer.name) && !admitted.includes(viewer),
  );
  const distinct = needs.filter((need, index) => needs.findIndex(({ what }) => what === need.what) === index);
  return [
    ...warning(
      ['roles'],
      shutOut,
      `${permission} ${entity.name}`,
      'Grant that, or take the role off the screen.',
    ),
    ...distinct.flatMap(({ place, what, field, verb, isMet }) =>
      warning(
        place,
        admitted.filter(({ access }) => !isMet(access)),
        `${verb} ${what}`,
        'They will have to do without it: grant it, take it off the screen, or narrow "roles".',
        field,
      ),
    ),
  ];
}

export function unreadableOnScreens(app: App): Warning[] {
  const holders = holdersOf(app);
  return app.screens.flatMap((screen) => {
    const viewers = holders.filter(({ access }) => isInMenu(screen, access));
    return partsOf(app, screen).flatMap((part) => checkPart(screen, part, viewers));
  });
}
