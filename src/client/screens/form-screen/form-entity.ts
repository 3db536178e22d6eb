import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { FormView } from '../../../core/protocol/screens.ts';
import { named } from '../../model/app.ts';

/** The entity as a form screen asks for it: these fields and lines alone, in this order. */
export function formEntity(entity: EntityView, { fields: asked }: FormView): EntityView {
  // A section puts its lists after its fields, so a field that follows a list starts a new one.
  const sections: EntityView['sections'] = [{ label: null, items: [] }];
  for (const name of asked) {
    sections.at(-1)!.items.push(name);
    if (named(entity.lists, name)) sections.push({ label: null, items: [] });
  }
  return {
    ...entity,
    fields: entity.fields.filter(({ name }) => asked.includes(name)),
    lists: entity.lists.filter(({ name }) => asked.includes(name)),
    sections,
  };
}
