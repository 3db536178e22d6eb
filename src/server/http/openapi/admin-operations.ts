import { ADMIN } from '../../../core/definition/names.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import { PAGE } from '../parameters.ts';
import { APPLY_EDIT, PLAN_EDIT } from '../../features/definition/routes.ts';
import { NEW_VIEWING, WHY } from '../../features/handbook/routes.ts';
import { bodyOf, inPath, type Operation } from './operations.ts';
import { OBJECT, pageOf } from './schemas.ts';

const OPERATIONS: Omit<Operation, 'tag'>[] = [
  { method: 'get', path: '/definition', id: 'getDefinition', summary: 'Get app.yaml', reply: OBJECT },
  {
    method: 'post',
    path: '/definition/plan',
    id: 'planDefinition',
    summary: 'Ask what a change would do',
    body: bodyOf(PLAN_EDIT),
    reply: OBJECT,
  },
  {
    method: 'post',
    path: '/definition/apply',
    id: 'applyDefinition',
    idempotent: true,
    summary: 'Apply a planned change',
    body: bodyOf(APPLY_EDIT),
    reply: OBJECT,
  },
  {
    method: 'get',
    path: '/definition/revisions',
    id: 'listRevisions',
    summary: 'List the revisions',
    reply: OBJECT,
  },
  {
    method: 'get',
    path: '/definition/revisions/{number}',
    id: 'getRevision',
    summary: "Get a revision's text",
    parameters: inPath('number'),
    reply: OBJECT,
  },
  { method: 'get', path: '/handbook', id: 'handbook', summary: 'Get the handbook', reply: OBJECT },
  {
    method: 'get',
    path: '/records/{entity}/{id}/why',
    id: 'why',
    summary: 'Ask what someone can do to a record, and why',
    parameters: inPath('entity'),
    query: WHY,
    reply: OBJECT,
  },
  {
    method: 'get',
    path: '/viewings',
    id: 'listViewings',
    summary: 'List who viewed the app as whom',
    query: PAGE,
    reply: pageOf(OBJECT),
  },
  {
    method: 'post',
    path: '/viewings',
    id: 'beginViewing',
    idempotent: true,
    summary: 'View the app as someone else',
    body: bodyOf(NEW_VIEWING),
    status: 201,
    reply: OBJECT,
  },
  {
    method: 'delete',
    path: '/viewings/current',
    id: 'endViewing',
    summary: 'Stop viewing it so',
    status: 204,
  },
];

export function adminOperations({ me }: AppView): Operation[] {
  return me?.roles.includes(ADMIN)
    ? OPERATIONS.map((operation) => ({ ...operation, tag: 'Definition' }))
    : [];
}
