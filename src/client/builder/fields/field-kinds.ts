import type { Entity } from '../../../core/definition/model.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { FORMULA_KINDS } from '../formulas/formula-kinds.ts';
import { STORED_KINDS, type FieldKind } from './kinds.ts';

/** Every kind that a table's field can be: entered, or worked out. */
export const FIELD_KINDS: FieldKind[] = [...STORED_KINDS, ...FORMULA_KINDS];

export const kindOf = (keys: YamlMap, entity: Entity | null = null): FieldKind =>
  FIELD_KINDS.findLast(({ matches }) => matches(keys, entity))!;

export const kindNamed = (name: string): FieldKind => FIELD_KINDS.find((kind) => kind.name === name)!;
