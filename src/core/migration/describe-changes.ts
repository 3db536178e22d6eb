import { allScreens } from '../access/screen-views.ts';
import type { App, Field } from '../definition/model.ts';
import { USER } from '../definition/names.ts';
import { entityAt, entityKey, fieldKey } from '../definition/schema-keys.ts';
import { fieldSource } from '../definition/source-text.ts';
import { keysAt } from '../editing/document.ts';
import { isDated } from '../fields/field-types.ts';
import { formatIfDate } from '../format/field-value.ts';
import { code, plainText } from '../handbook/prose.ts';
import { Wording } from '../handbook/wording.ts';
import type { Limits } from '../limits.ts';
import { inLanguage } from '../messages/languages.ts';
import { planMessages, type PlanMessages } from '../messages/topics.ts';
import type { Change } from '../protocol/plan.ts';
import type { ColumnMigration, MigrationContext } from './columns.ts';
import { contrastOf, mainSentences, type Contrast } from './compare-facts.ts';
import { PartPairing } from './pair-parts.ts';
import { behaviourParts } from './parts/behaviour-parts.ts';
import type { Part, PartKind } from './parts/part.ts';
import { rolePart } from './parts/role-parts.ts';
import { screenPart } from './parts/screen-parts.ts';
import { settingParts } from './parts/setting-parts.ts';
import { tablePart } from './parts/table-parts.ts';

/** The other children of a new part are told among its own sentences. */
const TOLD_APART: PartKind[] = ['action', 'rule', 'grant'];
/** Those whose order people see. */
const ORDERED: PartKind[] = ['table', 'field', 'value', 'action', 'input', 'screen', 'tile', 'section'];

/** The tables that were in the menu by themselves, and are now written out just as they were. People see no new screen. */
function writtenOutTables(before: App, after: App): Part[] {
  const isPlain = (name: string): boolean =>
    Object.keys(keysAt(after, ['screens', name])).every((key) => ['type', 'entity', 'label'].includes(key));
  return allScreens(before)
    .slice(before.screens.length)
    .filter(
      (was) =>
        after.screens.some(
          (is) =>
            is.type === 'table' &&
            is.name === was.name &&
            is.entity.name === was.name &&
            is.label === was.label,
        ) && isPlain(was.name),
    )
    .map(({ name }) => screenPart(after, name));
}

function partsOf(app: App, limits: Limits): Part[] {
  // Users come last wherever they are written, so that writing them down is no change of order.
  const entities = [...[...app.entities.values()].filter((entity) => entity !== app.user), app.user];
  return [
    ...entities.map((entity) => tablePart(app, limits, entity, behaviourParts(app, entity))),
    ...[...app.roles.values()].map((role) => rolePart(app, role)),
    ...Object.keys(keysAt(app, ['screens'])).map((name) => screenPart(app, name)),
    ...settingParts(app),
  ];
}

/** The label of one of a field's values, or else the value. */
export function valueLabel(field: Field | null, value: string): string {
  return field?.values?.find((choice) => choice.value === value)?.label ?? value;
}

class ChangeWriter {
  readonly changes: Change[] = [];
  private readonly messages: PlanMessages;
  private readonly pairing: PartPairing;
  private readonly columns: Map<string, ColumnMigration>;

  constructor(
    private readonly context: MigrationContext,
    columns: ColumnMigration[],
  ) {
    this.messages = planMessages(context.after);
    this.pairing = new PartPairing(context, columns);
    this.columns = new Map(columns.map((column) => [fieldKey(column.field), column]));
  }

  /** `parent` is null at the top of the file. */
  compare(old: Part[], fresh: Part[], parent: { phrase: string; group: string } | null): void {
    const { messages } = this;
    const origins = this.pairing.origins(old, fresh);
    const groupOf = ({ kind, label }: Part): string =>
      parent?.group ?? (kind === 'table' ? label : messages.group({ kind }));
    for (const part of fresh) {
      const origin = origins.get(part);
      if (origin) this.continued(origin, part, groupOf(part));
      else this.added(part, groupOf(part));
    }
    const kept = [...origins.values()];
    for (const part of old.filter((one) => !kept.includes(one))) {
      const before = part.label ? [] : mainSentences(part.facts());
      this.tell('removal', groupOf(part), messages.removes({ part: part.phrase }), { before });
    }
    for (const kind of ORDERED) {
      const stayers = fresh.filter((part) => part.kind === kind && origins.has(part));
      const places = stayers.map((part) => old.indexOf(origins.get(part)!));
      if (places.every((place, at) => at === 0 || place > places[at - 1]!)) continue;
      const group = parent?.group ?? messages.group({ kind });
      const now = [`${stayers.map(({ label }) => label).join(', ')}.`];
      this.tell('edit', group, messages.reorders({ kind, part: parent?.phrase }), { now }, true);
    }
  }

  private added(part: Part, group: string): void {
    const now = [...mainSentences(part.facts()), ...this.valueSentences(part)];
    this.tell('addition', group, this.messages.adds({ part: part.phrase }), { now });
    for (const child of part.children) if (TOLD_APART.includes(child.kind)) this.added(child, group);
  }

  private continued(was: Part, is: Part, group: string): void {
    const { messages } = this;
    const isRelabelled = was.label !== is.label;
    if (was.name !== is.name && isRelabelled)
      this.tell('rename', group, messages.renames({ part: was.phrase, label: is.label }));
    else if (was.name !== is.name)
      this.tell('rename', group, messages.renamesCode({ part: is.phrase, from: was.name!, to: is.name! }));

    const column = this.columns.get(is.schemaKey ?? '');
    const values = this.valueSentences(is);
    const difference = values.length > 0 ? 'edit' : this.pairing.difference(was, is);
    const converts = column !== undefined && (column.converts || (column.map.size > 0 && values.length > 0));
    if (converts || difference !== 'none') {
      const { before, now } = contrastOf(was.facts(), is.facts());
      const isSilent = before.length + now.length + values.length === 0;
      const summary = (
        column?.converts ? messages.converts : isSilent ? messages.rewrites : messages.changes
      )({
        part: is.phrase,
      });
      // A rule is known only by what it says.
      const [subject] = is.kind === 'rule' ? mainSentences(is.facts()) : [];
      const lead = subject && !now.includes(subject) ? [subject] : [];
      const kind = converts ? 'conversion' : difference === 'addition' ? 'addition' : 'edit';
      this.tell(kind, group, summary, { before, now: [...lead, ...now, ...values] }, difference === 'order');
    }
    this.compare(was.children, is.children, { phrase: is.phrase, group });
  }

  /** What `map` and `fill` do to a field's stored values. */
  private valueSentences({ schemaKey = '' }: Part): string[] {
    const column = this.columns.get(schemaKey);
    if (!column) return [];
    const { field, from, map, fill, fillFault } = column;
    if (field.entity.name === USER && field.name === 'roles') return [];
    const { before, after, origins } = this.context;
    const { facts } = this.messages;
    const written = fieldSource(after, field).at('fill');
    const entity = from?.entity ?? entityAt(before, origins.get(entityKey(field.entity)));
    const shown = (text: string, of: Field | null): string =>
      of ? formatIfDate(valueLabel(of, text), of, after) : text;
    const value =
      fill?.kind === 'literal' && typeof fill.value === 'string' && isDated(field)
        ? shown(fill.value, field)
        : fill
          ? new Wording({ app: before, entity }).say(fill, written, 'value')
          : code(written.text);
    return [
      ...[...map].map(([old, fresh]) =>
        facts.becomes({ from: shown(old, from), to: fresh === null ? null : shown(fresh, field) }),
      ),
      ...(fill !== null || fillFault !== null ? [plainText(facts.fills.rich({ value }))] : []),
    ];
  }

  private tell(
    kind: Change['kind'],
    group: string,
    summary: string,
    { before = [], now = [] }: Partial<Contrast> = {},
    reorders = false,
  ): void {
    const { contrast } = this.messages;
    const isContrast = kind !== 'removal' && before.length > 0;
    const sentences = isContrast
      ? [contrast({ before: before.join(' '), now: now.join(' ') })]
      : [...before, ...now];
    const description = [summary, ...sentences].join(' ');
    this.changes.push({ kind, description, group, summary, before, now, ...(reorders && { reorders }) });
  }
}

/** How two definitions differ, in the handbook's words and in the language of the later one. */
export function describeChanges(context: MigrationContext, columns: ColumnMigration[]): Change[] {
  const { after, limits } = context;
  const before = inLanguage(context.before, after.language ?? after.locale);
  const writer = new ChangeWriter({ ...context, before }, columns);
  writer.compare(
    [...partsOf(before, limits), ...writtenOutTables(before, after)],
    partsOf(after, limits),
    null,
  );
  return writer.changes;
}
