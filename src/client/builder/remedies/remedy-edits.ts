/** The edits that get a plan past what blocks it, or spare what it would lose. */
import { quoted } from '../../../core/conditions/print.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { fieldKey } from '../../../core/definition/schema-keys.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import { fieldPath, type Draft } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { Path } from '../../../core/editing/path.ts';
import type { YamlMap, YamlValue } from '../../../core/editing/write-yaml.ts';
import { isNumeric, valueKindOf } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { storedFieldOf } from '../fields/field-edits.ts';
import { b } from '../messages.ts';

const keyOf = (field: Field, ...keys: string[]): Path => [
  ...fieldPath(field.entity.name, field.name),
  ...keys,
];

/** A fill converts text to the field's type, so only numbers and truth values go without quotes. */
export function literalOf(field: Field, value: FieldValue): string {
  if (Array.isArray(value)) return `[${value.map(quoted).join(', ')}]`;
  return typeof value === 'string' && !isNumeric(field) ? quoted(value) : String(value);
}

export function fillEdits(draft: Draft, field: Field, expression: string): Edit[] {
  const stored = storedFieldOf(draft, field);
  // A fill counts only where the running app does not say the same.
  const isSpent = stored && draft.applied.past.get(fieldKey(stored))?.fill === expression;
  return [{ kind: 'set', path: keyOf(field, 'fill'), value: isSpent ? `(${expression})` : expression }];
}

export const mapEdits = (field: Field, entries: [old: string, value: YamlValue][]): Edit[] =>
  entries.map(([old, value]) => ({ kind: 'set', path: keyOf(field, 'map', old), value }));

export const keepValuesEdits = (field: Field, values: string[]): Edit[] =>
  [...new Set(values.map((value) => value.trim()))].map((value) => ({
    kind: 'add_value',
    entity: field.entity.name,
    field: field.name,
    value,
  }));

export const removeFillEdits = (field: Field): Edit[] => [
  { kind: 'set', path: keyOf(field, 'fill'), value: undefined },
];

/** Gives a field its applied keys back, or takes a new one away. */
export function takeBackEdits(draft: Draft, field: Field): Edit[] {
  const [path, stored] = [keyOf(field), storedFieldOf(draft, field)];
  if (!stored) return [{ kind: 'remove', path }];
  const { label, was } = keysAt(draft.app, path);
  return [{ kind: 'set', path, value: { ...keysAt(draft.applied, keyOf(stored)), label, was } }];
}

/** Braces in a message would be read as an expression. */
const inMessage = (label: string): string => label.replace(/[{}]/g, '');

/** A check in place of `required` leaves the existing records alone until they are edited. */
export function requireFromNowEdits(field: Field): Edit[] {
  const { name, label, multiple } = field;
  const rule = {
    check: multiple ? `${name}.size() > 0` : `${name} != null`,
    field: name,
    message: b.fields.remedies.messages.required({ label: inMessage(label) }),
  };
  return [
    { kind: 'set', path: keyOf(field, 'required'), value: undefined },
    { kind: 'append', path: ['rules', field.entity.name], value: rule },
  ];
}

/** `path` is that of a rule, or of a field that says `unique`. No edits where `rewrite` has nothing to offer. */
function rewriteRule(app: App, path: Path, rewrite: (rule: YamlMap) => YamlMap | null): Edit[] {
  const isField = path[0] === 'entities';
  // A field also stands for the rule of its `tree`, which has no weaker form.
  if (isField && keysAt(app, path).tree === true) return [];
  const value = rewrite(isField ? { unique: [path[3]!] } : keysAt(app, path));
  if (!value) return [];
  if (!isField) return [{ kind: 'set', path, value }];
  return [
    { kind: 'set', path: [...path, 'unique'], value: undefined },
    { kind: 'append', path: ['rules', path[1]!], value },
  ];
}

export const onlyWarnEdits = (app: App, path: Path): Edit[] =>
  rewriteRule(app, path, (rule) => (rule.warn === undefined ? { ...rule, warn: true } : null));

function overlapCheck({ fields }: Entity, span: YamlMap): YamlMap {
  const [from, to, per] = [textIn(span.from), textIn(span.to), namesIn(span.per)];
  const before = valueKindOf(fields.get(from)!) === 'date' ? '<=' : '<';
  const startsBefore = (start: string, end: string): string =>
    span.open_ended === true ? `(${end} == null || ${start} ${before} ${end})` : `${start} ${before} ${end}`;
  const clash = [
    ...per.map((name) => `other.${name} == ${name}`),
    ...(span.open_ended === true ? [`other.${from} != null`] : []),
    startsBefore(`other.${from}`, to),
    startsBefore(from, `other.${to}`),
  ];
  const empty = [...per, from].filter((name) => !fields.get(name)!.required).map((name) => `${name} == null`);
  const labels = per.map((name) => inMessage(fields.get(name)!.label));
  return {
    check: [...empty, `!others.exists(other, ${clash.join(' && ')})`].join(' || '),
    field: from,
    message: b.fields.remedies.messages.overlap({ labels }),
  };
}

/** A check is tested when a record is written, and so spares those that are not. */
export function checkFromNowEdits(app: App, path: Path): Edit[] {
  return rewriteRule(app, path, ({ always, unique, no_overlap: span, ...rest }) => {
    if (always !== undefined) return { check: always, ...rest };
    // The `when` of a rule about pairs speaks of both records, and that of a check of only one.
    if ((unique ?? span) === undefined || rest.when !== undefined) return null;
    const entity = app.entities.get(String(path[1]))!;
    if (span)
      return {
        ...overlapCheck(entity, span as YamlMap),
        ...(rest.error !== undefined && { message: undefined }),
        ...rest,
      };
    const names = namesIn(unique);
    const { fields } = entity;
    const same = names.map((name) => `other.${name} == ${name}`).join(' && ');
    const empty = names.filter((name) => !fields.get(name)!.required).map((name) => `${name} == null`);
    const labels = names.map((name) => inMessage(fields.get(name)!.label));
    return {
      check: [...empty, `!others.exists(other, ${same})`].join(' || '),
      field: names[0],
      ...(rest.error === undefined && { message: b.fields.remedies.messages.unique({ labels }) }),
      ...rest,
    };
  });
}
