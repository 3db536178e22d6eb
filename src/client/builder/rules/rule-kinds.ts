/** The kinds of rule in the format, and what each part of one may name. */
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import type { Entity, Rule } from '../../../core/definition/model.ts';
import { namesIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';

const KINDS = ['always', 'unique', 'no_overlap', 'lock'] as const;

export const kindOf = (keys: YamlMap): Rule['kind'] =>
  KINDS.find((kind) => keys[kind] !== undefined) ?? 'check';

/** `test` is the scope of the rule's condition and its `when`, and `refusal` that of its message and `warn`. */
export function scopesOf(entity: Entity, keys: YamlMap): Record<'test' | 'refusal', ExpressionScope> {
  const kind = kindOf(keys);
  const inputs = namesIn(keys.on).flatMap((event) => [...(entity.actions.get(event)?.input ?? [])]);
  const atWrite: ExpressionScope = { entity, names: ['me', 'old'], input: new Map(inputs), calendars: true };
  const atRest: ExpressionScope = { entity, names: [], isInvariant: true };
  switch (kind) {
    case 'check':
      return { test: atWrite, refusal: atWrite };
    case 'lock':
      return { test: { ...atWrite, calendars: false }, refusal: atWrite };
    case 'always':
    case 'unique':
    case 'no_overlap':
      return {
        test: atRest,
        refusal: { ...atWrite, names: kind === 'always' ? ['me'] : ['me', 'old', 'it'] },
      };
  }
}
