import { allScreens, menuOf } from '../access/screen-views.ts';
import { foremost, holdersOf } from '../analysis/survey.ts';
import type { App } from '../definition/model.ts';
import { ADMIN, inSentence } from '../definition/names.ts';
import { isListing, type Screen } from '../definition/screens.ts';
import type { Block, Prose } from '../protocol/handbook.ts';
import { allOf, code, joined, labels, list, paragraph, prose, sentence, strong, table } from './prose.ts';
import { roleLabel, rolesInUse } from './chapter-roles.ts';
import { Wording } from './wording.ts';
import { writtenApp } from '../definition/written.ts';

export function purposeChapter(app: App): Block[] {
  const kept = [...app.entities.values()].filter((entity) => entity !== app.user && !entity.ownedBy);
  const roles = rolesInUse(app).map((role) => ({
    text: joined([strong(roleLabel(role)), sentence(role.help)], ': '),
  }));
  return [
    ...paragraph(app.purpose),
    ...paragraph(
      kept.length > 0 && `It keeps ${allOf(kept.map(({ plural }) => inSentence(plural)))}.`,
      `Its clock is that of ${app.timezone}, and it writes dates and numbers as in ${app.locale}.`,
      'It is for:',
    ),
    ...list(roles),
  ];
}

function purposeOf(screen: Screen): string {
  if (screen.type === 'dashboard') return `A dashboard: ${labels(screen.tiles).join('; ')}`;
  const { entity } = screen;
  const records = inSentence(entity.plural);
  if (screen.type === 'table') return `A table of ${records}`;
  if (screen.type === 'board') return `A board of ${records}, in lanes by ${screen.by.label}`;
  if (screen.type === 'calendar') return `A calendar of ${records}, by ${screen.from.label}`;
  const asked = screen.fields.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
  return `A form for a new ${inSentence(entity.label)}, which asks for ${allOf(asked) || 'nothing'}`;
}

function contentOf(app: App, screen: Screen): Prose {
  const listing = isListing(screen) ? screen : null;
  const written = writtenApp(app).at('screens', screen.name, 'where');
  const where = listing?.where && new Wording({ app, entity: listing.entity }).say(listing.where, written);
  const columns = listing?.columns?.map((path) => labels(path).join('’s ')) ?? [];
  return joined(
    [
      prose`${purposeOf(screen)}${where && prose`, where ${where}`}.`,
      columns.length > 0 && `It shows ${allOf(columns)}.`,
      sentence(screen.help),
    ],
    ' ',
  );
}

export function screensChapter(app: App): Block[] {
  const menus = holdersOf(app).map((holder) => ({ holder, menu: menuOf(app, holder.access) }));
  const viewersOf = (screen: Screen): string => {
    const viewers = menus.filter(({ menu }) => menu.some(({ name }) => name === screen.name));
    const roles = foremost(viewers.map(({ holder }) => holder)).map(({ role }) => role);
    return (roles.length > 0 ? roles : [app.roles.get(ADMIN)!]).map(roleLabel).join(', ');
  };
  const pages = [...app.entities.values()].flatMap(({ label, name, sections }) =>
    sections
      ? [
          [
            `${label} page`,
            code(`/r/${name}/…`),
            `One record, in sections: ${labels(sections).join('; ')}.`,
            'Who may read it',
          ],
        ]
      : [],
  );
  return [
    ...table(
      'Screens',
      ['Screen', 'Route', 'What it is', 'For'],
      [
        ...allScreens(app).map((screen) => [
          screen.label,
          code(screen.path),
          contentOf(app, screen),
          viewersOf(screen),
        ]),
        ...pages,
      ],
    ),
    ...paragraph(
      `A role has the screens of the roles that it includes, and ${app.roles.get(ADMIN)!.label} has all.`,
      'A screen shows each person only what they may read.',
      prose`Every record also has a page of its own, at ${code('/r/ENTITY/ID')}.`,
    ),
  ];
}
