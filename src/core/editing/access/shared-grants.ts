/** A grant may name several entities. Editors work on one grant for each, and those that they leave alone stay together. */
import { perObject } from '../../per-object.ts';
import { asList, namesIn, valueIn, withValue } from '../document.ts';
import { isSameValue, readDocument, writeDocument } from '../write-document.ts';
import { givenEntries, isYamlMap, type YamlMap } from '../write-yaml.ts';

const withEntities = (grant: YamlMap, names: string[]): YamlMap => ({
  ...grant,
  entity: names.length === 1 ? names[0] : names,
});

export const forEachEntity = perObject((grant: YamlMap): YamlMap[] =>
  Array.isArray(grant.entity) ? namesIn(grant.entity).map((name) => withEntities(grant, [name])) : [grant],
);

/** Joins those of the grants again that were written as one and have not changed. */
export function joinedAsWritten(written: YamlMap[], grants: YamlMap[]): YamlMap[] {
  return written
    .filter(({ entity }) => Array.isArray(entity))
    .reduce<YamlMap[]>((all, shared) => {
      const parts = forEachEntity(shared);
      const kept = parts.map((part) => all.find((grant) => isSameValue(grant, part))).filter((one) => !!one);
      const names = kept.flatMap(({ entity }) => namesIn(entity));
      const joined = kept.length === parts.length ? shared : withEntities(shared, names);
      return all.flatMap((grant) => (grant === kept[0] ? [joined] : kept.includes(grant) ? [] : [grant]));
    }, grants);
}

/**
 * Gives an entity its own copy of each shared grant that mentions this name, so that renaming or removing that part
 * leaves the other entities' access as it is. The copies go to the end, and so the paths of other grants stay valid.
 */
export function withOwnGrants(source: string, entity: string, name: string): string {
  const before = readDocument(source);
  const roles = valueIn(before, ['roles']);
  const mentions = ({ can, where, fields, except }: YamlMap): boolean =>
    [can, where, fields, except]
      .flatMap(namesIn)
      .some((text) => (/^\w+$/.test(name) ? text.split(/\W+/) : text).includes(name));
  const after = givenEntries(isYamlMap(roles) ? roles : {}).reduce((document, [role]) => {
    const path = ['roles', role, 'grants'];
    const grants = asList(valueIn(before, path)).filter(isYamlMap);
    const othersIn = (grant: YamlMap): string[] => namesIn(grant.entity).filter((one) => one !== entity);
    const shared = grants.filter(
      (grant) => namesIn(grant.entity).includes(entity) && othersIn(grant).length > 0 && mentions(grant),
    );
    if (shared.length === 0) return document;
    return withValue(document, path, [
      ...grants.map((grant) => (shared.includes(grant) ? withEntities(grant, othersIn(grant)) : grant)),
      ...shared.map((grant) => withEntities(grant, [entity])),
    ]);
  }, before);
  return after === before ? source : writeDocument(source, after);
}
