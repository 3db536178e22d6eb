// Builds the package for `npm pack` and for an install from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 'inherit', 'inherit'] });

// From git, npm runs this twice: once, so marked, while it fetches the build tools, and again before it packs.
if (!process.env._PACOTE_NO_PREPARE_) {
  // A global install fetches no build tools.
  if (!existsSync('node_modules/vite'))
    run('npm ci --include=dev --ignore-scripts --global=false --no-audit');
  run('npm run build');
} else if (process.env.npm_config_global && !process.env.npm_config_install_links) {
  // Otherwise npm links to its own temporary clone, and then deletes that.
  console.error('To install Ninefold globally from git, add --install-links.');
  process.exitCode = 1;
}
