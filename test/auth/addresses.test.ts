import { describe, expect, it } from 'vitest';
import { canonicalAddress, isLoopback, networkOf } from '../../src/server/network-address.ts';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { logOf, PASSWORD, signIn } from './support.ts';

const ONE_IPV4 = [
  '203.0.113.9',
  ' 203.0.113.9:50412',
  '"203.0.113.9:80"',
  '203.000.113.009',
  '::ffff:203.0.113.9',
  '::ffff:203.0.113.9:443',
  '[::FFFF:cb00:7109]:443',
  '64:ff9b::203.0.113.9',
];

const ONE_IPV6 = [
  '2001:db8:0:7::a',
  '2001:DB8:0:7::A',
  '2001:0db8:0000:0007:0000:0000:0000:000a',
  '2001:db8::7:0:0:0:a',
  '[2001:db8:0:7::a]',
  '[2001:db8:0:7::a]:50412',
  '2001:db8:0:7::a:50412',
  '2001:db8:0:7::a%eth0',
];

describe('network addresses', () => {
  it('have one spelling', () => {
    expect(new Set(ONE_IPV4.map(canonicalAddress))).toEqual(new Set(['203.0.113.9']));
    expect(new Set(ONE_IPV6.map(canonicalAddress))).toEqual(new Set(['2001:db8:0:7::a']));
    expect(['0.0.0.0', '100.10.0.200', '::', '::1'].map(canonicalAddress)).toEqual([
      '0.0.0.0',
      '100.10.0.200',
      '::',
      '::1',
    ]);
    for (const text of ['', 'unknown', '_hidden:1', '203.0.113', '300.0.113.9', '[', ':::', 'fe80::1%a:b'])
      expect(canonicalAddress(text), text).toBeNull();
  });

  it('count by the /64 in IPv6', () => {
    expect(['2001:db8::1', '2001:db8::a:b:c:d', '2001:db8:0:1::', '203.0.113.9'].map(networkOf)).toEqual([
      '2001:db8:0:0::/64',
      '2001:db8:0:0::/64',
      '2001:db8:0:1::/64',
      '203.0.113.9',
    ]);
  });

  it('are loopback only where they cannot leave the machine', () => {
    const near = ['localhost', 'LocalHost', '127.0.0.1', '127.8.9.10', '::1', '[0::0:1]', '::ffff:127.0.0.1'];
    const far = [
      '',
      'db',
      '127.0.0.1.example.com',
      'localhost.example.com',
      'a.localhost',
      '10.0.0.1',
      '::2',
      '::ffff:7f:1',
      '64:ff9b::127.0.0.1',
    ];
    expect([...near, ...far].filter(isLoopback)).toEqual(near);
  });
});

const GUESTBOOK = definition(`
entities: { note: { fields: { name: text } } }
roles: { public: { grants: [{ entity: note, can: [create] }] } }
`);

onBothDatabases('limits for an address behind a proxy', (kind) => {
  const app = useApp(kind, GUESTBOOK, { NINEFOLD_PROXIES: '1', NINEFOLD_MAX_PUBLIC_WRITES: '1' });
  const from = (address: string) => ({ 'x-forwarded-for': `198.51.100.1, ${address}` });

  it.each([
    ['IPv4', ONE_IPV4, '203.0.113.10:50412'],
    ['IPv6', [...ONE_IPV6, '2001:db8:0:7:1:2:3:4'], '[2001:db8:0:8::a]:50412'],
    ['nothing', ['unknown', '_first', '_second'], '203.0.113.11'],
  ])("count a guest's writes once, however the proxy spells %s", async (_, spellings, neighbour) => {
    const statuses: number[] = [];
    for (const address of [...spellings, neighbour])
      statuses.push((await app.anonymous.post('/records/note', {}, from(address))).status);
    expect(statuses).toEqual([201, ...spellings.slice(1).map(() => 429), 201]);
  });

  it('count wrong passwords and dead links by the network, and log the whole address', async () => {
    const { id } = await app.person([], 'Ann', PASSWORD);
    const near = (number: number) => from(`[2001:db8:0:9::${number}]:${40_000 + number}`);
    for (let number = 1; number <= 8; number++)
      await signIn(app, 'ann', { password: 'a guess' }, near(number));
    expect((await signIn(app, 'ann', {}, near(9))).status).toBe(429);
    expect((await signIn(app, 'ann', {}, from('[2001:DB8:0:A::1]:443'))).status).toBe(200);
    expect((await logOf(app, { user: id })).at(-1).address).toBe('2001:db8:0:a::1');

    const check = (number: number) =>
      app.anonymous.post('/auth/check-link', { token: 'a guess' }, near(number));
    for (let number = 1; number <= 20; number++) await check(number);
    expect((await check(21)).status).toBe(429);
  });
});
