import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { definition } from '../support/app.ts';
import { ACCESS, openAudiences } from './builder/access-steps.ts';
import { buildCondition, editorOf } from './builder/conditions-steps.ts';
import { panelOf, pick, saveAndApply } from './builder/support.ts';
import { control, eventually, hasChromium, textOf, useSite } from './support.ts';

const SOURCE = definition(`
entities:
  booking:
    fields: { room: text, purpose: text }
roles:
  reception:
    grants: [{ entity: booking, can: [read] }]
  staff:
    grants: [{ entity: booking, can: [read], fields: [room] }]
`);

describe.skipIf(!hasChromium)('the readers of comments', () => {
  let file = '';
  const site = useSite((folder) => {
    mkdirSync(folder);
    writeFileSync((file = join(folder, 'app.yaml')), SOURCE);
  });

  it('are named to the writer, and chosen in the editor', async () => {
    const { id } = await site.admin.create('booking', { room: 'Library', purpose: 'Interview' });
    await site.admin.create('user', { name: 'Sam', email: 'sam@example.com', roles: ['staff'] });
    await site.givePasswords('sam');
    const [writer, sam] = [
      await site.open('admin', `/r/booking/${id}`),
      await site.open('sam', `/r/booking/${id}`),
    ];
    await control(writer, 'Write a comment').fill('The candidate is late.');
    await textOf(writer.getByRole('note')).toMatch(
      /^Visible to you,? and everyone with the role Reception or Admin\.$/,
    );
    await sam.getByText('Library').first().waitFor();
    expect(await control(sam, 'Write a comment').count()).toBe(0);

    const editor = await site.open('admin', ACCESS);
    await openAudiences(editor, 'Bookings');
    await pick(panelOf(editor), 'Who reads and writes comments', 'By a condition');
    await buildCondition(editorOf(editor, 'comments'), [['Room', 'is', 'Library']]);
    await pick(panelOf(editor), 'Who reads the history', 'Only admins');
    await saveAndApply(editor);
    await eventually(() => readFileSync(file, 'utf8')).toMatch(
      /comments: .*room == .*Library.*\n +history: false/,
    );

    await control(sam, 'Write a comment').waitFor();
    await textOf(writer.getByRole('note')).toContain('Staff');
  });
});
