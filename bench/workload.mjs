// The requests of the workload, in a contender's own terms, each with the check of its answer against the generated data.
import assert from 'node:assert/strict';
import {
  centsOf,
  customerName,
  dueOf,
  managerOf,
  numbers,
  ownerOf,
  OWNERS,
  PEOPLE,
  STATUSES,
  statusOf,
} from './data.mjs';
import { send } from './http.mjs';

const PAGE = 50;
/** A prime, so that stepping by it visits all of a person's tickets, and no neighbours in a row. */
const STRIDE = 7919;

/** The agent's tickets, over and over. */
function ownTicket({ rows, ticket }, turn) {
  return ticket(PEOPLE.agent - 1 + OWNERS * ((turn * STRIDE) % (rows / OWNERS)));
}

function checkTicket({ api }, answer, ticket) {
  for (const [field, value] of Object.entries(api.valuesOf(ticket)))
    assert.equal(
      answer[field],
      value,
      `Ticket ${ticket.number} has ${answer[field]} as ${field}, not ${value}.`,
    );
}

export function counting(requestAt) {
  let turn = 0;
  return () => requestAt(turn++);
}

/** Tickets with the same due date may come in any order. */
export function pages(contender, person = PEOPLE.agent) {
  const { api, data, tokens } = contender;
  const isListed = (number) =>
    statusOf(number) === 'open' && [ownerOf(number), managerOf(ownerOf(number))].includes(person);
  const firstDues = [...numbers(1, data.rows)].filter(isListed).map(dueOf).sort().slice(0, PAGE).join();

  const check = (answer) => {
    const items = api.itemsIn(answer);
    assert.equal(items.map(({ due }) => due).join(), firstDues, 'The page has the wrong due dates.');
    assert.equal(new Set(items.map(({ title }) => title)).size, items.length, 'The page repeats a ticket.');
    for (const item of items) {
      const ticket = data.ticket(Number(/\d+$/.exec(item.title)));
      assert(isListed(ticket.number), `Ticket ${ticket.number} does not belong on the page.`);
      assert.equal(item.customer.name, customerName(ticket.customer), 'The page has a wrong customer.');
      checkTicket(contender, { ...item, customer: api.valuesOf(ticket).customer }, ticket);
    }
  };
  return () => ({ path: api.page, token: tokens[person], check });
}

function aboutTicket(contender, ticket, request) {
  const check = (answer) => checkTicket(contender, contender.api.recordIn(answer), ticket);
  return {
    path: contender.api.ticket(ticket.number),
    token: contender.tokens[PEOPLE.agent],
    check,
    ...request,
  };
}

export const gets = (contender) =>
  counting((turn) => aboutTicket(contender, ownTicket(contender.data, turn)));

export const newTicket = (contender) =>
  contender.data.ticket(contender.data.rows + ++contender.added, PEOPLE.agent);

export const creates = (contender) => () => {
  const [{ api }, ticket] = [contender, newTicket(contender)];
  return aboutTicket(contender, ticket, { method: 'POST', path: api.tickets, body: api.valuesOf(ticket) });
};

/** Each pass over the agent's tickets moves them on to another status, so that no update is empty. */
export const updates = (contender) => () => {
  const turn = contender.updated++;
  const ticket = ownTicket(contender.data, turn);
  const pass = 1 + Math.floor(turn / (contender.data.rows / OWNERS));
  const status = STATUSES[(STATUSES.indexOf(ticket.status) + pass) % STATUSES.length];
  return aboutTicket(contender, { ...ticket, status }, { method: 'PATCH', body: { status } });
};

/** Each asks for another number, too high to be the start of a second one. */
export function searches(contender) {
  const { api, data, tokens } = contender;
  return counting((turn) => {
    const ticket = data.ticket(Math.floor(data.rows * 0.7777) + (turn % 100));
    const check = (answer) => {
      assert.equal(
        api.itemsIn(answer).length,
        1,
        `The search for ref${ticket.number} did not find one ticket.`,
      );
      checkTicket(contender, api.itemsIn(answer)[0], ticket);
    };
    return { path: api.search(`ref${ticket.number}`), token: tokens[PEOPLE.admin], check };
  });
}

export function sums({ api, data, tokens }) {
  const cents = Object.fromEntries(STATUSES.map((status) => [status, 0]));
  for (const number of numbers(1, data.rows)) cents[statusOf(number)] += centsOf(number);
  const check = (answer) => {
    const found = Object.fromEntries(
      api.sumsIn(answer).map(([status, sum]) => [status, Math.round(sum * 100)]),
    );
    assert.deepEqual(found, cents, 'The sums are wrong.');
  };
  return () => ({ path: api.sums, token: tokens[PEOPLE.admin], check });
}

/** A contender that let any of these through would be doing less work than the others. */
export async function requireGuards(contender) {
  const { name, url, api, data, tokens } = contender;
  const [own, foreign] = [ownTicket(data, 0), data.ticket(1)];
  const create = (ticket) => ({ method: 'POST', path: api.tickets, body: api.valuesOf(ticket) });
  const forbidden = {
    'a wrong token': { path: api.ticket(own.number), token: 'wrong' },
    "a get of another's ticket": { path: api.ticket(foreign.number) },
    "an update of another's ticket": {
      method: 'PATCH',
      path: api.ticket(foreign.number),
      body: { priority: 1 },
    },
    'a ticket for another owner': create({ ...own, owner: foreign.owner }),
    'a negative amount': create({ ...own, amount: '-1.00' }),
    'an unknown status': create({ ...own, status: 'lost' }),
  };
  for (const [what, request] of Object.entries(forbidden)) {
    const response = await send(url, { token: tokens[PEOPLE.agent], ...request });
    await response.arrayBuffer();
    assert(
      response.status >= 400 && response.status < 500,
      `${name} answered ${what} with ${response.status}.`,
    );
  }
}

export function historyOfFirstUpdate({ api, data, tokens }) {
  const check = (answer) => assert(api.updatesIn(answer).length > 0, 'An update left no history.');
  return { path: api.history(ownTicket(data, 0).number), token: tokens[PEOPLE.admin], check };
}
