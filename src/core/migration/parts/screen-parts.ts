import type { App, Entity, Field, Section } from '../../definition/model.ts';
import { sentenceCase } from '../../definition/names.ts';
import {
  isCalendar,
  isListing,
  type DashboardScreen,
  type ListingScreen,
  type Screen,
} from '../../definition/screens.ts';
import { appSource } from '../../definition/source-text.ts';
import { keysAt, textIn } from '../../editing/document.ts';
import type { Path } from '../../editing/path.ts';
import {
  arrangementOf,
  pathInWords,
  reportInWords,
  screenInWords,
  sectionCondition,
} from '../../handbook/chapter-overview.ts';
import { roleLabel } from '../../handbook/chapter-roles.ts';
import { memberLabels } from '../../handbook/chapter-rules.ts';
import { sentence, type Filling } from '../../handbook/prose.ts';
import { Wording } from '../../handbook/wording.ts';
import { planMessages } from '../../messages/topics.ts';
import { labelFacts, ownKeys, type Facts, type Part } from './part.ts';

type Tile = DashboardScreen['tiles'][number];

function tileSentences(app: App, tile: Tile, path: Path): Filling[] {
  const { facts } = planMessages(app);
  if (tile.type === 'screen') return [facts.showsScreen({ label: tile.screen.label })];
  const { entity, measure, where, group, series, chart } = tile;
  const [wording, written] = [new Wording({ app, entity }), appSource(app).at(...path)];
  return [
    facts.figure.rich({
      total: measure?.total ?? 'count',
      field: measure && pathInWords(app, measure.path),
      plural: entity.plural,
      condition: where && wording.say(where, written.at('where')),
    }),
    group && facts.chart.rich({ chart, group: wording.say(group, written.at('group'), 'value') }),
    series && facts.series.rich({ series: wording.say(series, written.at('series'), 'value') }),
    sentence(tile.help),
  ];
}

function tileParts(app: App, { name, label, tiles }: DashboardScreen): Part[] {
  const { parts, facts } = planMessages(app);
  return tiles.map((tile, position) => {
    const path = ['screens', name, 'tiles', position];
    return {
      kind: 'tile',
      name: null,
      label: tile.label,
      phrase: parts.tile({ label: tile.label, screen: label }),
      keys: ownKeys(app, path),
      facts: () => ({ main: tileSentences(app, tile, path), minor: [facts.called(tile)] }),
      children: [],
    };
  });
}

function listingSentences(app: App, screen: ListingScreen): Filling[] {
  const { facts } = planMessages(app);
  const order = screen.sort.map(({ path, descending }) =>
    facts.sortKey({ field: pathInWords(app, path), descending }),
  );
  return [
    order.length > 0 && facts.sorted({ order }),
    isCalendar(screen) && screen.to && facts.endsAt({ field: screen.to.label }),
    isCalendar(screen) && screen.color && facts.coloredBy({ field: screen.color.label }),
  ];
}

function screenFacts(app: App, screen: Screen): Facts {
  const { facts } = planMessages(app);
  const roles = screen.roles?.map((name) => roleLabel(app, app.roles.get(name)!));
  const isForm = screen.type === 'form';
  const columns: Field[][] = (isListing(screen) && screen.columns) || [];
  return {
    main: [
      isForm ? facts.form({ table: screen.entity.label }) : screenInWords(app, screen),
      ...(isListing(screen) ? listingSentences(app, screen) : []),
      ...reportInWords(app, screen),
      isForm && screen.thanks && facts.thanks({ text: screen.thanks }),
      ...arrangementOf(app, screen),
      roles && facts.inMenuOf({ roles }),
      sentence(screen.help),
    ],
    minor: [facts.called(screen), facts.address({ path: screen.path })],
    list: isForm
      ? { items: memberLabels(screen.entity, screen.fields), say: facts.asks }
      : { items: columns.map((path) => pathInWords(app, path)), say: facts.shows },
  };
}

function sectionPart(app: App, page: string, entity: Entity, section: Section): Part {
  const { parts, facts } = planMessages(app);
  const { label, items, paths, showWhen } = section;
  const inWords = (item: string): string =>
    paths.has(item) ? pathInWords(app, paths.get(item)!) : memberLabels(entity, [item])[0]!;
  const written = showWhen && keysAt(app, ['screens', page, 'sections', label]).show_when;
  return {
    kind: 'section',
    name: label,
    label,
    phrase: parts.section({ label, table: entity.label }),
    keys: { items, show_when: written ?? undefined },
    facts: () => ({
      main: [sectionCondition(app, entity, section)],
      list: { items: items.map(inWords), say: facts.shows },
    }),
    children: [],
  };
}

/** A record's page is kept with its entity, and not among the app's screens. */
function pagePart(app: App, name: string): Part {
  const { parts, facts } = planMessages(app);
  const keys = ownKeys(app, ['screens', name], 'sections');
  const entity = app.entities.get(textIn(keys.entity))!;
  const label = textIn(keys.label) || sentenceCase(name);
  const sections = entity.sections!.map((section) => sectionPart(app, name, entity, section));
  return {
    kind: 'screen',
    name,
    label,
    phrase: parts.screen({ label }),
    keys,
    facts: () => ({
      main: [facts.page({ table: entity.label, sections: sections.map((section) => section.label) })],
      minor: labelFacts(app, keys),
    }),
    children: sections,
  };
}

export function screenPart(app: App, name: string): Part {
  const screen = app.screens.find((one) => one.name === name);
  if (!screen) return pagePart(app, name);
  return {
    kind: 'screen',
    name,
    label: screen.label,
    phrase: planMessages(app).parts.screen(screen),
    keys: ownKeys(app, ['screens', name], 'tiles'),
    facts: () => screenFacts(app, screen),
    children: screen.type === 'dashboard' ? tileParts(app, screen) : [],
  };
}
