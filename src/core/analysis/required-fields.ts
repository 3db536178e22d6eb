import { declaredFields, isWritable, type App, type Field } from '../definition/model.ts';
import { PUBLIC } from '../definition/names.ts';
import { operationsOf } from '../definition/parts.ts';
import { isSetByEngine } from '../fields/field-types.ts';
import { isVariable } from './conditions.ts';
import { withoutInherited, holdersOf, type RoleHolder } from './app-facts.ts';
import { pathOfGrant, type Warning } from './warnings.ts';

function fillsItself(field: Field, { name }: RoleHolder): boolean {
  if (field.default !== undefined || isSetByEngine(field)) return true;
  if (field.initial && !(name === PUBLIC && isVariable(field.initial, 'me'))) return true;
  return [...field.entity.actions.values()]
    .filter(({ on }) => on?.includes('create') || on?.includes('change'))
    .flatMap(({ steps }) => operationsOf(steps))
    .some((op) => op.kind === 'set' && op.values.has(field));
}

function obstacle(field: Field, holder: RoleHolder): string | null {
  const { access } = holder;
  if (!access.may('create', field.entity) || fillsItself(field, holder)) return null;
  const fill = field.initial ? 'make it optional' : 'give the field a "default" or an "initial"';
  if (!isWritable(field)) return `it is read-only. Remove "readonly", or ${fill}.`;
  if (!access.mayWrite('create', field)) return `the grant leaves it out. Add it to the grant, or ${fill}.`;
  if (!field.target || access.may('read', field.target)) return null;
  return `the role may read no ${field.target.name} to choose. Grant "read" on ${field.target.name}, or ${fill}.`;
}

export function unwritableRequiredFields(app: App): Warning[] {
  const holders = holdersOf(app);
  return [...app.entities.values()]
    .flatMap(declaredFields)
    .filter((field) => field.required && field !== field.entity.ownedBy?.via)
    .flatMap((field) =>
      withoutInherited(holders.filter((holder) => obstacle(field, holder))).map((holder): Warning => ({
        code: 'REQUIRED_UNWRITABLE',
        place: pathOfGrant(holder.access.grants(field.entity, 'create')[0]!),
        message: `"${holder.name}" can never create a record of ${field.entity.name}: "${field.name}" is required, but ${obstacle(field, holder)}`,
        say: ({ unwritable }) =>
          unwritable({
            role: holder.role.label,
            plural: field.entity.plural,
            field: field.label,
            targets: holder.access.mayWrite('create', field) ? field.target!.plural : null,
          }),
      })),
    );
}
