import { allScreens, menuOf } from '../access/screen-views.ts';
import { foremost, holdersOf } from '../analysis/survey.ts';
import type { App } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import { isListing, type Screen } from '../definition/screens.ts';
import type { Block, Prose } from '../protocol/handbook.ts';
import { code, joined, labels, list, paragraph, prose, sentence, strong, table } from './prose.ts';
import { roleLabel, rolesInUse } from './chapter-roles.ts';
import { Wording } from './wording.ts';
import { writtenApp } from '../definition/written.ts';
import { handbookWords, type HandbookWords } from '../words/topics.ts';

export function purposeChapter(app: App): Block[] {
  const words = handbookWords(app.locale).purpose;
  const kept = [...app.entities.values()].filter((entity) => entity !== app.user && !entity.ownedBy);
  const roles = rolesInUse(app).map((role) => ({
    text: joined([strong(roleLabel(app, role)), sentence(role.help)], ': '),
  }));
  return [
    ...paragraph(app.purpose),
    ...paragraph(
      kept.length > 0 && words.keeps(kept.map(({ plural }) => plural)),
      words.region(app.timezone, app.locale),
      words.isFor,
    ),
    ...list(roles),
  ];
}

function purposeOf(screen: Screen, words: HandbookWords['screens']): string {
  if (screen.type === 'dashboard') return words.dashboard(labels(screen.tiles));
  const { entity } = screen;
  if (screen.type === 'table') return words.table(entity.plural);
  if (screen.type === 'board') return words.board(entity.plural, screen.by.label);
  if (screen.type === 'calendar') return words.calendar(entity.plural, screen.from.label);
  const asked = screen.fields.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
  return words.form(entity.label, asked);
}

function contentOf(app: App, screen: Screen): Prose {
  const words = handbookWords(app.locale).screens;
  const listing = isListing(screen) ? screen : null;
  const written = writtenApp(app).at('screens', screen.name, 'where');
  const where = listing?.where && new Wording({ app, entity: listing.entity }).say(listing.where, written);
  const columns = listing?.columns?.map((path) => words.path(labels(path))) ?? [];
  return joined(
    [
      prose`${purposeOf(screen, words)}${where && words.where(where)}.`,
      columns.length > 0 && words.shows(columns),
      sentence(screen.help),
    ],
    ' ',
  );
}

export function screensChapter(app: App): Block[] {
  const words = handbookWords(app.locale).screens;
  const menus = holdersOf(app).map((holder) => ({ holder, menu: menuOf(app, holder.access) }));
  const viewersOf = (screen: Screen): string => {
    const viewers = menus.filter(({ menu }) => menu.some(({ name }) => name === screen.name));
    const roles = foremost(viewers.map(({ holder }) => holder)).map(({ role }) => role);
    return (roles.length > 0 ? roles : [app.roles.get(ADMIN)!])
      .map((role) => roleLabel(app, role))
      .join(', ');
  };
  const pages = [...app.entities.values()].flatMap(({ label, name, sections }) =>
    sections
      ? [[words.page(label), code(`/r/${name}/…`), words.sections(labels(sections)), words.readers]]
      : [],
  );
  return [
    ...table(words.title, words.head, [
      ...allScreens(app).map((screen) => [
        screen.label,
        code(screen.path),
        contentOf(app, screen),
        viewersOf(screen),
      ]),
      ...pages,
    ]),
    ...paragraph(
      words.inherited(app.roles.get(ADMIN)!.label),
      words.onlyReadable,
      words.ownPage(code('/r/ENTITY/ID')),
    ),
  ];
}
