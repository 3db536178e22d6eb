/* Which part of one definition continues which of another, and whether it only has more. */
import { entityAt, entityKey, parseSchemaKey } from '../definition/schema-keys.ts';
import { asList, textIn } from '../editing/document.ts';
import { isYamlMap, type YamlValue } from '../editing/write-yaml.ts';
import type { Entity } from '../definition/model.ts';
import type { ColumnMigration, MigrationContext } from './columns.ts';
import type { Part } from './parts/part.ts';
import { renamedScreens } from './renamed-screens.ts';

type Written = YamlValue | undefined;

/** An addition leaves the meaning of all that was there alone. */
export type Difference = 'none' | 'addition' | 'order' | 'edit';

/* These match a part's kind and one of its keys. */
const HARMLESS = /\.(label|help|plural|color|inverse|inverse_label|purpose|includes|title)$/;
const LAYOUTS = /^(screen\.(columns|card|fields)|section\.items)$/;
const GROWING_LISTS = /^(role\.includes|grant\.(can|fields)|screen\.roles|action\.from)$/;
const EXCEPTIONS = /^(grant|rule)\.except$/;

const RULE_KINDS = ['check', 'always', 'unique', 'no_overlap', 'lock'];

const membersOf = (entity: Entity | undefined): string[] =>
  entity ? [...entity.fields.keys(), ...entity.lists.keys()] : [];

export class PartPairing {
  /** Each former name with its new one, after a space. */
  private readonly renames: Set<string>;
  private readonly screenNames: Map<string, string>;
  /** The fields and lists that only the later definition has. */
  private readonly newMembers: Set<string>;

  constructor(
    private readonly context: MigrationContext,
    columns: ColumnMigration[],
  ) {
    const { before, after, origins } = context;
    this.screenNames = renamedScreens(before, after);
    this.renames = new Set([
      ...[...this.screenNames].map((pair) => pair.join(' ')),
      ...[...origins].map(
        ([thing, origin]) => `${parseSchemaKey(origin).name} ${parseSchemaKey(thing).name}`,
      ),
      ...columns.flatMap(({ map }) => [...map].map((pair) => pair.join(' '))),
    ]);
    this.newMembers = new Set(
      [...after.entities.values()].flatMap((entity) => {
        const known = membersOf(entityAt(before, origins.get(entityKey(entity))));
        return membersOf(entity).filter((name) => !known.includes(name));
      }),
    );
  }

  /** For each new part that has one, the old part that it continues. Those without a name go by likeness. */
  origins(old: Part[], fresh: Part[]): Map<Part, Part> {
    const [found, free] = [new Map<Part, Part>(), new Set(old)];
    const isUnnamed = (fits: (was: Part, is: Part) => boolean) => (was: Part, is: Part) =>
      is.name === null && fits(was, is);
    const tests = [
      (was: Part, is: Part) =>
        is.schemaKey
          ? this.context.origins.get(is.schemaKey) === was.schemaKey
          : is.name !== null && is.name === was.name,
      (was: Part, is: Part) => is.kind === 'screen' && this.screenNames.get(was.name!) === is.name,
      isUnnamed((was, is) => this.difference(was, is) === 'none'),
      isUnnamed((was, is) => this.difference(was, is) === 'addition'),
      isUnnamed((was, is) => this.isAlike(was, is) && this.changedKeys(was, is).length === 1),
      isUnnamed((was, is) => this.isAlike(was, is)),
    ];
    for (const test of tests) {
      for (const part of fresh.filter((one) => !found.has(one))) {
        const origin = [...free].find((was) => was.kind === part.kind && test(was, part));
        if (origin && free.delete(origin)) found.set(part, origin);
      }
    }
    return found;
  }

  /** How a part's own keys differ. What only follows a rename is no difference. */
  difference(was: Part, is: Part): Difference {
    const all = this.changedKeys(was, is).map((key) =>
      this.differenceOfKey(`${is.kind}.${key}`, was.keys[key], is.keys[key]),
    );
    return (['edit', 'addition', 'order'] as const).find((one) => all.includes(one)) ?? 'none';
  }

  private isAlike(was: Part, is: Part): boolean {
    const shares = (key: string): boolean => key in is.keys && this.isSame(was.keys[key], is.keys[key]);
    if (is.kind !== 'rule') return shares('entity') || shares('screen');
    const isOfOneKind = RULE_KINDS.some((key) => key in was.keys && key in is.keys);
    return Object.keys(is.keys).some(shares) || (isOfOneKind && this.changedKeys(was, is).length === 1);
  }

  private changedKeys({ keys: was }: Part, { keys: is }: Part): string[] {
    return Object.keys({ ...was, ...is }).filter((key) => !this.isSame(was[key], is[key]));
  }

  private differenceOfKey(place: string, was: Written, is: Written): Difference {
    const [old, fresh] = [asList(was), asList(is)];
    const areNew = (names: YamlValue[]): boolean => names.every((name) => this.newMembers.has(textIn(name)));
    if (was === undefined) {
      // A screen's columns are written out when a new field would not be among those that it shows by itself.
      const endsInNewField = place === 'screen.columns' && areNew(fresh.slice(-1));
      return HARMLESS.test(place) || endsInNewField || (EXCEPTIONS.test(place) && areNew(fresh))
        ? 'addition'
        : 'edit';
    }
    if (is === undefined || !old.every((item) => fresh.some((one) => this.isSame(item, one)))) return 'edit';
    const added = fresh.filter((item) => !old.some((one) => this.isSame(one, item)));
    if (LAYOUTS.test(place)) return added.length > 0 ? 'addition' : 'order';
    if (!GROWING_LISTS.test(place) && !(EXCEPTIONS.test(place) && areNew(added))) return 'edit';
    return added.length > 0 ? 'addition' : 'none';
  }

  private isSame(was: Written, is: Written): boolean {
    if (was === undefined || is === undefined) return was === is;
    if (isYamlMap(was) && isYamlMap(is)) {
      const [old, fresh] = [Object.entries(was), Object.entries(is)];
      const isKept = ([key, value]: [string, Written]): boolean =>
        fresh.some(([other, now]) => this.isSameText(key, other) && this.isSame(value, now));
      return old.length === fresh.length && old.every(isKept);
    }
    if (Array.isArray(was) || Array.isArray(is)) {
      const [old, fresh] = [asList(was), asList(is)];
      return old.length === fresh.length && old.every((item, at) => this.isSame(item, fresh[at]));
    }
    return typeof was === 'object' || typeof is === 'object'
      ? was === is
      : this.isSameText(String(was), String(is));
  }

  private isSameText(was: string, is: string): boolean {
    const isKept = (old: string, fresh?: string): boolean =>
      old === fresh || this.renames.has(`${old} ${fresh}`);
    if (isKept(was, is)) return true;
    const [old, fresh] = [was.split(/\b/), is.split(/\b/)];
    return old.length === fresh.length && old.every((word, at) => isKept(word, fresh[at]));
  }
}
