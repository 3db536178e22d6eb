import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ok } from '../../support/client.ts';
import { button, control, eventually, expectAccessible, hasChromium, textOf } from '../support.ts';
import { panelOf, save, saveAndApply, useBuilderSite } from './support.ts';
import { addNewRole, openStep } from './workflows-steps.ts';

const OFFICE = `format: 1
app: { name: Office }
entities:
  request:
    fields:
      item: text
      requester: { type: ref, to: user }
      supplier: text
      reference: text
      needed_by: date
      status: { type: choice, values: [Pending, Approved, Ordered, Rejected] }
  staff:
    fields:
      name: text
      email: email
      manager: { type: ref, to: staff }
      person: { type: ref, to: user, formula: "db.user.filter(u, u.email == email).first()" }
  user:
    fields:
      manager: { type: ref, to: user, formula: "db.staff.filter(r, r.email == email).first().manager.person" }
screens:
  requests: { type: table, entity: request, columns: [item, requester, supplier, reference, needed_by, status] }
roles:
  employee:
    grants:
      - { entity: request, can: [read, create, update], where: requester == me }
      - { entity: staff, can: [read, update] }
      - { entity: user, can: [read], where: self == me, fields: [name] }
`;

describe.skipIf(!hasChromium)('an approval by the requester’s manager', () => {
  const { site, onDisk } = useBuilderSite(OFFICE);

  it('shows managers who asks, keeps people from choosing their manager, and fills a new role', async () => {
    const helen = await site.admin.create('user', {
      name: 'Helen',
      email: 'helen@example.com',
      roles: ['employee'],
    });
    await site.admin.create('request', { item: 'Desk', requester: helen.id, status: 'Pending' });
    const page = await site.open('admin', '/');
    const header = (name: string) => page.getByRole('columnheader', { name });
    async function choose(column: string, name: string) {
      await header(column).click({ button: 'right' });
      await page.getByRole('menuitem', { name }).click();
    }

    await choose('Status', 'Make it a workflow');
    await button(page, 'Leave it to “Requester › Manager”').click();
    await textOf(panelOf(page)).toContain('Employee, as Requester › Manager');
    const [column, panel] = [(await header('Status').boundingBox())!, (await panelOf(page).boundingBox())!];
    expect(column.x + column.width).toBeLessThan(panel.x);
    const order = await openStep(page, 'Order');
    await addNewRole(order, 'Finance');
    await textOf(order).toContain('Nobody has the role Finance yet');
    await saveAndApply(page);
    expect(parse(onDisk()).roles.employee.grants).toEqual(
      expect.arrayContaining([
        { entity: 'request', can: ['read', 'approve', 'reject'], where: 'requester.manager == me' },
        { entity: 'user', can: ['read'], fields: ['name'] },
        { entity: 'staff', can: ['read'] },
        { entity: 'staff', can: ['update'], except: ['email', 'manager'] },
      ]),
    );

    await button(page, 'Choose people').click();
    await control(page, 'People with the role Finance').fill('Helen');
    await page.getByRole('option', { name: /^Helen/ }).click();
    await page.keyboard.press('Tab');
    await expectAccessible(page, 'the people of a role');
    await save(page);
    expect((await site.admin.read('user', helen.id)).roles).toEqual(['employee', 'finance']);

    await choose('Needed by', 'Add a rule');
    await page.getByRole('button', { name: /^Not in the past/ }).click();
    await save(page);
    await eventually(onDisk).toContain('needed_by >= today');
    const ask = (values: object) => site.admin.send('POST', '/records/request', { item: 'Lamp', ...values });
    expect((await ask({ needed_by: '2020-01-01' })).status).toBe(422);
    ok(await ask({}), 201);

    await page.goto(new URL('/-/definition?edit=rules.request.0', page.url()).href);
    await control(page, 'Condition 1').first().click();
    await page.getByRole('option', { name: 'is after' }).click();
    await saveAndApply(page);
    await eventually(onDisk).toContain('message: Needed by must be after today.');
  });
});
