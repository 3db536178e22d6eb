import type { Command } from 'commander';
import type { Revision } from '../core/protocol/plan.ts';
import type { Instance } from '../server/instance.ts';
import { revisionNumber } from './apply.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson } from './output.ts';

interface RevisionFlags {
  show?: number;
  json?: boolean;
}

function describe({ revision, applied_at, applied_by, changes }: Revision): string {
  const heading = `${revision}  ${applied_at.slice(0, 16).replace('T', ' ')} UTC${applied_by ? `  ${applied_by}` : ''}`;
  return [heading, ...changes.map(({ description }) => `     ${description}`)].join('\n');
}

async function revisions({ changes }: Instance, { show, json }: RevisionFlags): Promise<void> {
  if (show && json) printJson({ revision: show, source: await changes.sourceOf(show) });
  else if (show) process.stdout.write(await changes.sourceOf(show));
  else if (json) printJson({ items: await changes.revisions() });
  else print((await changes.revisions()).map(describe).join('\n'));
}

export function addRevisions(program: Command): void {
  program
    .command('revisions')
    .description('list the definitions that have been applied, newest first')
    .addArgument(appArgument())
    .option('--show <number>', "print that revision's app.yaml", revisionNumber)
    .option('--json', 'print {items}')
    .action((folder: string, options: RevisionFlags) =>
      withApp(folder, (instance) => revisions(instance, options)),
    );
}
