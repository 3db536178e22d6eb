import type { Warning, WarningCode } from '../analysis/warnings.ts';
import type { App, Field } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import { fieldKey, schemaKey } from '../definition/schema-keys.ts';
import type { Change, Finding } from '../protocol/plan.ts';
import { accessQuestions } from './access-questions.ts';
import type { Migration } from './compare.ts';

/** Warnings that a new part has until the next change puts it to use. */
const UNFINISHED: WarningCode[] = [
  'UNUSED_ERROR',
  'UNUSED_CONSTANT',
  'UNREACHABLE_STATE',
  'UNRUNNABLE_ACTION',
];

const isNew = ({ origins }: Migration, field: Field): boolean => !origins.has(fieldKey(field));

/** Whether all that was there stays, so that no backup is needed. */
export function keepsAll(changes: Change[]): boolean {
  return changes.every(({ kind, reorders }) => kind === 'addition' || reorders);
}

function grantsAndIncludes(app: App, name: string): string {
  const role = app.roles.get(name);
  return JSON.stringify([
    role?.grants.filter(({ inherited }) => !inherited).length ?? 0,
    [...(role?.holds ?? [name])].sort(),
  ]);
}

/** Whether a role gets more than the new fields and lines that its grants cover by themselves. */
function opensAccess(migration: Migration): boolean {
  const { before, after } = migration;
  return [...after.roles.keys()]
    .filter((role) => role !== ADMIN)
    .some(
      (role) =>
        grantsAndIncludes(before, role) !== grantsAndIncludes(after, role) ||
        accessQuestions(migration, [role], [role]).some(
          ({ from, fields }) => from && !fields?.every((field) => isNew(migration, field)),
        ),
    );
}

/** A timer goes to work on the records that are there, without anyone touching them. */
function startsTimer({ tables, origins }: Migration): boolean {
  return tables.some(({ entity }) =>
    [...entity.actions.values()].some(
      ({ name, every }) => every !== null && !origins.has(schemaKey('action', name, entity.name)),
    ),
  );
}

/** Whether a change only adds and opens nothing new, so that the builder applies it without showing its plan. */
export function onlyAdds(migration: Migration, findings: Finding[], warnings: Warning[]): boolean {
  const isExpected = ({ code, withheld }: Warning): boolean =>
    UNFINISHED.includes(code) || (withheld !== undefined && isNew(migration, withheld));
  return (
    keepsAll(migration.changes) &&
    findings.every(({ from_now_on }) => from_now_on) &&
    warnings.every(isExpected) &&
    !startsTimer(migration) &&
    !opensAccess(migration)
  );
}
