import { isIPv4, isIPv6 } from 'node:net';

/** The first six groups of IPv6 addresses that stand for the IPv4 address in their last two: mapped, and NAT64. */
const IPV4_CARRIERS = ['0:0:0:0:0:ffff', '64:ff9b:0:0:0:0'];

/** The URL parser writes every IPv6 address in one way: in lower case, compressed, and without a dotted end. */
const compressed = (address: string): string => new URL(`http://[${address}]`).hostname.slice(1, -1);

function groupsOf(address: string): string[] {
  const [head = [], tail = []] = compressed(address)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  return [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
}

function canonicalIp(text: string): string | null {
  if (isIPv4(text)) return text;
  const address = text.replace(/%[\w.-]+$/, '');
  if (!isIPv6(address) || address.includes('%')) return null;
  const groups = groupsOf(address);
  if (!IPV4_CARRIERS.includes(groups.slice(0, 6).join(':'))) return compressed(address);
  const numbers = groups.slice(6).map((group) => parseInt(group, 16));
  return numbers.flatMap((number) => [number >> 8, number & 255]).join('.');
}

/**
 * One spelling for each IP address, or null if the text holds none. Proxies add ports, brackets, quotes, zones and
 * leading zeros, and a socket that takes both kinds gives IPv4 as IPv6. So `[::FFFF:203.0.113.9]:443` is `203.0.113.9`.
 */
export function canonicalAddress(text: string): string | null {
  const bare = text
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^\[(.*)\](:\d+)?$/, '$1')
    .replace(/(?<=^|[.:])0+(?=\d+\.)|(?<=\.)0+(?=\d)/g, '');
  return canonicalIp(bare) ?? canonicalIp(bare.replace(/:\d+$/, ''));
}

/**
 * The network by which rate limits count an address. For IPv6 that is its /64, since one holder has all
 * addresses in it.
 */
export function networkOf(address: string): string {
  return isIPv6(address) ? `${groupsOf(address).slice(0, 4).join(':')}::/64` : address;
}

/** Whether a connection to this host stays on the machine. No name but `localhost` counts, since DNS can be forged. */
export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  if (isIPv4(address)) return address.startsWith('127.');
  if (isIPv6(address) && !address.includes('%'))
    return /^(::1|::ffff:7f[\da-f]{2}:\w+)$/.test(compressed(address));
  return host.toLowerCase() === 'localhost';
}
