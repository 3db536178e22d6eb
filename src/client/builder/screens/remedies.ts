/** What keeps a screen's people from using it, each with the change that would let them. */
import { accessOf } from '../../../core/access/access.ts';
import { declaredFields, type App, type Entity, type Role } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC, USER } from '../../../core/definition/names.ts';
import { asList, namesIn, textIn } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { b } from '../messages.ts';
import { linksIn, showNamesEdits } from './public-form.ts';
import { askedIn, kindOf, type ScreenForm } from './screen-form.ts';

export interface Obstacle {
  message: string;
  remedies: { id: string; label: string; edits: Edit[] }[];
}

const grant = (role: string, value: YamlMap): Edit => ({
  kind: 'append',
  path: ['roles', role, 'grants'],
  value,
});

export const optionalRemedy = (field: string): string => `optional ${field}`;

function tablesShown(app: App, form: ScreenForm): Entity[] {
  if (kindOf(form) !== 'dashboard') return [form.entity];
  const tables = asList(form.keys.tiles)
    .filter(isYamlMap)
    .map(({ entity }) => app.entities.get(textIn(entity)));
  return [...new Set(tables)].filter((entity) => entity !== undefined);
}

/** A line is read with its record. */
const outermost = (entity: Entity): Entity =>
  entity.ownedBy ? outermost(entity.ownedBy.via.target) : entity;

function ofRoles(app: App, form: ScreenForm): Obstacle[] {
  const words = b.screens.audience;
  const permission = kindOf(form) === 'form' ? 'create' : 'read';
  const chosen = namesIn(form.keys.roles);
  const roles = [...app.roles.values()].filter(({ name }) => name !== ADMIN && name !== PUBLIC);
  // What guests may add goes when their form is closed, so it does not count.
  const may = ({ name }: Role, entity: Entity): boolean =>
    accessOf(app, [name])
      .grants(entity, permission)
      .some(({ written }) => permission === 'read' || written?.role !== PUBLIC);
  return tablesShown(app, form).flatMap((shown) => {
    const isForNobody = chosen.length === 0 && !roles.some((role) => may(role, shown));
    const lacking = roles.filter((role) => isForNobody || (chosen.includes(role.name) && !may(role, shown)));
    if (lacking.length === 0) return [];
    const { name: entity, plural } = outermost(shown);
    const keys = {
      entity,
      can: [permission],
      fields: permission === 'create' ? askedIn(app, form) : undefined,
    };
    const labels = new Intl.ListFormat(app.locale).format(lacking.map(({ label }) => label));
    return {
      message: isForNobody
        ? words.onlyAdmins({ permission, plural })
        : words.lacking({ permission, plural, roles: labels }),
      remedies: lacking.map(({ name, label }) => ({
        id: `${permission} ${entity} ${name}`,
        label: words.grant({ permission, plural, role: label }),
        edits: [grant(name, keys)],
      })),
    };
  });
}

function ofGuests(app: App, form: ScreenForm): Obstacle[] {
  const words = b.screens.form;
  const { entity } = form;
  const people = declaredFields(entity).filter(
    (field) => field.to === USER && field.required && !field.formula,
  );
  const targets = new Set(linksIn({ entity, fields: askedIn(app, form) }).map(({ target }) => target));
  const hidden = [...targets].filter(
    (target) => target !== app.user && !accessOf(app, []).may('read', target),
  );
  return [
    ...people.map(({ name, label }): Obstacle => ({
      message: words.needsPerson({ label }),
      remedies: [
        {
          id: optionalRemedy(name),
          label: words.makeOptional({ label }),
          edits: [{ kind: 'set', path: [...fieldPath(entity.name, name), 'required'], value: undefined }],
        },
      ],
    })),
    ...hidden.map((target) => ({
      message: words.cannotPick(target),
      remedies: [
        {
          id: `names ${target.name}`,
          label: words.showNames(target),
          edits: showNamesEdits(target),
        },
      ],
    })),
  ];
}

export function obstaclesOf(app: App, form: ScreenForm): Obstacle[] {
  if (kindOf(form) === 'record') return [];
  return form.isPublic ? ofGuests(app, form) : ofRoles(app, form);
}

export function remedyEdits(app: App, form: ScreenForm): Edit[] {
  const offered = obstaclesOf(app, form).flatMap(({ remedies }) => remedies);
  return form.remedies.flatMap((ticked) => offered.find(({ id }) => id === ticked)?.edits ?? []);
}
