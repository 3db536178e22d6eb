/**
 * A named condition that loses a clause holds for fewer records or for more, which suits some of its uses and not
 * others. So it takes a temporary name. Each use is then a fault, and is judged by itself.
 */
import { textIn, valueIn, withValue } from './document.ts';
import type { Path } from './path.ts';
import { namedClauseAt, withoutComparison, type Direction, type NamedClause } from './prune.ts';
import { givenEntries, isYamlMap, type YamlMap, type YamlValue } from './write-yaml.ts';

export interface PrunedDefine {
  entity: string;
  name: string;
  before: string;
  after: string;
  direction: Direction;
}

const TEMPORARY_NAME = /\bzq_pruned_(\d+)\b/g;
const temporaryName = (index: number): string => `zq_pruned_${index}`;

const withName = (text: string, { start, name }: NamedClause, replacement: string): string =>
  text.slice(0, start) + replacement + text.slice(start + name.length);

/** The table whose records the part at the path speaks of. */
function entityOf(document: YamlValue, path: Path): string {
  if (['entities', 'workflows', 'rules'].includes(String(path[0]))) return String(path[1]);
  return textIn(valueIn(document, [...path.slice(0, -1), 'entity']));
}

export class PrunedDefines {
  private readonly pruned: PrunedDefine[] = [];

  get isEmpty(): boolean {
    return this.pruned.length === 0;
  }

  /** What is left of the named condition at the path, if anything is. `at` is the fault's position in its text. */
  prune(document: YamlValue, path: Path, before: string, at: number): PrunedDefine | undefined {
    const define = { entity: String(path[1]), name: String(path[3]), before };
    const use = this.useAt(document, path, before, at);
    if (use) return { ...define, after: use.renamed, direction: use.direction };
    for (const direction of ['narrow', 'loosen'] as const) {
      const after = withoutComparison(before, at, direction);
      if (typeof after === 'string') return { ...define, after, direction };
    }
    return undefined;
  }

  /** The document with the condition under its temporary name. */
  declare(document: YamlValue, define: PrunedDefine): YamlValue {
    const temporary = temporaryName(this.pruned.push(define) - 1);
    const section = ['entities', define.entity, 'define'];
    const entries = givenEntries(valueIn(document, section) as YamlMap).map(([name, text]) =>
      name === define.name ? [temporary, define.after] : [name, text],
    );
    return withValue(document, section, Object.fromEntries(entries) as YamlMap);
  }

  /**
   * The condition at the path, if its fault is the use of a pruned one. Where that has changed in a way that is not
   * allowed here, its old text takes its place, to be pruned the other way.
   */
  follow(
    document: YamlValue,
    path: Path,
    text: string,
    at: number,
    allowed: Direction[],
  ): string | undefined {
    const use = this.useAt(document, path, text, at);
    if (!use || allowed.length === 0) return undefined;
    return allowed.includes(use.direction) ? use.renamed : use.writtenOut;
  }

  /** With each temporary name given back. */
  restore<Value extends YamlValue>(value: Value): Value {
    if (typeof value === 'string')
      return value.replace(TEMPORARY_NAME, (found, index: string) => {
        const define = this.pruned[Number(index)];
        return define ? this.restore(define.name) : found;
      }) as Value;
    if (Array.isArray(value)) return value.map((item) => this.restore(item)) as Value;
    if (!isYamlMap(value)) return value;
    const entries = givenEntries(value).map(([key, item]) => [this.restore(key), this.restore(item)]);
    return Object.fromEntries(entries) as Value;
  }

  private useAt(
    document: YamlValue,
    path: Path,
    text: string,
    at: number,
  ): { direction: Direction; renamed: string; writtenOut?: string } | undefined {
    const clause = namedClauseAt(text, at);
    if (!clause) return undefined;
    // Behind a link the table is not known here. A wrong guess is a fault again, and the clause then goes.
    const index = this.pruned.findLastIndex(
      ({ entity, name }) =>
        name === clause.name && (clause.links !== '' || entity === entityOf(document, path)),
    );
    const define = this.pruned[index];
    if (!define) return undefined;
    return {
      direction: (define.direction === 'narrow') !== clause.isDenied ? 'narrow' : 'loosen',
      renamed: withName(text, clause, temporaryName(index)),
      writtenOut: clause.links === '' ? withName(text, clause, `(${define.before})`) : undefined,
    };
  }
}
