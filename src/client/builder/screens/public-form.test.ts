import { describe, expect, it } from 'vitest';
import { accessOf } from '../../../core/access/access.ts';
import { menuOf } from '../../../core/access/screen-views.ts';
import { valueAt } from '../../../core/editing/document.ts';
import { loadOrRefuse } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { DEFAULT_LIMITS as limits } from '../../../core/limits.ts';
import { publicFormEdits, showNamesEdits } from './public-form.ts';

const appWith = (grants: string, screens: string) =>
  loadOrRefuse(
    `format: 1
app: { name: Desk }
entities:
  topic: { fields: { name: text, cost: integer } }
  enquiry: { fields: { subject: text, topic: { type: ref, to: topic }, verdict: text } }
roles:
  agent: { grants: [{ entity: enquiry, can: [read, create] }] }
${grants && `  public: { grants: [${grants}] }`}
screens: { ${screens} }
`,
    limits,
  );

/** Saves the form `ask` as public with these fields, or removes it. */
function save(app: ReturnType<typeof appWith>, fields: string[] | null) {
  const { edits } = publicFormEdits(app, 'ask', fields && { entity: app.entities.get('enquiry')!, fields });
  const value = fields ? { type: 'form', entity: 'enquiry', fields, roles: ['public'] } : undefined;
  const saved = makeEdit(
    { app, applied: app, limits },
    { kind: 'set', path: ['screens', 'ask'], value },
    ...edits,
  );
  const guestMenu = menuOf(saved, accessOf(saved, [])).filter(({ type }) => type === 'form');
  return { role: valueAt(saved, ['roles', 'public']), forms: guestMenu.map(({ name }) => name) };
}

const ASK = 'ask: { type: form, entity: enquiry, fields: [subject, topic], roles: [public] }';
const CREATE = '{ entity: enquiry, can: [create], fields: [subject, topic] }';
const creating = (...fields: string[]) => ({ entity: 'enquiry', can: ['create'], fields });

describe('a public form', () => {
  it('opens what it asks for, and none of the table’s other forms', () => {
    expect(save(appWith('', 'internal: { type: form, entity: enquiry }'), ['subject'])).toEqual({
      role: { grants: [creating('subject')] },
      forms: ['ask'],
    });
  });

  it('closes a field that it no longer asks for, unless another public form does', () => {
    expect(save(appWith(CREATE, ASK), ['subject']).role).toEqual({ grants: [creating('subject')] });
    const both = appWith(CREATE, `${ASK}, short: { type: form, entity: enquiry, fields: [topic] }`);
    expect(save(both, null).role).toEqual({ grants: [creating('topic')] });
  });

  it('takes its grants with it', () => {
    const app = appWith(`${CREATE}, { entity: topic, can: [read], fields: [name] }`, ASK);
    expect(save(app, null)).toEqual({ role: undefined, forms: [] });
  });

  it('gives guests names to pick from and no screen of them, which is there for whoever is given the table', () => {
    const app = appWith(CREATE, `${ASK}, figures: { type: dashboard, tiles: [{ entity: topic }] }`);
    const draft = { app, applied: app, limits };
    const shown = showNamesEdits(app.entities.get('topic')!);
    const menu = (edited: typeof app, ...roles: string[]) =>
      menuOf(edited, accessOf(edited, roles)).map(({ name }) => name);
    expect(menu(makeEdit(draft, ...shown))).toEqual(['ask']);
    const value = { entity: 'topic', can: ['read'] };
    const later = makeEdit(draft, ...shown, { kind: 'append', path: ['roles', 'agent', 'grants'], value });
    expect(menu(later, 'agent')).toEqual(['ask', 'figures', 'topic', 'enquiry']);
  });

  it('never lets guests read more by asking for more', () => {
    const app = appWith('{ entity: enquiry, can: [read, create], fields: [subject, topic] }', ASK);
    expect(save(app, ['subject', 'topic', 'verdict']).role).toEqual({
      grants: [
        { ...creating('subject', 'topic'), can: ['read', 'create'] },
        creating('subject', 'topic', 'verdict'),
      ],
    });
  });
});
