import { isFile } from '../../../core/fields/field-types.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { UPLOAD } from '../incoming-file.ts';
import { PAGE } from '../parameters.ts';
import { COMMENT, SEARCH, TRASH, VIEW, VIEWS } from '../../features/comments/routes.ts';
import { bodyOf, inPath, type Operation } from './operations.ts';
import { listOf, named, object, OBJECT, pageOf } from './schemas.ts';

const GROUPS = object({ groups: listOf(OBJECT) });

function aboutEntity({ name, plural, can, comments }: EntityView): Operation[] {
  const path = `/records/${name}/{id}/comments`;
  const one = { path: `${path}/{comment}`, parameters: inPath('comment') };
  const write = { body: bodyOf(COMMENT), reply: OBJECT };
  const aboutComments: Omit<Operation, 'tag'>[] = [
    { method: 'get', path, id: 'comments', summary: 'List its comments', query: PAGE, reply: pageOf(OBJECT) },
    {
      method: 'get',
      path: `${path}/readers`,
      id: 'commentReaders',
      summary: 'Ask who reads its comments',
      reply: OBJECT,
    },
    {
      method: 'post',
      path,
      id: 'comment',
      idempotent: true,
      summary: 'Comment on it',
      ...write,
      status: 201,
    },
    { method: 'put', ...one, id: 'editComment', idempotent: true, summary: 'Change your comment', ...write },
    {
      method: 'delete',
      ...one,
      id: 'deleteComment',
      idempotent: true,
      summary: 'Delete a comment',
      status: 204,
    },
  ];
  const trash: Omit<Operation, 'tag'> = {
    method: 'get',
    path: `/trash/${name}`,
    id: 'trash',
    summary: 'List those in the trash',
    query: TRASH,
    reply: pageOf(named(name)),
  };
  return [...(comments ? aboutComments : []), ...(can.delete && can.read ? [trash] : [])].map(
    (operation) => ({
      ...operation,
      id: `${name}.${operation.id}`,
      tag: plural,
    }),
  );
}

export function togetherOperations({ entities, screens, me }: AppView): Operation[] {
  const fields = entities.flatMap((entity) => [
    ...entity.fields,
    ...entity.actions.flatMap(({ input }) => input),
  ]);
  const view = { body: bodyOf(VIEW), reply: OBJECT };
  const offered: [boolean, Omit<Operation, 'tag'>[]][] = [
    [
      entities.some(({ can }) => can.read),
      [
        {
          method: 'get',
          path: '/search',
          id: 'search',
          summary: 'Search everything',
          query: SEARCH,
          reply: GROUPS,
        },
        {
          method: 'get',
          path: '/events',
          id: 'events',
          summary: 'Hear of changes',
          replyTypes: ['text/event-stream'],
        },
      ],
    ],
    [
      screens.some(({ type }) => type === 'dashboard'),
      [
        {
          method: 'get',
          path: '/tiles/{name}',
          id: 'tile',
          summary: "Get a dashboard's figure",
          parameters: inPath('name'),
          reply: OBJECT,
        },
      ],
    ],
    [
      fields.some(isFile),
      [
        {
          method: 'post',
          path: '/files',
          id: 'uploadFile',
          idempotent: true,
          summary: 'Upload a file for a field',
          query: UPLOAD,
          bodyType: 'application/octet-stream',
          status: 201,
          reply: OBJECT,
        },
        {
          method: 'get',
          path: '/files/{id}',
          id: 'downloadFile',
          summary: 'Download a file',
          replyTypes: ['application/octet-stream', 'image/*'],
        },
      ],
    ],
    [
      me !== null,
      [
        {
          method: 'get',
          path: '/inbox',
          id: 'inbox',
          summary: 'List what waits for your action',
          reply: GROUPS,
        },
        {
          method: 'get',
          path: '/views',
          id: 'listViews',
          summary: 'List saved views',
          query: VIEWS,
          reply: object({ items: listOf(OBJECT) }),
        },
        {
          method: 'post',
          path: '/views',
          id: 'saveView',
          idempotent: true,
          summary: 'Save a view',
          ...view,
          status: 201,
        },
        {
          method: 'put',
          path: '/views/{id}',
          id: 'changeView',
          idempotent: true,
          summary: 'Change a view',
          ...view,
        },
        {
          method: 'delete',
          path: '/views/{id}',
          id: 'deleteView',
          idempotent: true,
          summary: 'Delete a view',
          status: 204,
        },
      ],
    ],
  ];
  const general = offered.flatMap(([applies, operations]) => (applies ? operations : []));
  return [
    ...entities.flatMap(aboutEntity),
    ...general.map((operation) => ({ ...operation, tag: 'General' })),
  ];
}
