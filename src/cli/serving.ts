import { describePlan } from '../core/migration/describe-plan.ts';
import { FIRST_ADMIN_PATH, START_PATH } from '../core/protocol/constants.ts';
import { listen, type Listening } from '../server/http/listen.ts';
import { collectMetrics } from '../server/http/metrics.ts';
import { webApp } from '../server/http/web-app.ts';
import { log } from '../server/log.ts';
import { describeProblems, readDefinition } from '../server/app-folder.ts';
import { awaitsApp } from '../server/features/setup/awaits-app.ts';
import type { Instance } from '../server/instance.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { withApp } from './open-app.ts';
import { print, remark } from './output.ts';
import { Watch } from './watch.ts';

export interface ServeOptions {
  host: string;
  port: number;
  watch?: boolean;
}

export function listenFor(instance: Instance, host: string, port: number): Promise<Listening> {
  return listen(webApp(instance).fetch, host, port);
}

export async function untilStopped(server: Listening): Promise<void> {
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await server.close();
}

/** Applies a changed app.yaml if it only adds. Otherwise the applied definition is served, and the operator is told. */
async function followFile({ folder, settings, changes, definitions }: Instance): Promise<void> {
  const { app, problems } = readDefinition(folder, settings.limits);
  if (!app)
    return remark(
      `${describeProblems(folder, problems)}\napp.yaml was not applied. Serving the definition that was applied last.`,
    );
  // Another server may have applied a later change, which this server's older file must not undo.
  const earlier = await changes.revisionOf(app.source);
  if (earlier > 0 && earlier < (await definitions.current()).revision)
    return remark(
      `app.yaml is revision ${earlier}. Serving the definition that was applied last.\nTo go back, review the change with "ninefold plan ${folder}", and make it with "ninefold apply ${folder}".`,
    );
  const outcome = await changes.apply(app, { onlyAdditions: true });
  if (outcome.changes.length + outcome.findings.length === 0) return;
  remark(`app.yaml has changed.\n${describePlan(outcome)}`);
  if (outcome.applied) return remark('Applied.');
  remark(
    `It was not applied. Serving the definition that was applied last.\nReview the change with "ninefold plan ${folder}", and make it with "ninefold apply ${folder}".`,
  );
}

async function offerToStart(
  folder: string,
  settings: Settings,
  { host, port, watch }: ServeOptions,
): Promise<void> {
  const { AppSetup } = await import('../server/features/setup/service.ts');
  const { startSite } = await import('../server/http/setup-site.ts');
  let url = '';
  let watching: Watch | undefined;
  const starter = new AppSetup(folder, settings, (next) => {
    print(`The app was created. Go on at:\n  ${url}${next}`);
    if (watch) watching = new Watch(starter.instance!);
  });
  try {
    const server = await listen(startSite(starter), host, port);
    url = settings.url ?? server.url;
    const stopped = untilStopped(server);
    const link = `${url}${START_PATH}#${starter.secret}`;
    print(
      `There is no app here yet. Start one from spreadsheets or an example with this one-time link:\n  ${link}`,
    );
    await stopped;
  } finally {
    await watching?.stop();
    await starter.close();
  }
}

export async function serve(folder: string, options: ServeOptions): Promise<void> {
  const { host, port, watch } = options;
  const settings = readSettings();
  // On a terminal, a line for each request would bury the one-time links.
  log.level = settings.logLevel ?? (process.stderr.isTTY || watch ? 'warn' : 'info');
  if (settings.metricsToken) await collectMetrics(settings.metricsToken);
  if (await awaitsApp(folder, settings)) return offerToStart(folder, settings, options);
  return withApp(folder, async (instance) => {
    if (!watch) await followFile(instance);
    const { app } = await instance.definitions.current();
    const secret = (await instance.accounts.needsAdmin())
      ? await instance.accounts.newFirstAdminSecret()
      : null;
    const server = await listenFor(instance, host, port);
    const link = secret
      ? `\nCreate the first admin with this one-time link:\n  ${settings.url ?? server.url}${FIRST_ADMIN_PATH}#${secret}`
      : '';
    const stopped = untilStopped(server);
    print(`${app.name} is at ${server.url}${link}`);
    const watching = watch ? new Watch(instance) : undefined;
    await stopped;
    await watching?.stop();
  });
}
