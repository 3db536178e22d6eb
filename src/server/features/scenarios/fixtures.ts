import Big from 'big.js';
import type { App, Entity, Input, Plain } from '../../../core/definition/model.ts';
import { valueKindOf } from '../../../core/fields/field-types.ts';
import { suggest } from '../../../core/suggest.ts';
import { asSeen } from '../../../core/values/read-choice.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';
import { readMoment } from './moments.ts';

/** A step did not go as its scenario says. */
export class ScenarioFailure extends Error {}

const NUMBER = /^-?\d+(\.\d+)?$/;

/** The names that a scenario has given to records, and its clock: what is needed to read the values that it writes. */
export class ScenarioFixtures {
  private readonly records = new Map<string, { entity: Entity; id: string }>();

  constructor(
    private readonly app: App,
    public clock: Date,
  ) {}

  name(name: string, entity: Entity, id: string): void {
    this.records.set(name, { entity, id });
  }

  record(name: string): { entity: Entity; id: string } {
    const found = this.records.get(name);
    if (!found)
      throw new ScenarioFailure(
        `Nothing is named "${name}". ${suggest(name, this.records.keys()) ?? ''}`.trim(),
      );
    return found;
  }

  /** Replaces the names in a filter such as `owner == $ann` with the records' ids. */
  withIds(filter: string): string {
    return filter.replace(/'[^']*'|"[^"]*"|\$(\w+)/g, (quoted, name?: string) =>
      name ? `'${this.record(name).id}'` : quoted,
    );
  }

  /** Values as the API takes them, for a record's fields or for inputs. */
  body(values: Plain | undefined, of: Entity | Map<string, Input>): Body {
    if (values === undefined || values === null) return {};
    if (!isBody(values)) throw new ScenarioFailure('Expected keys and values.');
    const entries = Object.entries(values).map(([name, value]): [string, unknown] => {
      const list = of instanceof Map ? undefined : of.lists.get(name);
      if (list && Array.isArray(value))
        return [
          name,
          value.map((line) => this.body(typeof line === 'string' ? { id: line } : line, list.via.entity)),
        ];
      if (name === 'id' && typeof value === 'string') return [name, this.record(value).id];
      return [name, this.value(value, (of instanceof Map ? of : of.fields).get(name))];
    });
    return Object.fromEntries(entries);
  }

  /** How the actual value differs from the expected one, in lines for people. */
  differences(expected: Plain, actual: unknown, path: string): string[] {
    const differs = [
      `${path || 'the result'}: expected ${this.show(expected)}, but it is ${actual === undefined ? 'absent' : this.show(actual)}`,
    ];
    const within = (key: string | number): string => [path, key].filter((part) => part !== '').join('.');
    if (Array.isArray(expected)) {
      if (!Array.isArray(actual) || actual.length !== expected.length) return differs;
      return expected.flatMap((item, index) => this.differences(item, actual[index], within(index)));
    }
    if (!isBody(expected)) return this.matches(expected, isBody(actual) ? actual.id : actual) ? [] : differs;
    if (typeof actual === 'string' && typeof expected.contains === 'string')
      return actual.includes(expected.contains) ? [] : differs;
    if (!isBody(actual)) return differs;
    return Object.entries(expected).flatMap(([key, item]) =>
      this.differences(item, Object.hasOwn(actual, key) ? actual[key] : undefined, within(key)),
    );
  }

  /** JSON with names for ids, and without the bookkeeping. */
  show(value: unknown): string {
    const names = new Map([...this.records].map(([name, { id }]) => [id, name]));
    const json = JSON.stringify(value, (key, item: unknown) =>
      /^(version|(created|updated)_(at|by)|titles)$/.test(key)
        ? undefined
        : typeof item === 'string'
          ? (names.get(item) ?? item)
          : item,
    );
    // Scenario files and decimals hold numbers as text.
    const text = json.replace(/(?<!\\)"(-?\d+(?:\.\d+)?)"/g, '$1');
    return text.length > 600 ? `${text.slice(0, 600)}…` : text;
  }

  private matches(expected: string | boolean | null, actual: unknown): boolean {
    if (expected === actual) return true;
    if (typeof expected !== 'string' || (typeof actual !== 'string' && typeof actual !== 'number'))
      return false;
    if (NUMBER.test(expected) && NUMBER.test(String(actual))) return new Big(expected).eq(actual);
    const spellings = [
      this.records.get(expected)?.id,
      `${expected}:00`,
      this.moment(expected, 'date'),
      this.moment(expected, 'datetime'),
    ];
    // An amount or a time in a message may hold a no-break space, which nobody types.
    return (
      spellings.includes(actual as string) ||
      (typeof actual === 'string' && asSeen(actual) === asSeen(expected))
    );
  }

  private moment(text: string, type: 'date' | 'datetime'): string | undefined {
    const moment = readMoment(text, this.clock, this.app.timezone);
    return moment
      ? type === 'date'
        ? moment.toPlainDate().toString()
        : new Date(moment.epochMilliseconds).toISOString()
      : undefined;
  }

  private value(value: Plain, field: Input | undefined): unknown {
    if (Array.isArray(value)) return value.map((item) => this.value(item, field));
    if (field?.table && isBody(value)) return this.body(value, field.table.columns);
    if (typeof value !== 'string' || !field) return value;
    if (field.target) return this.record(value).id;
    const kind = valueKindOf(field);
    return kind === 'date' || kind === 'datetime' ? (this.moment(value, kind) ?? value) : value;
  }
}
