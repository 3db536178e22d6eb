import { schemaKey, type SchemaKeyKind } from '../../core/definition/schema-keys.ts';
import type { AppView, EntityView } from '../../core/protocol/app-view.ts';
import { own } from './values.ts';

/** Names an entity, or one of its fields or actions, in a way that no rename changes. */
export function lineageOf(app: AppView, kind: SchemaKeyKind, name: string, entity?: string): string {
  const key = schemaKey(kind, name, entity);
  return (own(app.former_names, key)?.at(-1) ?? key).slice(kind.length + 1);
}

export function entityFormerlyNamed(app: AppView, name: string): EntityView | undefined {
  const former = schemaKey('entity', name);
  return app.entities.find((entity) =>
    own(app.former_names, schemaKey('entity', entity.name))?.includes(former),
  );
}
