// The rows that every contender gets. Each follows from its number alone, so answers can be checked without holding a table.
import { appendFileSync, writeFileSync } from 'node:fs';

export const OWNERS = 100;
export const STATUSES = ['new', 'open', 'pending', 'solved', 'closed'];

/** People by number. The first hundred each own one ticket in a hundred. */
export const PEOPLE = { agent: 7, loneLead: 90, teamLead: 100, newLead: 101, admin: 102 };
const TEAM = 79;

const ADJECTIVES = 'Broken Late Missing Wrong Slow Duplicate Urgent Damaged Unpaid Expired'.split(' ');
const NOUNS = [
  ...'invoice printer login shipment contract laptop refund report badge server'.split(' '),
  ...'order licence router payment quote account backup phone desk parcel'.split(' '),
];
const DUE_DATES = Array.from({ length: 730 }, (_, day) =>
  new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10),
);
const SEED = 42;
const ROWS_AT_ONCE = 10_000;

/** An evenly spread whole number below `bound`, which is the same for the same row and column. */
export function draw(row, column, bound) {
  let bits = Math.imul(row, 16) + column + Math.imul(SEED, 0x9e3779b1);
  for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * bound);
}

export function* numbers(from, to) {
  for (let number = from; number <= to; number++) yield number;
}

export const emailOf = (person) => `user${person}@example.com`;
export const customerName = (customer) => `Customer ${customer}`;
export const createdAt = (ticket) => Date.UTC(2025, 0, 1) + ticket * 30_000;
export const ownerOf = (ticket) => 1 + (ticket % OWNERS);
export const statusOf = (ticket) => STATUSES[draw(ticket, 2, STATUSES.length)];
export const priorityOf = (ticket) => 1 + draw(ticket, 3, 5);
export const centsOf = (ticket) => draw(ticket, 4, 1_000_000);
export const dueOf = (ticket) => DUE_DATES[draw(ticket, 5, DUE_DATES.length)];
export const managerOf = (person) => (person <= TEAM ? PEOPLE.teamLead : null);

export function roleOf(person) {
  if (person === PEOPLE.admin) return 'admin';
  return [PEOPLE.loneLead, PEOPLE.teamLead, PEOPLE.newLead].includes(person) ? 'lead' : 'agent';
}

/** A table of `rows` tickets, with a hundred of them for each customer on average. */
export function dataset(rows) {
  const customers = Math.ceil(rows / 100);
  const ticket = (number, owner = ownerOf(number)) => ({
    number,
    title: `${ADJECTIVES[draw(number, 0, 10)]} ${NOUNS[draw(number, 1, 20)]} ref${number}`,
    status: statusOf(number),
    priority: priorityOf(number),
    amount: (centsOf(number) / 100).toFixed(2),
    due: dueOf(number),
    owner,
    customer: 1 + draw(number, 6, customers),
  });
  return { rows, customers, ticket };
}

export function* batches(count) {
  for (let done = 0; done < count; done += ROWS_AT_ONCE)
    yield [...numbers(done + 1, Math.min(count, done + ROWS_AT_ONCE))];
}

/** `rowOf` gives an object for each number from 1. Values are written as they are. */
export function writeCsv(file, count, rowOf) {
  writeFileSync(file, `${Object.keys(rowOf(1))}\n`);
  for (const batch of batches(count))
    appendFileSync(file, batch.map((number) => `${Object.values(rowOf(number))}\n`).join(''));
}
