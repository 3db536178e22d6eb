import { afterAll, beforeAll, expect, it } from 'vitest';
import { importing } from './import-export/support.ts';
import { useApp } from './support/app.ts';
import { Client, ok, outcome } from './support/client.ts';
import { onBothDatabases } from './support/databases.ts';
import { startMailbox } from './support/mailbox.ts';
import { noticesOf } from './workflows/support.ts';

const source = (locale: string) => `
format: 1
app: { name: Bills, locale: ${locale} }
entities:
  client:
    fields: { name: text, open: boolean }
  invoice:
    fields:
      name: { type: text, required: true }
      total: { type: decimal, currency: GBP }
      due: date
      client: { type: ref, to: client, where: it.open }
workflows:
  invoice:
    remind: { do: [{ notify: me, message: '{total} is due on {due}' }] }
rules:
  invoice:
    - { check: total == null || total < 9000, message: '{total} is too much for {due}.' }
`;

const accepting = ({ url, headers, id }: Client, languages: string) =>
  new Client(url, { ...headers, 'accept-language': languages }, id);
const choose = (who: Client, language: unknown) => who.send('PUT', '/preferences/language', { language });
const refusal = async (who: Client, values = {}) => (await who.post('/records/invoice', values)).body.detail;

const [ENGLISH, GERMAN] = ['Name is required.', 'Name muss ausgefüllt sein.'];

onBothDatabases("each person's language", (kind) => {
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  const environment = { NINEFOLD_URL: 'https://app.example' };
  beforeAll(async () => void Object.assign(environment, (mailbox = await startMailbox()).environment));
  afterAll(() => mailbox.stop());
  const app = useApp(kind, source('en-GB'), environment);
  const germanApp = useApp(kind, source('de-DE'));

  it.each([
    ['*', ENGLISH, GERMAN],
    ['de-CH', GERMAN, GERMAN],
    ['EN-us,de;q=0.9', ENGLISH, ENGLISH],
    ['en;q=0.2, tlh, de;q=0.5', GERMAN, GERMAN],
    ['de;q=0, en;q=0.1', ENGLISH, ENGLISH],
    ['tlh, *;q=0.9, de;q=0.1', ENGLISH, GERMAN],
    ['tlh', ENGLISH, GERMAN],
    [';;=,', ENGLISH, GERMAN],
  ])("follows Accept-Language: %s, and else the app's locale", async (header, inBritish, inGerman) => {
    expect(await refusal(accepting(app.admin, header))).toBe(inBritish);
    expect(await refusal(accepting(germanApp.admin, header))).toBe(inGerman);
  });

  it("serves a page in the app's locale to a browser that accepts none of the languages", async () => {
    const page = await fetch(germanApp.url, { headers: { 'accept-language': 'tlh' } });
    expect(await page.text()).toMatch(/lang="de-DE".*messages\.de\./s);
  });

  it('puts a choice before the browser, for that person alone and not for their programs', async () => {
    const program = await app.person(['admin']);
    const browser = accepting(program, 'en-GB');
    expect(ok(await choose(browser, 'de')).available).toContainEqual({ tag: 'de', name: 'Deutsch' });
    expect(await refusal(browser)).toBe(GERMAN);
    expect(await refusal(program)).toBe(ENGLISH);
    expect(await refusal(accepting(app.admin, 'en-GB'))).toBe(ENGLISH);

    expect(outcome(await choose(browser, 'tlh'))).toBe('400 BAD_REQUEST');
    expect(outcome(await choose(app.anonymous, 'de'))).toBe('401 UNAUTHENTICATED');
    expect(ok(await browser.get('/preferences/language')).language).toBe('de');
    ok(await choose(browser, null));
    expect(await refusal(browser)).toBe(ENGLISH);
  });

  it("leaves the app's own messages, numbers and dates as they are", async () => {
    const german = accepting(app.admin, 'de');
    expect(await refusal(german, { name: 'A', total: '9060', due: '2027-01-14' })).toBe(
      '£9,060.00 is too much for 14 Jan 2027.',
    );
    ok(await choose(app.admin, 'de'));
    const { id } = await german.create('invoice', { name: 'A', total: '3060', due: '2027-01-14' });
    await german.run('invoice', id, 'remind');
    expect(await noticesOf(german)).toEqual(['£3,060.00 is due on 14 Jan 2027']);
    expect((await mailbox.take('admin@example.com')).raw).toContain('=C2=A33,060.00 is due on 14 Jan 2027');
    ok(await choose(app.admin, null));
  });

  it('holds for sign-in, refs, imports, plans, reasons and the handbook', async () => {
    const client = await app.admin.create('client', { name: 'Acme', open: false });
    const invoice = await app.admin.create('invoice', { name: 'A' });
    const changed = source('en-GB').replace('{ type: text, required: true }', 'integer');
    const replies = async (language: string) => {
      const [admin, stranger] = [accepting(app.admin, language), accepting(app.anonymous, language)];
      const imported = await importing(admin, 'invoice', 'Name,Total,Colour\nB,5 kg,red\n');
      const plan = ok(await admin.post('/definition/plan', { source: changed }));
      return [
        (await stranger.post('/auth/sign-in', { email: 'no@example.com', password: 'wrong' })).body.detail,
        (await stranger.get('/notices')).body.detail,
        await refusal(admin, { name: 'B', client: client.id }),
        imported.refused[0].message,
        imported.notices[0],
        plan.changes[0].description,
        plan.findings[0].message,
        (await admin.get(`/records/invoice/${invoice.id}/why`, { user: 'public' })).text,
        ok(await admin.get('/handbook')).chapters[0].title,
      ];
    };
    const [english, german] = [await replies('en'), await replies('de')];
    expect(german.filter((text, at) => text === english[at])).toEqual([]);
    expect(german.slice(3, 5)).toEqual([
      'Total muss in GBP angegeben sein.',
      'Colour: Ausgelassen, da kein Feld so heißt.',
    ]);
  });

  it("words a mention and an invitation in the recipient's language, not the sender's", async () => {
    const [greta, emma] = [await app.person(['admin'], 'Greta'), await app.person(['admin'], 'Emma')];
    ok(await choose(greta, 'de'));
    const { id } = await app.admin.create('invoice', { name: 'Roof' });
    const sender = accepting(app.admin, 'de');
    ok(
      await sender.post(`/records/invoice/${id}/comments`, {
        text: '@Greta @Emma',
        mentions: [greta.id, emma.id],
      }),
      201,
    );
    expect(await noticesOf(accepting(greta, 'en'))).toEqual([
      'Admin hat Sie bei „Roof“ erwähnt: @Greta @Emma',
    ]);
    expect(await noticesOf(accepting(emma, 'en'))).toEqual(['Admin mentioned you on Roof: @Greta @Emma']);
    expect((await mailbox.take('greta@example.com')).raw).toContain('Admin hat Sie bei');
    expect((await mailbox.take('emma@example.com')).raw).toContain('Admin mentioned you on Roof');

    for (const person of [greta, emma])
      ok(await sender.post(`/auth/users/${person.id}/link`, { mail: true }), 201);
    expect((await mailbox.take('greta@example.com')).raw).toContain('Passwort');
    expect((await mailbox.take('emma@example.com')).raw).not.toContain('Passwort');
  });
});
