import { expect, it } from 'vitest';
import { formatDecimal, numberForTyping } from './numbers.ts';

const region = { locale: 'en-GB', timezone: 'UTC' };

it.each([
  ['8.00000', { scale: 5 }, '8', '8'],
  ['1200.25000', { scale: 5, unit: '%' }, '1,200.25%', '1200.25'],
  ['100.000', { scale: 3 }, '100', '100'],
  ['8.5000', { scale: 4, currency: 'GBP' }, '£8.50', '8.5'],
  ['0.0125', { scale: 4, currency: 'GBP' }, '£0.0125', '0.0125'],
  ['8.50', { scale: 2 }, '8.50', '8.50'],
])('shows %s without the zeros that only fill a fine scale', (digits, style, shown, typed) => {
  expect([formatDecimal(region, digits, style), numberForTyping(region, digits)]).toEqual([shown, typed]);
});
