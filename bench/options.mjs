// The flags that the benchmark's scripts share.
import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { DEFAULT_CACHE } from './harness.mjs';

export const multipleOf = (step) => (text) => {
  if (Number(text) > 0 && Number(text) % step === 0) return Number(text);
  throw new InvalidArgumentError(
    step === 1 ? 'It is a whole number from 1.' : `It is a multiple of ${step}.`,
  );
};

export function positive(text) {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It is a number above 0.');
}

export const someOf = (known) => (text) => {
  const names = text.split(',');
  if (names.every((name) => known.includes(name))) return known.filter((name) => names.includes(name));
  throw new InvalidArgumentError(`Choose from ${known.join(', ')}.`);
};

export const commandWithCache = (name) =>
  new Command(name).option('--cache <folder>', 'where data is kept', (path) => resolve(path), DEFAULT_CACHE);

export const commandOnTickets = (name) =>
  commandWithCache(name)
    .option('--rows <number>', 'how many tickets', multipleOf(1000), 1_000_000)
    .option('--rebuild', "load Ninefold's data anew");

/** A command whose arguments are the sizes to compare. */
export const commandOnSizes = (name, sizes) =>
  commandWithCache(name).argument(
    '[rows...]',
    'the sizes',
    (text, earlier) => [...(earlier === sizes ? [] : earlier), multipleOf(1)(text)],
    sizes,
  );
