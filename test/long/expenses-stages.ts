/* The expenses example as its owner would build it: by labels, lists and boxes, with no YAML and no expression. */
import type { Locator, Page } from 'playwright-core';
import { addRole, giveAccess, setComments, type PermissionChoices } from '../browser/builder/access-steps.ts';
import {
  buildCondition,
  editorOf,
  writeMessage,
  type Sentence,
} from '../browser/builder/conditions-steps.ts';
import {
  addField,
  addTable,
  columnCommand,
  editField,
  openTableEditor,
} from '../browser/builder/fields-steps.ts';
import { addTotal } from '../browser/builder/formulas-steps.ts';
import { addConstant, startRule } from '../browser/builder/rules-steps.ts';
import {
  addFigure,
  addFilter,
  chooseRoles,
  optionsOf,
  setList,
  sidebarOf,
  sortBy,
  startScreen,
} from '../browser/builder/screens-steps.ts';
import {
  panelOf,
  pick,
  pickAll,
  save,
  saveAndApply,
  saveEitherWay,
  setCodeName,
  unfold,
} from '../browser/builder/support.ts';
import { askFor, groupOf, keepAnswerIn, openStep, setField } from '../browser/builder/workflows-steps.ts';
import { button, control, link } from '../browser/support.ts';

const ME = { other: 'Me' };
const DIRECTOR_ABOVE = { other: 'Director above' };
const MINE: Sentence = ['Owner', 'is', ME];
const MY_TEAMS: Sentence = ['Owner › Manager', 'is', ME];
const LARGE: Sentence = ['Total', 'is more than', DIRECTOR_ABOVE];
const SENT: Sentence = ['Status', 'is none of', ['Draft']];
const statusIs = (...values: string[]): Sentence => ['Status', 'is any of', values];

const MESSAGES = {
  NO_LINES: 'Add at least one expense before you submit.',
  NEEDS_DIRECTOR: 'A claim above {Director above} goes to a director.',
  OWN_CLAIM: 'You cannot approve your own claim.',
  OUT_OF_PERIOD: 'The date must lie within the last {Grace days} days.',
  OVER_LIMIT: '{Category › Name} is limited to {Category › Limit} an item.',
};

const refuseWith = (scope: Locator, message: string) => pick(scope, 'Or use a shared message', message);

async function openTab(page: Page, tab: string) {
  await link(sidebarOf(page), 'Edit the app').click();
  await link(page.getByRole('main'), tab).click();
}

async function openTable(page: Page, table: string) {
  await openTab(page, 'Tables');
  await page
    .getByRole('main')
    .getByRole('button', { name: new RegExp(`^${table} `) })
    .click();
}

async function peopleAndCategories(page: Page) {
  await openTab(page, 'Settings');
  await button(page, 'Change name and region').click();
  await control(panelOf(page), 'Purpose').fill(
    'Employees claim back what they spent for work. Their manager approves a claim, ' +
      'a director also approves a large one, and finance pays it.',
  );
  await saveEitherWay(page);

  await openTable(page, 'People');
  await addField(page, 'Manager', { type: 'Person', typed: { 'Name of the list on each .*': 'Reports' } });
  await addField(page, 'IBAN');

  await addTable(page, 'Categories');
  await editField(page, 'Name', { ticks: ['Required', 'No duplicates'] });
  await addField(page, 'Limit', {
    type: 'Money',
    chosen: { Currency: 'EUR' },
    typed: { 'At least': '0', 'Help text': 'The most that one expense may cost.' },
  });
}

async function claimsAndExpenses(page: Page) {
  await addTable(page, 'Claims');
  await addField(page, 'Number', {
    type: 'Running number',
    typed: { 'Text before': 'EXP-' },
    chosen: { 'Date in it': 'Year', Digits: '4' },
  });
  await addField(page, 'Purpose', { ticks: ['Required'], typed: { 'Most characters': '120' } });
  await columnCommand(page, 'Name', 'Remove the field…');
  await save(page, 'Apply');
  await addField(page, 'Owner', {
    type: 'Person',
    startsWith: 'The person who enters it',
    ticks: ['Required'],
    typed: { 'Name of the list on each .*': 'Claims' },
  });
  await addField(page, 'Status', {
    type: 'Status',
    values: ['Draft', 'Submitted', 'Escalated', 'Approved', 'Rejected', 'Paid'],
  });

  await addField(page, 'Lines', { type: 'Lines', line: 'Expense' });
  await editField(page, 'Description', { ticks: ['Required'] });
  await addField(page, 'Spent on', { type: 'Date', startsWith: 'Today’s date', ticks: ['Required'] });
  await addField(page, 'Category', { type: 'Link', linksTo: 'Categories', ticks: ['Required'] });
  await addField(page, 'Amount', { type: 'Money', ticks: ['Required'], typed: { 'At least': '0.01' } });
  await addField(page, 'Receipt', {
    type: 'File',
    ticks: ['Pictures', 'PDF'],
    typed: { 'Largest size in MB': '10' },
  });

  await openTable(page, 'Claims');
  await addTotal(page, 'Total', 'Expenses', 'Sum', 'Amount');
  await addField(page, 'Approved by', { type: 'Person', ticks: ['Read-only'] });
  await addField(page, 'Rejection reason', { type: 'Long text', ticks: ['Read-only'] });
  await addField(page, 'Paid on', { type: 'Date', ticks: ['Read-only'] });
  await addField(page, 'Audit note', { type: 'Long text' });
  for (const [field, status] of Object.entries({ 'Rejection reason': 'Rejected', 'Paid on': 'Paid' })) {
    await page
      .getByRole('main')
      .getByRole('button', { name: new RegExp(`^${field} `) })
      .click();
    await buildCondition(editorOf(page, 'show_when'), [statusIs(status)]);
    await saveEitherWay(page);
  }
  await openTableEditor(page, 'claim');
  await pick(panelOf(page), 'Field that names a record', 'Number');
  await saveEitherWay(page);
}

async function valuesAndMessages(page: Page) {
  const panel = panelOf(page);
  await openTab(page, 'Rules');
  await addConstant(page, 'Director above', '1000', 'A claim above this total also needs a director.');
  await addConstant(page, 'Grace days', '90', 'How old an expense may be when it is entered.');
  for (const [code, message] of Object.entries(MESSAGES)) {
    await button(page, 'Add a shared message').click();
    if (message === MESSAGES.OVER_LIMIT) await pick(panel, 'About the table', 'Expenses');
    // What stands in braces is inserted from the list of values.
    const pieces = message.split(/[{}]/).map((text, at) => (at % 2 ? { value: text } : text));
    await writeMessage(panel, 'Message', ...pieces);
    await setCodeName(panel, code);
    await save(page);
  }
}

async function workflow(page: Page) {
  const guardOf = (step: Locator) => groupOf(step, 'Only when');
  await openTab(page, 'Workflows');
  await button(page, 'Edit the workflow of Status').click();
  await button(panelOf(page), 'Suggest steps').click();

  const submit = await openStep(page, 'Submit');
  await pickAll(submit, 'From', 'Rejected');
  await buildCondition(guardOf(submit), [['Lines', 'is not empty']]);
  await refuseWith(submit, MESSAGES.NO_LINES);
  await setField(submit, 'Rejection reason', 'Empty');

  await control(await openStep(page, 'Escalate'), 'Name').fill('Send to a director');
  const escalate = groupOf(panelOf(page), 'Send to a director');
  await buildCondition(guardOf(escalate), [LARGE]);
  await writeMessage(escalate, 'Otherwise, people are told', 'You can decide this claim yourself.');
  await setCodeName(escalate, 'escalate');

  const approve = await openStep(page, 'Approve');
  await pickAll(approve, 'From', 'Submitted');
  await buildCondition(guardOf(approve), [['Total', 'is at most', DIRECTOR_ABOVE], statusIs('Escalated')], {
    any: true,
  });
  await refuseWith(approve, MESSAGES.NEEDS_DIRECTOR);
  await setField(approve, 'Approved by', 'Me');

  const reject = await openStep(page, 'Reject');
  await pickAll(reject, 'From', 'Submitted');
  await keepAnswerIn(await askFor(reject, 'Reason'), 'Rejection reason');

  await setField(await openStep(page, 'Pay'), 'Paid on', 'Today');
  await saveEitherWay(page);
}

async function rules(page: Page) {
  const panel = panelOf(page);
  await openTab(page, 'Rules');
  await startRule(page, 'Claims', 'Locked once');
  await buildCondition(editorOf(page, 'lock'), [['Status', 'is none of', ['Draft', 'Rejected']]]);
  await pickAll(panel, 'These can still be changed', 'Audit note');
  await saveEitherWay(page);

  await startRule(page, 'Claims', 'Not by the same person');
  await pick(panel, 'May not', 'take the action “Approve”');
  await refuseWith(panel, MESSAGES.OWN_CLAIM);
  await saveEitherWay(page);

  await startRule(page, 'Expenses', 'Your own sentence');
  await buildCondition(editorOf(page, 'check'), [
    ['Spent on', 'is on or before', { other: 'Today' }],
    ['Spent on', 'is on or after', { other: 'Today', minus: { other: 'Grace days' } }],
  ]);
  await buildCondition(editorOf(page, 'when'), [['Spent on', 'has changed']]);
  await refuseWith(panel, MESSAGES.OUT_OF_PERIOD);
  await saveEitherWay(page);

  await startRule(page, 'Expenses', 'Your own sentence');
  await buildCondition(
    editorOf(page, 'check'),
    [
      ['Category › Limit', 'is empty'],
      ['Amount', 'is at most', { other: 'Category › Limit' }],
    ],
    { any: true },
  );
  await refuseWith(panel, MESSAGES.OVER_LIMIT);
  await unfold(panel, 'More options');
  await pick(panel, 'Show the message beside', 'Amount');
  await saveEitherWay(page);
}

async function access(page: Page) {
  const where = (...sentences: Sentence[]): Partial<PermissionChoices> => ({
    condition: (permission) => buildCondition(permission, sentences),
  });
  const [own, hidden] = ['Owner is the person', ['Audit note']];
  await openTab(page, 'Access');
  for (const table of ['People', 'Categories'])
    await setComments(page, table, 'Nobody: there are no comments');

  await addRole(page, 'Employee');
  await giveAccess(page, 'Employee', 'Categories', { can: ['See'] });
  await giveAccess(
    page,
    'Employee',
    'People',
    { can: ['See'], only: ['Name', 'Email', 'Manager'] },
    { can: ['See', 'Edit'], own: 'Their own record', only: ['IBAN'] },
  );
  await giveAccess(
    page,
    'Employee',
    'Claims',
    { can: ['See'], own, hidden },
    { can: ['Add', 'Edit'], own, only: ['Purpose', 'Lines'] },
    { can: ['Delete', 'Submit'], own },
  );

  await addRole(page, 'Manager', ['Employee']);
  await giveAccess(
    page,
    'Manager',
    'Claims',
    { can: ['See'], ...where(MY_TEAMS, SENT), hidden },
    { can: ['Approve', 'Send to a director', 'Reject'], ...where(MY_TEAMS, statusIs('Submitted')) },
  );

  await addRole(page, 'Director', ['Employee']);
  await giveAccess(
    page,
    'Director',
    'Claims',
    { can: ['See'], ...where(LARGE, SENT), hidden },
    { can: ['Approve', 'Reject'], ...where(LARGE, statusIs('Escalated')) },
  );

  await addRole(page, 'Finance', ['Employee']);
  await giveAccess(page, 'Finance', 'Categories', { can: ['Add', 'Edit', 'Delete'] });
  await giveAccess(page, 'Finance', 'People', { can: ['See'] });
  await giveAccess(
    page,
    'Finance',
    'Claims',
    { can: ['See', 'Pay'], ...where(SENT) },
    { can: ['Edit'], ...where(SENT), only: ['Audit note'] },
  );
}

const DECIDERS = ['Manager', 'Director', 'Finance'];
const WAITING = statusIs('Submitted', 'Escalated');
const showOnly = (page: Page, ...sentences: Sentence[]) => buildCondition(editorOf(page, 'where'), sentences);
const addScreen = (page: Page) => saveEitherWay(page, 'Add the screen');

async function lists(page: Page) {
  await startScreen(page, 'Table', 'Claims', 'My claims');
  await showOnly(page, MINE);
  await setList(page, 'Columns', ['Number', 'Purpose', 'Total', 'Status']);
  await sortBy(page, 'Created', 'Descending');
  await addScreen(page);

  await startScreen(page, 'Table', 'Claims', 'To approve');
  await showOnly(page, WAITING, ['Owner', 'is not', ME]);
  await setList(page, 'Columns', ['Number', 'Owner', 'Purpose', 'Total', 'Status']);
  await button(optionsOf(page), 'Colour by a condition').click();
  const color = editorOf(page, 'colors');
  await buildCondition(editorOf(page, 'when'), [LARGE]);
  await pick(color, 'Colour', 'Orange');
  await control(color, 'What it means').fill('Needs a director');
  await pickAll(color, 'Only these cells', 'Total');
  await chooseRoles(page, 'Manager', 'Director');
  await addScreen(page);

  await startScreen(page, 'Table', 'Claims', 'To pay');
  await showOnly(page, statusIs('Approved'));
  await setList(page, 'Columns', ['Number', 'Owner', 'Owner › IBAN', 'Total']);
  await chooseRoles(page, 'Finance');
  await addScreen(page);

  await link(sidebarOf(page), 'Categories').click();
  await button(page, 'Edit the screen').click();
  await chooseRoles(page, 'Finance');
  await saveEitherWay(page);

  await link(sidebarOf(page), 'Claims').click();
  await button(page, 'Edit the screen').click();
  await saveAndApply(page, 'Remove…');

  await startScreen(page, 'Board', 'Claims', 'Pipeline');
  await setList(page, 'A card shows', ['Purpose', 'Owner', 'Total']);
  await sortBy(page, 'Created', 'Descending');
  await chooseRoles(page, ...DECIDERS);
  await addScreen(page);
}

async function dashboard(page: Page) {
  const claimed = { table: 'Claims', total: ['Total', 'Total'] };
  const spent = { table: 'Expenses', total: ['Total', 'Amount'] };
  const counts: Sentence = ['Claim › Status', 'is none of', ['Draft', 'Rejected']];
  const figures = [
    { heading: 'Awaiting a decision', table: 'Claims', where: WAITING },
    { heading: 'Approved, not yet paid', ...claimed, where: statusIs('Approved') },
    {
      heading: 'Paid in the last 90 days',
      ...claimed,
      where: ['Paid on', 'is on or after', { other: 'Today', minus: '90' }],
    },
    { heading: 'Average claim', table: 'Claims', total: ['Average', 'Total'], where: SENT },
    { heading: 'Spending by week', ...spent, by: 'Spent on', period: 'Week', where: counts },
    { heading: 'Spending by category', ...spent, by: 'Category', chart: 'Pie', where: counts },
    { heading: 'Claimed by person', ...claimed, by: 'Owner', series: 'Status', where: SENT },
    { heading: 'Claims by status', table: 'Claims', by: 'Status' },
  ];
  await startScreen(page, 'Pivot', 'Expenses', 'Spending');
  await chooseRoles(page, ...DECIDERS);
  await pick(optionsOf(page), 'Split the rows by a field', 'Claim › Owner');
  await showOnly(page, counts);
  await addScreen(page);

  await startScreen(page, 'Dashboard', 'Claims', 'Overview');
  await chooseRoles(page, ...DECIDERS);
  const suggested = groupOf(optionsOf(page), 'Tiles').getByRole('button', { name: /^Remove / });
  while (await suggested.count()) await suggested.first().click();
  for (const { where, ...figure } of figures) {
    await addFigure(page, figure);
    if (where) await showOnly(page, where);
  }
  for (const screen of ['To approve', 'To pay'])
    await pick(optionsOf(page), 'Show another screen here', screen);
  await addFilter(page, 'Claims › Created');
  await addFilter(page, 'Claims › Owner', 'Person');
  await addScreen(page);
}

/** Each starts on any page of the app as the one before has left it. */
export const STAGES = [
  peopleAndCategories,
  claimsAndExpenses,
  valuesAndMessages,
  workflow,
  rules,
  access,
  lists,
  dashboard,
];
