import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../../support/databases.ts';
import { startMailbox } from '../../support/mailbox.ts';
import {
  button,
  control,
  eventually,
  expectAccessible,
  expenses,
  fromInit,
  hasChromium,
  signIn,
  textOf,
} from '../support.ts';
import {
  ACCESS,
  addPermission,
  addRole,
  cellOf,
  giveAccess,
  openOwnRows,
  permissionOf,
  setComments,
} from './access-steps.ts';
import { panelOf, pick, save, saveAndApply, useBuilderSite } from './support.ts';

const listOf = (page: Page, name: string | RegExp) => panelOf(page).getByRole('list', { name });

/** The server carries the next such request out, and the browser never hears of it. */
async function loseReply(page: Page, address: RegExp) {
  let isLost = false;
  await page.route(address, async (route) => {
    if (isLost || route.request().method() === 'GET') return route.fallback();
    isLost = true;
    // The browser adds this header only after the point at which a request is caught.
    const headers = { ...route.request().headers(), 'sec-fetch-site': 'same-origin' };
    expect((await route.fetch({ headers })).ok()).toBe(true);
    await route.abort();
  });
}

describe.skipIf(!hasChromium)('the matrix of access', () => {
  const { site, onDisk } = useBuilderSite(expenses);

  it('shows and edits the grants of an example without loss', async () => {
    const before = onDisk();
    const page = await site.open('admin', ACCESS);
    await textOf(cellOf(page, 'Manager', 'Claims')).toMatch(
      /Approve, Send to a director, Reject Where Owner’s Manager is the person.*Through Employee: See, Add, Edit, Delete, Submit Their own, by Owner/,
    );
    await textOf(cellOf(page, 'Employee', 'Expenses')).toContain('See, Add, Edit, Delete As for their claim');
    await textOf(cellOf(page, 'Employee', 'Claims')).toContain('See Their own, by Owner Hidden: Audit note');
    await expectAccessible(page, 'the matrix');
    await cellOf(page, 'Employee', 'Claims').click();
    const [first] = await site.admin.list('user', { filter: "'employee' in roles" });
    const claims = await site.admin.list('claim');
    const own = claims.filter(({ owner }) => owner === first.id);
    await textOf(panelOf(page)).toContain(`${first.name} would see ${own.length} of ${claims.length}`);
    await expectAccessible(page, 'a cell');
    await save(page);
    expect(onDisk()).toBe(before);

    await cellOf(page, 'Employee', 'Claims').click();
    await permissionOf(page, 3).getByRole('checkbox', { name: 'Delete' }).uncheck();
    await saveAndApply(page);
    expect(onDisk()).toBe(before.replace('can: [delete, submit]', 'can: [submit]'));
  });

  it('adds, renames and removes a role, with the titles that its links need', async () => {
    const before = onDisk();
    const page = await site.open('admin', ACCESS);
    await addRole(page, 'Auditor');
    await cellOf(page, 'Auditor', 'Claims').click();
    await addPermission(page, {
      can: ['See', 'Edit'],
      team: 'Owner → Manager is the person',
      hidden: ['Paid on'],
      readOnly: ['Purpose'],
    });
    await textOf(panelOf(page)).toContain('Let Auditor see the Name of all categories');
    await expectAccessible(page, 'the offers');
    await saveAndApply(page);
    expect(onDisk()).toContain(`  auditor:
    grants:
      - { entity: claim, can: [read], where: owner.manager == me, except: [paid_on] }
      - { entity: claim, can: [update], where: owner.manager == me, except: [paid_on, purpose] }
      - { entity: user, can: [read], fields: [name] }
      - { entity: category, can: [read], fields: [name] }
`);
    await button(page, 'Auditor').click();
    await control(page, 'Name').fill('Tax auditor');
    await panelOf(page).getByText('Advanced').click();
    await control(page, 'Code name').fill('tax_auditor');
    await expectAccessible(page, 'a role');
    await saveAndApply(page);
    expect(onDisk()).toMatch(/ {2}tax_auditor:\n(.*\n)*? {4}was: auditor\n/);
    await button(page, 'Tax auditor').click();
    await saveAndApply(page, 'Remove…');
    expect(onDisk()).toBe(before);

    await cellOf(page, 'Manager', 'Categories').click();
    await addPermission(page, { can: ['See'], own: 'Created by is the person', hidden: ['Limit'] });
    await textOf(panelOf(page)).toMatch(
      /They still see Limit through Employee.*That defeats the limit above/,
    );
    await control(page, 'Limit Employee to the same records').check();
    await saveAndApply(page);
    expect(onDisk()).toContain('{ entity: category, can: [read], where: created_by == me }');

    await setComments(page, 'Claims', 'Nobody: there are no comments');
    expect(onDisk()).toMatch(/ {2}claim:\n( {4}.*\n)*? {4}comments: false/);
    await cellOf(page, 'The public', 'Categories').click();
    await textOf(panelOf(page)).toContain('without signing in');
  });
});

describe.skipIf(!hasChromium)('own rows in an app made from a sheet', () => {
  const names = [
    'Ann Weber',
    'ann weber',
    'Ben Okafor',
    'Ann Weber',
    'Ben Okafr',
    'Cleo Marsh',
    'Dev Patel',
    'Cleo Marsh',
  ];
  const items = [
    'Laptop stand',
    'Monitor',
    'Desk lamp',
    'Headset',
    'Whiteboard',
    'Toner',
    'Office chair',
    'Webcam',
  ];
  const { site, onDisk } = useBuilderSite((folder) => {
    const file = join(scratchFolder(), 'requests.csv');
    writeFileSync(
      file,
      [
        'Item,Requester,Amount,Contact',
        ...names.map(
          (name, at) => `${items[at]},${name},${40 + at * 35}.50,${at < 5 ? 'Ben' : 'ann'}@example.com`,
        ),
      ].join('\n'),
    );
    return fromInit('--from', file)(folder);
  });

  it('mends the names, narrows the roles, and invites the people who were added', async () => {
    await site.admin.create('user', { name: 'Ann Weber', email: 'ann@example.com', roles: ['editor'] });
    await site.admin.create('user', { name: 'Ben Okafor', email: 'ben@example.com', roles: ['viewer'] });
    await site.givePasswords('ann');
    const page = await site.open('admin', '/r/request');
    await openOwnRows(page, 'Requester');
    await textOf(listOf(page, 'Who will see how many')).toBe(
      'Ann Weber 3 of 8 Ben Okafor 1 of 8 Admin all 8',
    );
    await expectAccessible(page, 'own rows');
    await pick(panelOf(page), 'Who is Ben Okafr\\?', 'Ben Okafor (ben@example.com)');
    await control(page, 'E-mail address of Cleo Marsh').fill('cleo@example.com');
    await loseReply(page, /records\/user\?/);
    await button(page, 'Add this person').click();
    await textOf(listOf(page, 'Who will see how many')).toContain('Ben Okafor 2 of 8 Cleo Marsh 2 of 8');
    await button(page, 'Save').click();
    await expectAccessible(page, 'the plan of own rows');
    await button(page, 'Apply').click();
    await button(page, 'Make 1 link').click();
    await eventually(() => control(page, 'Link for Cleo Marsh').inputValue()).toMatch(/^http.*#/);
    await expectAccessible(page, 'invitations');

    expect(onDisk()).toContain('{ entity: request, can: [read], where: requester == me }');
    expect((await site.admin.list('request')).map((one) => one.requester_as_typed.toLowerCase())).toEqual(
      names.map((name) => name.toLowerCase()),
    );
    const asAnn = await site.open('ann', '/r/request');
    await textOf(asAnn.getByRole('grid')).toMatch(/Laptop stand Ann Weber.*Monitor.*Headset/);
    expect(await asAnn.getByRole('grid').innerText()).not.toContain('Desk lamp');
  });

  it('takes three steps where every address is someone’s', async () => {
    const page = await site.open('admin', '/r/request');
    await openOwnRows(page, 'Contact');
    await button(page, 'Apply').waitFor();
    await textOf(listOf(page, 'Who will see how many')).toContain('Ben Okafor 5 of 8 Ann Weber 3 of 8');
    await expectAccessible(page, 'own rows at once');
    await save(page, 'Apply');
    expect(onDisk()).toContain('{ entity: request, can: [read], where: contact == me.email }');
  });
});

const WITH_STAFF = `format: 1
app: { name: Purchasing }
entities:
  staff:
    plural: Staff
    fields:
      name: text
      email: email
      team: text
      manager: text
  request:
    fields:
      item: text
      requester: { type: ref, to: staff }
roles:
  viewer:
    grants:
      - { entity: staff, can: [read] }
      - { entity: request, can: [read] }
  editor:
    includes: [viewer]
    grants:
      - { entity: staff, can: [create, update, delete] }
      - { entity: request, can: [create, update, delete] }
`;

describe.skipIf(!hasChromium)('a table of staff', () => {
  const env = { NINEFOLD_URL: 'http://localhost' };
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  beforeAll(async () => void Object.assign(env, (mailbox = await startMailbox()).environment));
  afterAll(() => mailbox.stop());
  const { site, onDisk } = useBuilderSite(WITH_STAFF, { env });

  it('becomes the people once, whatever replies are lost, and gives them their own and their team’s records', async () => {
    for (const [name, email, team, manager] of [
      ['Ann Weber', 'ann@example.com', 'Sales', 'Ben Okafor'],
      ['Ben Okafor', 'ben@example.com', 'Sales', null],
      ['Cleo Marsh', 'cleo@example.com', 'Design', 'Ben Okafor'],
      ['Dev Patel', null, 'Design', 'Cleo Marsh'],
      ['Ada Admin', 'ADMIN@example.com', 'Sales', null],
    ]) {
      const { id } = await site.admin.create('staff', { name, email, team, manager });
      await site.admin.create('request', { item: `Chair for ${name}`, requester: id });
    }
    const page = await site.open(null, '/r/request');
    await signIn(page, 'admin@example.com');
    await openOwnRows(page, 'Requester');
    await textOf(listOf(page, /match nobody/)).toContain('Dev Patel 1 record; has no e-mail address');
    await button(page, 'Add people from Staff').click();
    await textOf(panelOf(page)).toMatch(
      /3 will be added.*1 is in the app already.*1 is left out Dev Patel has no e-mail/,
    );
    await expectAccessible(page, 'the staff');
    await loseReply(page, /records\/user\?/);
    await button(page, 'Add 3 people').click();
    await textOf(panelOf(page)).toContain('cannot be reached');
    await button(page, 'Add 2 people').dblclick();
    await button(page, 'Apply').or(listOf(page, 'Who will see how many')).waitFor();
    if (await button(page, 'Apply').isVisible()) await button(page, 'Apply').click();
    await textOf(listOf(page, 'Who will see how many')).toContain('Ann Weber 1 of 5');
    await expectAccessible(page, 'own rows through staff');
    await button(page, 'Save').click();
    await button(page, 'Apply').click();
    await loseReply(page, /link$/);
    await button(page, 'Mail 3 invitations').click();
    await textOf(panelOf(page)).toContain('cannot be reached');
    await button(page, 'Mail 3 invitations').dblclick();
    await mailbox.take('cleo@example.com');
    await eventually(() => mailbox.mails.map(({ to }) => to).sort()).toEqual([
      'ann@example.com',
      'ben@example.com',
    ]);
    await save(page, 'Done');
    expect(await site.admin.list('user')).toHaveLength(4);
    expect(onDisk()).toContain('{ entity: staff, can: [create, update, delete], except: [email] }');

    await page.goto(ACCESS);
    await giveAccess(page, 'Editor', 'Requests', {
      can: ['See'],
      team: 'Requester → Team is the same as the person’s',
    });
    await cellOf(page, 'Editor', 'Requests').click();
    await textOf(panelOf(page)).toContain('Ann Weber would see 3 of 5');
    expect(onDisk()).toContain('except: [email, team]');
  });
});
