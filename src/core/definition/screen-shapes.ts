import { CHOICE_COLORS } from '../fields/field-spec.ts';
import { CHARTS } from '../protocol/constants.ts';
import { either, expression, LABELLED, listOf, names, schemaOf, SINGLE, text, type Shape } from './shape.ts';

const ENTITY = { entity: text('The entity.') };

export const SCREEN_BASE = {
  ...LABELLED,
  path: text('Its address. Default: the name with hyphens.'),
  section: text('The heading under which it stands in the menu.'),
  roles: names('Who sees it in the menu. Only grants protect data.'),
};

export const LISTING = {
  ...SCREEN_BASE,
  ...ENTITY,
  where: expression('The records that it shows.'),
  sort: names('Fields or paths, with - before those that descend.'),
};

const ENTRIES = {
  from: text('The date or datetime at which an entry starts.'),
  to: text('Where it ends. A date is included.'),
  hours: text('The working hours of a day, such as 08:00-18:00.'),
  color: text('The state, choice or ref that colours an entry.'),
  card: names("Fields or paths that an entry shows in place of the record's title."),
};

export const MEASURE = {
  sum: text('The field to add up. With no total, the records are counted.'),
  avg: text('The field to average.'),
  min: text('The field to find the least of.'),
  max: text('The field to find the greatest of.'),
};

export const COLOR_RULE = {
  name: 'a colour',
  required: ['when', 'color', 'label'],
  keys: {
    when: expression('The records that get the colour.'),
    color: either('A colour name, or #rrggbb.', { enum: CHOICE_COLORS }, { type: 'string' }),
    label: text('What the colour means, such as Overdue.'),
    cells: names('The fields or paths that get the colour. Default: the whole record.'),
  },
} satisfies Shape;

const COLORS = {
  colors: {
    description: 'Colours by condition. The first that holds wins.',
    ...listOf(schemaOf(COLOR_RULE)),
  },
};

export const SECTION = {
  name: 'a section',
  required: ['fields'],
  keys: {
    show_when: expression('The section is shown only where this holds. Only grants protect data.'),
    fields: names('Its fields, lists and paths through refs.'),
  },
} satisfies Shape;

export const TILE = {
  name: 'a tile',
  keys: {
    ...LABELLED,
    ...ENTITY,
    where: expression('The records that it counts or totals.'),
    ...MEASURE,
    group: expression('A field or an expression that splits the figure into a chart.'),
    series: expression(
      'A second field or expression, which splits each bar, or draws a line for each value.',
    ),
    chart: { description: 'Default: bar.', enum: CHARTS },
    screen: text('A table, board, calendar, timeline or pivot to show in place of a figure.'),
  },
} satisfies Shape;

export const SCREENS = {
  table: {
    name: 'a table screen',
    required: ['type', 'entity'],
    keys: {
      type: { const: 'table' },
      ...LISTING,
      columns: names('Fields, or paths through refs.'),
      ...COLORS,
    },
  },
  board: {
    name: 'a board',
    required: ['type', 'entity', 'by'],
    keys: {
      type: { const: 'board' },
      ...LISTING,
      by: text('The state, choice or ref whose values are the columns.'),
      card: names("Fields or paths to show below a card's title."),
      ...COLORS,
    },
  },
  calendar: {
    name: 'a calendar',
    required: ['type', 'entity', 'from'],
    keys: {
      type: { const: 'calendar' },
      ...LISTING,
      ...ENTRIES,
      by: text('The ref, choice or state whose values each get a column.'),
    },
  },
  timeline: {
    name: 'a timeline',
    required: ['type', 'entity', 'from', 'by'],
    keys: {
      type: { const: 'timeline' },
      ...LISTING,
      ...ENTRIES,
      by: text('The ref, choice or state whose values each get a row.'),
    },
  },
  pivot: {
    name: 'a pivot',
    required: ['type', 'entity'],
    keys: {
      type: { const: 'pivot' },
      ...SCREEN_BASE,
      ...ENTITY,
      where: expression('The records that it counts or totals.'),
      rows: names('Fields, paths or expressions whose values are the rows, the outermost first.'),
      columns: names('The same for the columns.'),
      ...MEASURE,
      chart: { description: 'A chart to draw above the figures.', enum: CHARTS },
    },
  },
  form: {
    name: 'a form',
    required: ['type', 'entity'],
    keys: {
      type: { const: 'form' },
      ...SCREEN_BASE,
      ...ENTITY,
      fields: names('The fields and lines to ask for. Default: all that the person may give.'),
      thanks: text('What is said once the form is sent.'),
    },
  },
  record: {
    name: 'a record screen',
    required: ['type', 'entity', 'sections'],
    keys: {
      type: { const: 'record' },
      ...LABELLED,
      ...ENTITY,
      sections: {
        description: 'Fields, lists and paths through refs, under headings.',
        type: 'object',
        additionalProperties: { anyOf: [listOf(SINGLE), schemaOf(SECTION)] },
      },
    },
  },
  dashboard: {
    name: 'a dashboard',
    required: ['type', 'tiles'],
    keys: {
      type: { const: 'dashboard' },
      ...SCREEN_BASE,
      filters: {
        description:
          'What people can filter all tiles by: under each label, a field for each entity, such as claim.owner.',
        type: 'object',
        additionalProperties: names('Each is an entity, a dot, and a field or a path.'),
      },
      tiles: { description: 'Figures, charts and other screens.', ...listOf(schemaOf(TILE)) },
    },
  },
} satisfies Record<string, Shape>;
