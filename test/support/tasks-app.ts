import { beforeAll } from 'vitest';
import { definition, useApp } from './app.ts';
import type { Client } from './client.ts';
import type { DatabaseKind } from './databases.ts';

export const TASKS = definition(`
entities:
  task:
    fields:
      name: text
      secret: text
      owner: { type: ref, to: user, initial: me }
      status: { type: state, values: [draft, sent, done, dropped] }
      cost: { type: integer, default: 1 }
  step:
    fields: { task: { type: ref, to: task, owned: true, inverse: steps }, name: text }
  memo:
    comments: [lead]
    fields: { name: text }
  wish:
    fields: { name: text }
workflows:
  task:
    send: { from: draft, to: sent }
    finish: { from: sent, to: done, when: cost < 100 }
    recall: { from: sent, to: draft }
    drop: { from: [draft, sent], to: dropped, inbox: false }
roles:
  worker:
    grants:
      - { entity: task, can: [read, create, update, delete, send, recall, drop], where: owner == me }
      - { entity: memo, can: [read] }
      - { entity: user, can: [read], fields: [name] }
  lead:
    grants:
      - { entity: task, can: [read, finish], where: status != 'draft', except: [secret] }
      - { entity: memo, can: [read] }
  public:
    grants:
      - { entity: wish, can: [create] }
`);

/** An app of tasks with two workers, Ann and Ben, and their lead, Lea. It is filled before the first test. */
export function useTasksApp(kind: DatabaseKind, environment?: Record<string, string>) {
  const app = useApp(kind, TASKS, environment);
  const team = {} as Record<'ann' | 'ben' | 'lea', Client>;
  beforeAll(async () => {
    team.ann = await app.person(['worker'], 'Ann');
    team.ben = await app.person(['worker'], 'Ben');
    team.lea = await app.person(['lead'], 'Lea');
  });
  return { app, team };
}
