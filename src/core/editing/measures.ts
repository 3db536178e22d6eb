import { OWN_FIELD } from '../definition/measures.ts';
import { declaredFields, type App } from '../definition/model.ts';
import { textIn, valueIn, withValue } from './document.ts';
import { readDocument, writeDocument } from './write-document.ts';

/**
 * A `unit` that names a field would turn into a plain word without a fault if that field were renamed or removed. So it
 * first gets the spelling that can only mean a field.
 */
export function withExplicitUnits(source: string, app: App, entity: string, name: string): string {
  const owner = app.entities.get(entity);
  return (owner ? declaredFields(owner) : [])
    .filter(({ measuredBy }) => measuredBy?.as === 'unit' && measuredBy.path[0]!.name === name)
    .reduce((text, field) => {
      const [document, path] = [readDocument(text), ['entities', entity, 'fields', field.name, 'unit']];
      const unit = textIn(valueIn(document, path));
      return unit.split('.')[0] === name
        ? writeDocument(text, withValue(document, path, OWN_FIELD + unit))
        : text;
    }, source);
}
