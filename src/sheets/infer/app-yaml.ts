import { stringify } from 'yaml';
import { sentenceCase } from '../../core/definition/names.ts';
import { INFERRED_MARK } from '../../core/editing/inferred-comments.ts';
import { firstAppMessages, sheetMessages } from '../../core/messages/topics.ts';
import {
  addedKeys,
  constantKeys,
  entityKeys,
  fieldKeys,
  fullNameFormula,
  screensOf,
  unlessDefault,
} from '../../core/proposed-keys.ts';
import type { ProposedDashboard } from '../../core/protocol/first-app.ts';
import type { Proposal, ProposedColumn, ProposedTable } from '../../core/protocol/proposal.ts';
import { sourceName } from '../read/source.ts';
import { listed } from '../wording.ts';
import { NameAllocator } from './naming.ts';
import { wordsOf } from '../header-words.ts';

type YamlNode = string | number | boolean | YamlNode[] | { [key: string]: YamlNode | undefined };

/** Addresses that the server keeps for itself. */
const RESERVED_SCREENS = ['api', 'r'];

/** On one line, and quoted wherever YAML would read anything else. */
function inline(value: YamlNode): string {
  if (typeof value === 'string' && value.includes('\n')) return JSON.stringify(value);
  const options = {
    collectionStyle: 'flow',
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    blockQuote: false,
  } as const;
  // As an item of a list, a scalar is also safe inside the braces of a field.
  return stringify([value], { ...options, flowCollectionPadding: false })
    .trim()
    .slice(1, -1);
}

/** Outside braces, a text with commas or brackets needs no quotes. */
function inlineInBlock(value: YamlNode): string {
  const isLine = typeof value === 'string' && !value.includes('\n');
  return isLine
    ? stringify(value, { lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: false }).trim()
    : inline(value);
}

function mapping(entries: Record<string, YamlNode | undefined>): string {
  const pairs = Object.entries(entries).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}: ${inline(value)}`],
  );
  return `{ ${pairs.join(', ')} }`;
}

function comment(text: string): string {
  return `# ${text.replace(/[\s\p{Cc}]+/gu, ' ')}`;
}

function indented(lines: string[]): string[] {
  return lines.map((line) => (line === '' ? line : `  ${line}`));
}

function fieldLines(column: ProposedColumn, entity: string): string[] {
  const keys = fieldKeys(column, entity);
  const { formula, helpers = [] } = column;
  const remarks = formula?.carried ? [`${formula.source}.`, formula.outcome] : column.evidence;
  return [
    ...(remarks.length > 0 ? [comment([...remarks, INFERRED_MARK].join(' '))] : []),
    `${inline(column.field)}: ${typeof keys === 'string' ? keys : mapping(keys)}`,
    ...helpers.map((helper) => `${inline(helper.field)}: ${mapping(addedKeys(helper))}`),
  ];
}

function entityLines(table: ProposedTable, locale: string, language?: string): string[] {
  const settings = Object.entries(entityKeys(table, locale)).flatMap(([key, value]) =>
    value ? [`${key}: ${inline(value)}`] : [],
  );
  const fields = table.columns
    .filter((column) => column.include)
    .flatMap((column) => fieldLines(column, table.entity));
  fields.push(...table.totals.map((total) => `${total.field}: ${mapping(addedKeys(total))}`));
  if (table.full_name) {
    const formula = fullNameFormula(table.full_name.parts);
    fields.unshift(`${table.full_name.field}: { type: text, formula: "${formula}" }`);
  }
  return [
    comment(
      sheetMessages(language).remarks.rowsFrom({
        rows: table.rows,
        source: sourceName({ ...table, language }),
      }),
    ),
    `${inline(table.entity)}:`,
    ...indented([...settings, 'fields:', ...indented(fields)]),
  ];
}

function dashboardNames({ label }: ProposedDashboard): string[] {
  const wish = wordsOf(label).join('_');
  return /^[a-z]/.test(wish) ? [wish] : ['dashboard'];
}

function dashboardLines(name: string, dashboard: ProposedDashboard): string[] {
  const label = unlessDefault(dashboard.label, sentenceCase(name));
  const tiles = dashboard.tiles.map((tile) => `- ${mapping(tile)}`);
  const keys = [
    'type: dashboard',
    ...(label ? [`label: ${inline(label)}`] : []),
    'tiles:',
    ...indented(tiles),
  ];
  return [`${name}:`, ...indented(keys)];
}

function screenLines(tables: ProposedTable[], { overview, dashboards, locale }: Proposal): string[] {
  const names = new NameAllocator(RESERVED_SCREENS);
  const screens = tables.flatMap((table) =>
    screensOf(table, (...wishes) => names.claim(...wishes), wordsOf(table.plural).join('_')),
  );
  return [
    ...screens.map(([name, keys]) => `${inline(name)}: ${mapping(keys)}`),
    ...(overview.length > 0
      ? dashboardLines(names.claim('overview'), { label: firstAppMessages(locale).overview, tiles: overview })
      : []),
    ...dashboards.flatMap((one) => dashboardLines(names.claim(...dashboardNames(one)), one)),
  ];
}

function ruleLines({ entity, unique, columns }: ProposedTable, language?: string): string[] {
  const rules = columns.flatMap(({ validation }) => {
    const keys = Object.entries(validation?.rule ?? {}).filter(([, value]) => value !== undefined);
    return keys.map(([key, value], index) => `${index === 0 ? '-' : ' '} ${key}: ${inlineInBlock(value)}`);
  });
  if (unique)
    rules.unshift(`- unique: ${inline(unique)} ${comment(sheetMessages(language).remarks.uniquePair)}`);
  return rules.length > 0 ? [`${inline(entity)}:`, ...indented(rules)] : [];
}

function isLines(table: ProposedTable): boolean {
  return table.columns.some((column) => column.link?.owned);
}

function roleLines(tables: ProposedTable[], locale: string): string[] {
  // Lines need no grants: they follow the record that owns them.
  const grants = (can: string[]): string[] =>
    tables.filter((table) => !isLines(table)).map(({ entity }) => `    - ${mapping({ entity, can })}`);
  const heading = (name: 'viewer' | 'editor'): string[] => {
    const label = unlessDefault(sheetMessages(locale).roles[name], sentenceCase(name));
    return [`${name}:`, ...(label ? [`  label: ${inline(label)}`] : [])];
  };
  return [
    ...[...heading('viewer'), '  grants:', ...grants(['read'])],
    ...[...heading('editor'), '  includes: [viewer]', '  grants:', ...grants(['create', 'update', 'delete'])],
  ];
}

type AppKeys = Pick<Proposal, 'name' | 'timezone' | 'locale'>;

function appLines(app: AppKeys): string[] {
  return (['name', 'timezone', 'locale'] as const).map((key) => `${key}: ${inline(app[key])}`);
}

/** The text of `app.yaml` for an app that has no tables yet. */
export function blankYaml(app: AppKeys): string {
  return ['format: 1', '', 'app:', ...indented(appLines(app)), '', 'entities:', ''].join('\n');
}

/** The text of `app.yaml` for a proposal that has no problems. */
export function appYaml(proposal: Proposal, language?: string): string {
  const messages = sheetMessages(language).remarks;
  const tables = proposal.tables.filter((table) => table.include);
  const files = [...new Set(tables.map((table) => table.file))];
  const rules = tables.flatMap((table) => ruleLines(table, language));
  const sections = {
    app: appLines(proposal),
    constants: proposal.constants.map((constant) => {
      const keys = constantKeys(constant)!;
      return `${inline(constant.name)}: ${typeof keys === 'object' ? mapping(keys as Record<string, YamlNode>) : inline(keys)}`;
    }),
    entities: tables.flatMap((table, index) => [
      ...(index > 0 ? [''] : []),
      ...entityLines(table, proposal.locale, language),
    ]),
    rules,
    screens: screenLines([...tables.filter((table) => !isLines(table)), ...tables.filter(isLines)], proposal),
    roles: roleLines(tables, proposal.locale),
  };
  const body = Object.entries(sections).flatMap(([name, lines]) =>
    lines.length > 0 ? ['', `${name}:`, ...indented(lines)] : [],
  );
  const origin = comment(messages.origin({ files: listed(files, files.length, language) }));
  return ['format: 1', origin, ...body, ''].join('\n');
}
