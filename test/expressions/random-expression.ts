import { DATES, EMAILS, MOMENTS, TEXTS, TIMES } from './world.ts';

export const KINDS = ['boolean', 'number', 'whole', 'text', 'date', 'time', 'datetime', 'thing'];

const quoted = (texts: string[], wrap = (text: string) => text) =>
  texts.map((text) => wrap(JSON.stringify(text)));

const LEAVES = {
  boolean: [
    'true',
    'false',
    '<thing>.done',
    '<thing>.late',
    'done',
    "has_role('admin')",
    '(owner == me)',
    '(parent.owner == me)',
    '(me in watchers)',
    '(me in parent.watchers)',
    '(owner in <thing>.watchers)',
    "(parent.parent.size in ['s', 'l'])",
  ],
  whole: ['0', '1', '2', '3', '-1', '13', '<thing>.count', 'count', '<part>.pieces'],
  number: [
    '0.5',
    '1.50',
    '-2.5',
    '0.001',
    '1000',
    '1e2',
    'price',
    'rate',
    'count',
    '<thing>.price',
    '<thing>.total',
    '<part>.cost',
  ],
  text: [
    ...quoted(TEXTS),
    ...quoted(EMAILS.slice(0, 4)),
    'mail',
    'mail',
    '<thing>.mail',
    "''",
    'name',
    'word',
    'name',
    'word',
    '<thing>.name',
    '<part>.label',
    'string(size)',
  ],
  date: [
    ...quoted(DATES, (text) => `date(${text})`),
    'today',
    'due',
    'due',
    'due',
    '<thing>.due',
    '<part>.made',
  ],
  time: [...quoted(TIMES, (text) => `time(${text})`), 'opens', 'opens', '<thing>.opens'],
  datetime: [
    ...quoted(MOMENTS, (text) => `datetime(${text})`),
    'now',
    'seen',
    'seen',
    'seen',
    '<thing>.seen',
  ],
  thing: ['self', 'parent', 'parent.parent', 'heir', 'row_before'],
  part: ['parts.first()', 'parts.last()'],
  things: [
    'children',
    'children',
    'others',
    'db.thing',
    'parent.children',
    'friends',
    'fans',
    'parent.friends',
    'rows_so_far',
    'rows_before',
    '[self, parent]',
    "ancestors(self, 'parent')",
    "descendants(self, 'parent')",
  ],
  numbers: ['[1, 2.5]', '[count]', 'parts.map(p, p.cost)'],
  parts: ['parts', 'parts', 'db.part', 'parent.parts'],
};

/** `<kind>` is any expression of that kind, `<T>` the form's own kind, `<O>` one ordered kind, and `[list: …]` binds `x`. */
const ANY_KIND = [
  '(<boolean> ? <T> : <T>)',
  '(<boolean> ? <T> : null)',
  'coalesce(<T>, <T>)',
  '<things>.map([thing: <T>]).first()',
  '[<T>, <T>].last()',
];
const ORDERED_KIND = [
  'least(<T>, <T>)',
  'greatest(<T>, <T>, <T>)',
  '<parts>.min([part: <T>])',
  '<things>.max([thing: <T>])',
];
const LIST = (item: string) => [
  `<T>.filter([${item}: <boolean>])`,
  `<T>.sort_by([${item}: <O>])`,
  `<T>.sort_by([${item}: <boolean>])`,
  '<T>.take(<whole>)',
  '(<T> + <T>)',
  '(<boolean> ? <T> : <T>)',
  '(<boolean> ? <T> : [])',
];

const FORMS = {
  boolean: [
    ...['==', '!=', '<', '<=', '>', '>='].flatMap((operator) => [
      `(<O> ${operator} <O>)`,
      `(<number> ${operator} <number>)`,
    ]),
    '(<boolean> && <boolean>)',
    '(<boolean> || <boolean>)',
    '!<boolean>',
    '(<boolean> == <boolean>)',
    '(<O> == null)',
    '(<thing> == <thing>)',
    '(<thing> != null)',
    '(<date> <= <datetime>)',
    '(<thing> in <things>)',
    '(<things> == <things>)',
    'friends.exists([thing: <boolean>])',
    '<things>.exists(f, <thing> in f.friends)',
    '(<O> in [<O>, <O>])',
    '(<number> in [1, 2.5, 0, null])',
    "('red' in <thing>.tags)",
    '(<thing>.tags == null)',
    '(<thing>.tags == <thing>.tags)',
    "(tags != ['blue', 'red'])",
    '(<number> in <numbers>)',
    '(<text> in <parts>.map([part: <text>]))',
    '(<thing>.parent.price > 1)',
    '<text>.contains(<text>)',
    '<text>.mentions(<text>)',
    '<text>.startsLike(<text>)',
    '<text>.isLike(<text>)',
    '(mail == <thing>.mail)',
    "(<thing>.mail in ['A@B.de', 'Jü@ö.DE', 'K@b.de'])",
    '<text>.startsWith(<text>)',
    '<text>.endsWith(<text>)',
    '<text>.fits(<text>)',
    ...['?', '*b*', '?*?', 'a*\\\\', '*_'].map((wildcards) => `<text>.fits('${wildcards}')`),
    '<things>.exists([thing: <boolean>])',
    '<parts>.all([part: <boolean>])',
    '<parts>.map([part: <number>]).exists([number: <boolean>])',
    ...ANY_KIND,
  ],
  whole: [
    '(<whole> + <whole>)',
    '(<whole> * <whole>)',
    '(<whole> % <whole>)',
    'floor(<number>)',
    'ceil(<number>)',
    'round(<number>)',
    'round(<number>, -1)',
    '<text>.size()',
    '<things>.size()',
    '<parts>.size()',
    'tags.size()',
    'year(<datetime>)',
    'month(<date>)',
    'day(<datetime>)',
    'weekday(<date>)',
    'days_between(<date>, <datetime>)',
    'minutes_between(<datetime>, <datetime>)',
    'minutes_between(<time>, <time>)',
    'seconds_between(<datetime>, <datetime>)',
    'seconds_between(<time>, <time>)',
    ...['hour', 'minute', 'second'].map((part) => `${part}(<datetime>)`),
    ...['months_between', 'years_between', 'workdays'].map((name) => `${name}(<date>, <date>)`),
    'net_workdays(<date>, <date>, <parts>.map([part: <date>]))',
    'workdays(<date>, <date>, [<date>, <date>])',
    'week(<date>)',
    'sign(<number>)',
    '<text>.find(<text>)',
    '(<text> + <text>).find(<text>, <whole>)',
  ],
  number: [
    ...['+', '-', '*', '/', '%'].map((operator) => `(<number> ${operator} <number>)`),
    '<whole>',
    '(-<number>)',
    'abs(<number>)',
    'round(<number>, 1)',
    'round(<number>, 4)',
    ...['round_up', 'round_down'].flatMap((name) => [`${name}(<number>, 1)`, `${name}(<number>, -1)`]),
    'mod(<number>, <number>)',
    'power(<number>, <number>)',
    'sqrt(<number>)',
    'number(<text>)',
    'number(format(<number>, "#,##0.0%"))',
    'hours_between(<time>, <time>)',
    'year_fraction(<date>, <date>, <whole>)',
    ...[0, 1, 4].map((basis) => `year_fraction(<date>, <date>, ${basis})`),
    '<parts>.sum([part: <number>])',
    '<things>.sum([thing: <number>])',
    '<numbers>.sum([number: <number>])',
    '<numbers>.last()',
    '[<number>, <number>].sum([number: <number>])',
    ...ANY_KIND,
    ...ORDERED_KIND,
  ],
  text: [
    '(<text> + <text>)',
    '<text>.lower()',
    '<text>.upper()',
    '(<text> + <text>).proper()',
    "(<text> + '  ' + <text>).trim()",
    ...['left', 'right', 'mid', 'repeat'].map((method) => `<text>.${method}(<whole>)`),
    '(<text> + <text>).mid(<whole>, <whole>)',
    '(<text> + <text>).replace(<text>, <text>)',
    "(<text> + 'aba').replace('a', <text>, <whole>)",
    ...['number', 'date', 'time', 'datetime'].map((kind) => `format(<${kind}>)`),
    ...['$#,##0.00', '000', '#.0#%', '0.0;(0);\\\\z'].map((code) => `format(<number>, '${code}')`),
    "format(<datetime>, 'dddd d mmm yy, h:mm:ss AM/PM')",
    'string(<O>)',
    'string(<number>)',
    'string(<boolean>)',
    'string(<thing>)',
    "<thing>.tags.join('+')",
    "(<thing>.tags + [<text>]).join('+')",
    "<things>.map([thing: <text>]).join('>')",
    "<numbers>.join(' ')",
    '<parts>.map([part: <O>]).join(<text>)',
    ...ANY_KIND,
    ...ORDERED_KIND,
  ],
  date: [
    '(<date> + days(<whole>))',
    '(<date> - months(<whole>))',
    '(<date> + years(<whole>))',
    'date(<datetime>)',
    'date(2024, <whole>, <whole>)',
    'add_workdays(<date>, <whole>)',
    "add_workdays(<date>, <whole>, [<date>], '0100110')",
    'add_workdays(<date>, <whole>, <parts>.map([part: <date>]))',
    ...['week', 'month', 'year'].map((period) => `end_of(<date>, '${period}')`),
    ...['day', 'week', 'month', 'quarter', 'year'].map((period) => `start_of(<datetime>, '${period}')`),
    ...ANY_KIND,
    ...ORDERED_KIND,
  ],
  time: ['time(<datetime>)', '(<time> + minutes(<number>))', '(<time> - hours(<whole>))', ...ORDERED_KIND],
  datetime: [
    'datetime(<date>, <time>)',
    '(<datetime> + days(<whole>))',
    '(<datetime> - months(<whole>))',
    '(<datetime> + hours(<number>))',
    '(<datetime> - minutes(<whole>))',
    ...ANY_KIND,
    ...ORDERED_KIND,
  ],
  thing: ['<thing>.parent', '<part>.thing', '<things>.first()', '<things>.last()', ...ANY_KIND],
  part: ['<parts>.first()', '<parts>.last()'],
  numbers: [
    '<parts>.map([part: <number>])',
    '<things>.map([thing: <whole>])',
    '[<number>, <whole>]',
    '(<T> + <T>)',
    '(<boolean> ? <T> : null)',
    '<T>.sort_by([number: <number>])',
  ],
  things: [
    "ancestors(<thing>, 'parent')",
    "descendants(<thing>, 'parent')",
    '(<T> + [<thing>])',
    '<thing>.children',
    '<thing>.friends',
    '<thing>.fans',
    '<parts>.map([part: <thing>])',
    ...LIST('thing'),
  ],
  parts: ['<thing>.parts', ...LIST('part')],
};

const USES_OF_ITEM = {
  thing: {
    thing: ['x'],
    number: ['x.price', 'x.rate'],
    whole: ['x.count'],
    text: ['x.name'],
    boolean: ['x.done'],
    date: ['x.due'],
    datetime: ['x.seen'],
    time: ['x.opens'],
  },
  part: {
    part: ['x'],
    thing: ['x.thing'],
    number: ['x.cost'],
    whole: ['x.pieces'],
    text: ['x.label'],
    date: ['x.made'],
  },
  number: { number: ['x'] },
};

/** Every form of a plain value once, with plain values in its holes. */
export const everyForm = (choose: (count: number) => number): string[] =>
  KINDS.flatMap((kind) =>
    FORMS[kind].map((_, form) => {
      // The first choices are whether to stop at a leaf, the ordered kind, and the form.
      const first = [1, choose(5), form];
      return randomExpression(kind, 1, (count) => first.shift() ?? choose(count));
    }),
  );

/** A well-typed expression about a `thing`. `choose(n)` gives a number below n, so a smaller choice is a simpler expression. */
export function randomExpression(
  kind: string,
  depth: number,
  choose: (count: number) => number,
  items: { name: string; kind: string }[] = [],
): string {
  const pick = (options: string[]) => options[choose(options.length)];
  const ofItems = items.flatMap((item) =>
    (USES_OF_ITEM[item.kind][kind] ?? []).map((use) => use.replace('x', item.name)),
  );
  const isLeaf = depth <= 0 || choose(5) === 0;
  if (isLeaf && ofItems.length > 0 && choose(4) > 0) return pick(ofItems);

  const ordered = pick(['number', 'text', 'date', 'time', 'datetime']);
  const inner = (hole: string, scope = items) =>
    randomExpression({ T: kind, O: ordered }[hole] ?? hole, depth - 1, choose, scope);
  return pick(isLeaf ? LEAVES[kind] : FORMS[kind]).replace(
    /\[(\w+): <(\w+)>\]|<(\w+)>/g,
    (_, itemKind, body, hole) => {
      const name = `i${items.length}`;
      return hole ? inner(hole) : `${name}, ${inner(body, [...items, { name, kind: itemKind }])}`;
    },
  );
}
