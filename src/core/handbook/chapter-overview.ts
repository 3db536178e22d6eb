import { allScreens, menuOf } from '../access/screen-views.ts';
import { withoutInherited, holdersOf } from '../analysis/app-facts.ts';
import type { App, Entity, Field, Section } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import {
  colorsOf,
  isCalendar,
  isEmbeddable,
  isListing,
  type PivotScreen,
  type Screen,
} from '../definition/screens.ts';
import type { HandbookBlock, Prose } from '../protocol/handbook.ts';
import {
  code,
  joined,
  labels,
  list,
  paragraph,
  prose,
  sentence,
  strong,
  table,
  type Filling,
} from './prose.ts';
import { roleLabel, rolesInUse } from './chapter-roles.ts';
import { Wording } from './wording.ts';
import { appSource } from '../definition/source-text.ts';
import { handbookMessages, type HandbookMessages } from '../messages/topics.ts';

export function purposeChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).purpose;
  const kept = [...app.entities.values()].filter((entity) => entity !== app.user && !entity.ownedBy);
  const roles = rolesInUse(app).map((role) => ({
    text: joined([strong(roleLabel(app, role)), sentence(role.help)], ': '),
  }));
  return [
    ...paragraph(app.purpose),
    ...paragraph(
      kept.length > 0 && messages.keeps({ plurals: kept.map(({ plural }) => plural) }),
      messages.region({ zone: app.timezone, locale: app.locale }),
      messages.isFor,
    ),
    ...list(roles),
  ];
}

function purposeOf(screen: Screen, messages: HandbookMessages['screens']): string {
  if (screen.type === 'dashboard') return messages.dashboard({ tiles: labels(screen.tiles) });
  const { entity } = screen;
  switch (screen.type) {
    case 'table':
      return messages.table({ plural: entity.plural });
    case 'board':
      return messages.board({ plural: entity.plural, field: screen.by.label });
    case 'calendar':
    case 'timeline': {
      const about = { plural: entity.plural, field: screen.from.label };
      const { type, by } = screen;
      return by ? messages.byResource({ ...about, type, resource: by.label }) : messages.calendar(about);
    }
    case 'pivot':
      return messages.pivot({ plural: entity.plural });
    case 'form': {
      const asked = screen.fields.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
      return messages.form({ entity: entity.label, asked });
    }
  }
}

export function pathInWords(app: App, path: Field[]): string {
  return labels(path).reduce((record, field) => handbookMessages(app).screens.path({ record, field }));
}

/** What kind of screen it is, and of which records. */
export function screenInWords(app: App, screen: Screen): Prose {
  const messages = handbookMessages(app).screens;
  const listing = isEmbeddable(screen) ? screen : null;
  const written = appSource(app).at('screens', screen.name, 'where');
  const where = listing?.where && new Wording({ app, entity: listing.entity }).say(listing.where, written);
  const hours = isCalendar(screen) && screen.hours ? messages.hours(screen.hours) : '';
  return prose`${purposeOf(screen, messages)}${hours}${where && messages.where.rich({ condition: where })}.`;
}

function pivotInWords(app: App, { name, entity, measure, rows, columns, chart }: PivotScreen): Prose[] {
  const messages = handbookMessages(app).screens;
  const wording = new Wording({ app, entity });
  const groupings = Object.entries({ rows, columns }).flatMap(([side, groups]) => {
    const written = appSource(app).at('screens', name, side);
    const said = groups.map((group, index) => wording.say(group, written.at(index), 'value'));
    return said.length > 0 ? [messages.pivotSide.rich({ side, groups: joined(said, '; ') })] : [];
  });
  const total = measure?.total ?? 'count';
  return [
    messages.pivotFigure.rich({ total, field: measure && pathInWords(app, measure.path) }),
    ...groupings,
    ...(chart ? [messages.pivotChart.rich({ chart })] : []),
  ];
}

/** The sentences on how a pivot is laid out, and on a dashboard's filters. */
export function reportInWords(app: App, screen: Screen): Filling[] {
  if (screen.type === 'pivot') return pivotInWords(app, screen);
  const messages = handbookMessages(app).screens;
  return (screen.type === 'dashboard' ? screen.filters : []).map(({ label, paths }) =>
    messages.filter({
      label,
      fields: paths.map((path) =>
        messages.filtered({ plural: path[0]!.entity.plural, field: pathInWords(app, path) }),
      ),
    }),
  );
}

/** Where a screen stands in the menu, and what its colours mean. */
export function arrangementOf(app: App, screen: Screen): Filling[] {
  const messages = handbookMessages(app).screens;
  const wording = new Wording({ app, entity: isListing(screen) ? screen.entity : null });
  return [
    screen.section && messages.inSection({ section: screen.section }),
    ...colorsOf(screen).map(({ when, color, label, cells }, position) =>
      messages.colored.rich({
        cells: cells?.map((path) => pathInWords(app, path)),
        color,
        label,
        condition: wording.say(when, appSource(app).at('screens', screen.name, 'colors', position, 'when')),
      }),
    ),
  ];
}

/** When a section of a record's page is shown, unless that is always. */
export function sectionCondition(app: App, entity: Entity, { label, showWhen }: Section): Filling {
  const screens = appSource(app).at('screens');
  const page = screens.keys
    .map((name) => screens.at(name))
    .find((screen) => screen.at('type').text === 'record' && screen.at('entity').text === entity.name)!;
  return (
    showWhen &&
    handbookMessages(app).screens.sectionWhen.rich({
      section: label,
      condition: new Wording({ app, entity }).say(showWhen, page.at('sections', label, 'show_when')),
    })
  );
}

function contentOf(app: App, screen: Screen): Prose {
  const columns = ((isListing(screen) && screen.columns) || []).map((path) => pathInWords(app, path));
  const shown = columns.length > 0 && handbookMessages(app).screens.shows({ columns });
  return joined(
    [
      screenInWords(app, screen),
      ...reportInWords(app, screen),
      shown,
      ...arrangementOf(app, screen),
      sentence(screen.help),
    ],
    ' ',
  );
}

export function screensChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).screens;
  const menus = holdersOf(app).map((holder) => ({ holder, menu: menuOf(app, holder.access) }));
  const viewersOf = (screen: Screen): string => {
    const viewers = menus.filter(({ menu }) => menu.some(({ name }) => name === screen.name));
    const roles = withoutInherited(viewers.map(({ holder }) => holder)).map(({ role }) => role);
    return (roles.length > 0 ? roles : [app.roles.get(ADMIN)!])
      .map((role) => roleLabel(app, role))
      .join(', ');
  };
  const pages = [...app.entities.values()].flatMap((entity) => {
    const { label, name, sections } = entity;
    if (!sections) return [];
    const conditions = sections.map((section) => sectionCondition(app, entity, section));
    const content = joined([messages.sections({ labels: labels(sections) }), ...conditions], ' ');
    return [[messages.page({ entity: label }), code(`/r/${name}/…`), content, messages.readers]];
  });
  return [
    ...table(messages.title, Object.values(messages.head), [
      ...allScreens(app).map((screen) => [
        screen.label,
        code(screen.path),
        contentOf(app, screen),
        viewersOf(screen),
      ]),
      ...pages,
    ]),
    ...paragraph(
      messages.inherited({ admin: app.roles.get(ADMIN)!.label }),
      messages.onlyReadable,
      messages.ownPage.rich({ path: code('/r/ENTITY/ID') }),
    ),
  ];
}
