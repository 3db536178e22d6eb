import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Hono, type Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { languageOf } from '../../core/messages/languages.ts';
import { LANGUAGES } from '../../core/messages/locale-files.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { contentPolicy } from './content-policy.ts';
import { messageScripts } from './page-messages.ts';

const BUILT_CLIENT = join(PACKAGE_ROOT, 'dist', 'client');

/** A request with a cookie is probably signed in, so its page also preloads the scripts for a table. */
const WITH_A_COOKIE = /<template id="signed-in">(.*)<\/template>/s;

const compressed = new Map<string, Promise<Buffer>>();

/** An asset's name holds a digest of its content, so it is compressed once and may be cached for good. */
async function asset(c: Context, name: string): Promise<Response> {
  const file = join(BUILT_CLIENT, 'assets', name);
  const language = LANGUAGES.find((one) => name.startsWith(`messages.${one}.`));
  const script = language && Object.values(messageScripts(language)).find((one) => one.name === name);
  if (!script && !(/^\w[\w.-]*$/.test(name) && existsSync(file)))
    return c.text('There is no such file.', 404);
  const read = async (): Promise<Buffer> => (script ? script.content : readFile(file));
  const type = getMimeType(name) ?? 'application/octet-stream';
  const headers = {
    'Content-Type': type,
    'Cache-Control': 'public, max-age=31536000, immutable',
    Vary: 'Accept-Encoding',
  };
  if (!/text|svg/.test(type) || !c.req.header('accept-encoding')?.includes('gzip'))
    return c.body(new Uint8Array(await read()), 200, headers);
  if (!compressed.has(name)) compressed.set(name, read().then(promisify(gzip)));
  return c.body(new Uint8Array(await compressed.get(name)!), 200, { ...headers, 'Content-Encoding': 'gzip' });
}

async function page(c: Context, language: string): Promise<Response> {
  const file = join(BUILT_CLIENT, 'index.html');
  if (!existsSync(file)) return c.text('The web client has not been built. Run "npm run build".', 503);

  const nonce = randomBytes(16).toString('base64');
  const html = (await readFile(file, 'utf8'))
    .replace('lang="en"', `lang="${language}"`)
    .replace(
      '<script',
      `<script defer src="/-/assets/${messageScripts(languageOf(language)).page.name}"></script><script`,
    )
    .replace('STYLE_NONCE', nonce)
    .replace(WITH_A_COOKIE, c.req.header('cookie') ? '$1' : '');
  return c.html(html, 200, {
    'Cache-Control': 'no-cache',
    Vary: 'Accept-Language, Cookie',
    'Content-Security-Policy': contentPolicy(nonce),
  });
}

/** The web client: its assets, and its one page at every other address. */
export function clientFiles(language: (c: Context) => Promise<string>): Hono {
  return new Hono()
    .get('/-/assets/:name', (c) => asset(c, c.req.param('name')))
    .get('*', async (c) => page(c, await language(c)));
}
