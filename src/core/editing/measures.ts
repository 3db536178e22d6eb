/*
 * A `unit` that names a field would turn into a plain word without a fault if that field were renamed or removed. So it
 * has the spelling that can only mean a field while the edit is made.
 */
import { OWN_FIELD } from '../definition/measures.ts';
import { declaredFields, type App } from '../definition/model.ts';
import { textIn, valueIn, withValue } from './document.ts';
import { readDocument, writeDocument } from './write-document.ts';

/** The places of the units that start with the bare name of this field. */
export function unitsNaming(source: string, app: App, entity: string, name: string): string[][] {
  const owner = app.entities.get(entity);
  return (owner ? declaredFields(owner) : [])
    .filter(({ measuredBy }) => measuredBy?.as === 'unit')
    .map((field) => ['entities', entity, 'fields', field.name, 'unit'])
    .filter((path) => textIn(valueIn(readDocument(source), path)).split('.')[0] === name);
}

function respelled(source: string, units: string[][], spell: (unit: string) => string): string {
  return units.reduce((text, path) => {
    const document = readDocument(text);
    const unit = textIn(valueIn(document, path));
    return unit ? writeDocument(text, withValue(document, path, spell(unit))) : text;
  }, source);
}

export const withExplicitUnits = (source: string, units: string[][]): string =>
  respelled(source, units, (unit) => OWN_FIELD + unit);

export const withBareUnits = (source: string, units: string[][]): string =>
  respelled(source, units, (unit) => unit.slice(OWN_FIELD.length));
