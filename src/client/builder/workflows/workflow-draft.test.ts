import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadOrRefuse } from '../../../core/editing/draft.ts';
import { makeEditWithUses } from '../../../core/editing/edits.ts';
import { keysAt, valueAt } from '../../../core/editing/document.ts';
import { DEFAULT_LIMITS } from '../../../core/limits.ts';
import { actionEdits, newAction, readAction, stateFieldsOf, type ActionDraft } from './action-draft.ts';
import { fieldKeeping, stepsKeeping } from './answers.ts';
import { freeEditorsOf, withRoles } from './runners.ts';
import { inUsualOrder, suggestSteps } from './suggestions.ts';
import {
  newStage,
  readWorkflow,
  withoutStage,
  workflowEdits,
  type Counts,
  type WorkflowDraft,
} from './workflow-draft.ts';

function definitionOf(source: string) {
  const app = loadOrRefuse(source, DEFAULT_LIMITS);
  return { app, applied: app, limits: DEFAULT_LIMITS };
}

const CHOICE = '{ type: choice, values: [Requested, Approved, Rejected] }';
const EDITOR = 'editor: { grants: [{ entity: request, can: [read, update] }] }';

const file = (status = CHOICE, roles = EDITOR, more = '') => `format: 1
app: { name: Office }
entities:
  request:
    fields:
      item: text
      owner: { type: ref, to: user }
      secret: text
      status: ${status}
roles:
  ${roles}
${more}`;

function saveWorkflow(
  source: string,
  change: (draft: WorkflowDraft) => Partial<WorkflowDraft> = () => ({}),
  counts: Counts = new Map(),
  field: string | null = 'status',
) {
  const definition = definitionOf(source);
  const entity = definition.app.entities.get('request')!;
  const subject = { app: definition.app, entity, source: field ? entity.fields.get(field)! : null };
  const draft = readWorkflow(subject, counts);
  const { app, uses } = makeEditWithUses(
    definition,
    workflowEdits(definition, subject, { ...draft, ...change(draft) }),
  );
  return {
    app,
    uses: uses.map(({ path }) => path.join('.')),
    field: (name = 'status') => keysAt(app, ['entities', 'request', 'fields', name]),
    actions: keysAt(app, ['workflows', 'request']),
    grants: (role: string) => valueAt(app, ['roles', role, 'grants']),
  };
}

const runBy = (runners: ActionDraft['runners']) => (draft: WorkflowDraft) => ({
  actions: draft.actions.map((action) => ({ ...action, runners })),
  newRoles: { boss: 'Boss', unused: 'Unused' },
});

describe('a column from an untidy sheet', () => {
  it('makes one stage of choices that read alike', () => {
    const counts: Counts = new Map([
      ['approved', 1],
      ['Approved', 14],
    ]);
    const saved = saveWorkflow(
      file('{ type: choice, values: [approved, Approved, Pending] }'),
      undefined,
      counts,
    );
    expect(saved.field()).toEqual({
      type: 'state',
      values: ['Pending', 'Approved'],
      map: { approved: 'Approved' },
    });
    expect(Object.keys(saved.actions)).toEqual(['approve']);
  });

  it('adds the field that keeps an answer to a grid that lists its columns', () => {
    const screens = 'screens: { requests: { type: table, entity: request, columns: [item] } }';
    const { app } = saveWorkflow(file(CHOICE, EDITOR, screens), ({ actions }) => ({
      newFields: { reason: { type: 'text' } },
      actions: actions.map((action) => ({
        ...action,
        keys: { ...action.keys, input: { reason: 'text' }, do: [{ set: { reason: 'input.reason' } }] },
      })),
    }));
    expect(valueAt(app, ['screens', 'requests', 'columns'])).toEqual(['item', 'reason']);
  });
});

describe('suggested steps', () => {
  it.each([
    [
      'Ordered, Rejected, Requested, Approved',
      'Approve: Requested > Approved; Reject: Requested > Rejected; Order: Approved > Ordered',
    ],
    [
      'Done, On hold, In progress, To do',
      'Start: To do > In progress; Finish: In progress > Done; Put on hold: In progress > On hold; Resume: On hold > In progress',
    ],
    [
      'Seed, Cancelled, Sprout, Tree',
      'Mark as sprout: Seed > Sprout; Mark as tree: Sprout > Tree; Cancel: Seed,Sprout > Cancelled',
    ],
  ])('for %s', (values, steps) => {
    const stages = inUsualOrder(values.split(', ').map((value) => ({ value, label: value })));
    expect(
      suggestSteps(stages)
        .map(({ label, keys }) => `${label}: ${keys.from} > ${keys.to}`)
        .join('; '),
    ).toBe(steps);
  });
});

describe('a column that becomes a workflow', () => {
  it('starts at its default, and gives empty cells the chosen stage', () => {
    const status = '{ type: choice, label: Stand, values: [a, b, "it\'s"], default: b, required: true }';
    expect(saveWorkflow(file(status), () => ({ forEmpty: "it's" })).field()).toEqual({
      type: 'state',
      label: 'Stand',
      values: ['b', 'a', "it's"],
      fill: expect.stringMatching(/^["']it\\?'s["']$/),
    });
  });

  it('makes one stage of texts that differ in capitals or spaces', () => {
    const counts = new Map([
      ['approved ', 1],
      ['Approved', 5],
      ['Requested', 2],
      [null, 1],
    ]);
    expect(saveWorkflow(file('{ type: text, max: 20 }'), undefined, counts).field()).toEqual({
      type: 'state',
      values: ['Requested', 'Approved'],
      map: { 'approved ': 'Approved' },
    });
  });

  it('keeps a multiple choice, and adds a status beside it', () => {
    const { field } = saveWorkflow(file('{ type: choice, values: [a, b], multiple: true }'));
    expect(field()).toEqual({ type: 'choice', values: ['a', 'b'], multiple: true });
    expect(field('stage')).toEqual({
      type: 'state',
      values: ['a', 'b'],
      fill: "coalesce('b' in status ? 'b' : null, 'a' in status ? 'a' : null, 'a')",
    });
  });

  it('gives its steps to those who could change it freely, and to no others', () => {
    const { grants } = saveWorkflow(
      file(
        CHOICE,
        `own: { grants: [{ entity: request, can: [read] }, { entity: request, can: [update], where: owner == me, fields: [status] }] }
  some: { grants: [{ entity: request, can: [read] }, { entity: request, can: [update], fields: [item, status] }] }
  early: { grants: [{ entity: request, can: [read, update], where: "status == 'Requested'" }] }
  other: { grants: [{ entity: request, can: [read, update], except: [status] }] }`,
      ),
    );
    expect(grants('own')).toEqual([
      { entity: 'request', can: ['read'] },
      { entity: 'request', can: ['approve', 'reject'], where: 'owner == me' },
    ]);
    expect(grants('some')).toEqual([
      { entity: 'request', can: ['read', 'approve', 'reject'] },
      { entity: 'request', can: ['update'], fields: ['item'] },
    ]);
    expect(JSON.stringify([grants('early'), grants('other')])).not.toContain('approve');
  });

  it('has the actions of another status say which they mean, and lists what can no longer set it', () => {
    const source = file(
      `${CHOICE}\n      phase: { type: state, values: [one, two] }`,
      EDITOR,
      `workflows:\n  request:\n    next: { to: two }\n    reset: { do: [{ set: { item: null, status: null } }] }\n`,
    );
    const { actions, uses } = saveWorkflow(source);
    expect(actions).toMatchObject({ next: { state: 'phase' }, approve: { state: 'status' } });
    expect(uses).toEqual(['workflows.request.reset.do.0.set.status']);
  });
});

describe('who takes a step', () => {
  it('gets to read the table and the names that it links to', () => {
    const { app, grants } = saveWorkflow(file(), runBy([{ roles: ['boss'], where: '' }]));
    expect(grants('boss')).toEqual([
      { entity: 'request', can: ['read', 'approve', 'reject'] },
      { entity: 'user', can: ['read'], fields: ['name'] },
    ]);
    expect(app.roles.has('unused')).toBe(false);
  });

  it('sees no more than the records that name them, and no hidden field', () => {
    const staff =
      'staff: { grants: [{ entity: request, can: [read], where: created_by == me, except: [secret] }] }';
    const reads = (where: string) =>
      (
        saveWorkflow(file(CHOICE, staff), runBy([{ roles: ['staff'], where }])).grants('staff') as {
          can: string[];
        }[]
      )
        .filter(({ can }) => can.includes('read'))
        .slice(1);
    expect(reads('')).toEqual([]);
    expect(reads("item == 'Pen'")).toEqual([]);
    expect(reads('owner == me')).toEqual([
      { entity: 'request', can: ['read'], where: 'owner == me', except: ['secret'] },
    ]);
  });
});

describe('a workflow that exists', () => {
  const source = saveWorkflow(file()).app.source;

  it('moves the records of a stage that goes, and drops its step from the grants', () => {
    const { field, actions, grants } = saveWorkflow(source, (draft) =>
      withoutStage(draft, draft.stages[2]!, draft.stages[0]),
    );
    expect(field()).toEqual({
      type: 'state',
      values: ['Requested', 'Approved'],
      map: { Rejected: 'Requested' },
    });
    expect(Object.keys(actions)).toEqual(['approve']);
    expect(grants('editor')).toEqual([{ entity: 'request', can: ['read', 'update', 'approve'] }]);
  });

  it('takes a new stage with its step', () => {
    const { app } = saveWorkflow(source, ({ stages, actions }) => ({
      stages: [...stages, newStage(stages, 'On its way')!],
      actions: [...actions, newAction('Send off', { from: 'Approved', to: 'On its way' })],
    }));
    expect(app.source).toContain('values: [Requested, Approved, Rejected, On its way]');
    expect(app.entities.get('request')!.actions.get('send_off')).toMatchObject({
      label: 'Send off',
      to: 'On its way',
    });
  });

  it('renames a step in its grants, and keeps its label', () => {
    const { actions, grants } = saveWorkflow(source, (draft) => ({
      actions: draft.actions.with(0, { ...draft.actions[0]!, name: 'ok' }),
    }));
    expect(actions.ok).toMatchObject({ label: 'Approve', was: 'approve' });
    expect(grants('editor')).toEqual([{ entity: 'request', can: ['read', 'update', 'ok', 'reject'] }]);
  });

  it.each(['assets', 'expenses', 'helpdesk', 'leave'])(
    'in %s needs no edit when nothing was changed',
    (example) => {
      const definition = definitionOf(readFileSync(`examples/${example}/app.yaml`, 'utf8'));
      const { app } = definition;
      const saves = [...app.entities.values()].flatMap((entity) => [
        ...[...entity.actions.keys()].map((name) =>
          actionEdits(app, entity, { actions: [readAction(app, entity, name)], newFields: {}, newRoles: {} }),
        ),
        ...stateFieldsOf(entity).map((source) =>
          workflowEdits(
            definition,
            { app, entity, source },
            readWorkflow({ app, entity, source }, new Map()),
          ),
        ),
      ]);
      expect(saves.length).toBeGreaterThan(4);
      expect(saves.flat()).toEqual([]);
    },
  );
});

it('keeps an answer in a field before anyone is told, and moves it to another', () => {
  const notice = { notify: 'owner', message: 'No.' };
  const kept = { do: stepsKeeping({ do: [notice] }, 'why', 'reason') };
  expect(kept.do).toEqual([{ set: { reason: 'input.why' } }, notice]);
  expect(fieldKeeping(kept, 'why')).toBe('reason');
  expect(stepsKeeping(kept, 'why', 'note')).toEqual([{ set: { note: 'input.why' } }, notice]);
  expect(stepsKeeping(kept, 'why', null)).toEqual([notice]);
});

it('does not hand the limit of those who edit a status on to another role', () => {
  const own = 'staff: { grants: [{ entity: request, can: [read, update], where: owner == me }] }';
  const { app } = definitionOf(file(CHOICE, own));
  const [suggested] = freeEditorsOf(app, app.entities.get('request')!.fields.get('status')!);
  expect(withRoles(suggested!, ['staff', 'boss']).where).toBe('owner == me');
  expect(withRoles(withRoles(suggested!, ['staff', 'boss']), ['boss']).where).toBe('');
  expect(withRoles({ roles: ['staff'], where: 'owner == me' }, ['boss']).where).toBe('owner == me');
});
