import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { definition } from '../support/app.ts';
import { button, choose, control, eventually, hasChromium, link, textOf, useSite } from './support.ts';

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

    const editor = await site.open('admin', '/-/definition');
    await button(editor, 'Who reads and writes comments').click();
    await choose(editor, 'Readers', 'Readers for whom a condition holds');
    await control(editor, 'Condition').fill("room == 'Library'");
    await button(editor, 'Put in the draft').click();
    await editor.getByRole('dialog').waitFor({ state: 'detached' });
    await button(editor, 'Who reads the history').click();
    await choose(editor, 'Readers', 'Only admins');
    await button(editor, 'Put in the draft').click();
    await editor.getByRole('dialog').waitFor({ state: 'detached' });
    await link(editor, 'Review').click();
    await button(editor, 'Apply').click();
    await eventually(() => readFileSync(file, 'utf8')).toMatch(
      /comments: .*room == .*Library.*\n +history: false/,
    );

    await control(sam, 'Write a comment').waitFor();
    await textOf(writer.getByRole('note')).toContain('Staff');
  });
});
