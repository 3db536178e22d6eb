import { InvalidArgumentError, Option, type Command } from 'commander';
import { endLog } from '../server/log.ts';
import { appArgument } from './open-app.ts';
import type { ServeOptions } from './serving.ts';

export const LOOPBACK = '127.0.0.1';

export function portOption(): Option {
  return new Option('--port <number>', 'the port; 0 picks a free one').default(3000).argParser((text) => {
    if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
    throw new InvalidArgumentError('A port is a number up to 65535.');
  });
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app and its API')
    .addArgument(appArgument())
    .addOption(portOption())
    .option('--host <address>', 'the address to listen on', LOOPBACK)
    .option('--watch', 'follow each save of app.yaml: show its faults or its plan, and apply it')
    .action(async (folder: string, options: ServeOptions) => {
      // The other commands start sooner without the web server.
      const { serve } = await import('./serving.ts');
      await serve(folder, options).finally(endLog);
    });
}
