import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Names the scripts of a table in the page, so that they need not be found one after the other. The server unwraps them. */
const preloadTable: Plugin = {
  name: 'preload-table',
  transformIndexHtml(_, { bundle = {} }) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const links = chunks
      .filter((chunk) => chunk.name === 'shell')
      .flatMap(({ fileName, viteMetadata }) => [
        { rel: 'modulepreload', href: `/-/${fileName}` },
        ...[...viteMetadata!.importedCss].map((css) => ({ rel: 'stylesheet', href: `/-/${css}` })),
      ])
      .map((attrs) => ({ tag: 'link', attrs: { ...attrs, crossorigin: true } }));
    return [{ tag: 'template', attrs: { id: 'signed-in' }, children: links, injectTo: 'head' }];
  },
};

/** The client takes only types from the routes' declarations. One import of a value would bring Zod and the schemas along. */
const keepZodOut: Plugin = {
  name: 'keep-zod-out',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== 'chunk' || !(chunk.isEntry || ['app', 'shell'].includes(chunk.name))) continue;
      if (chunk.moduleIds.some((id) => id.includes('/node_modules/zod/')))
        this.error('Zod is in the first load. Take schemas from src/core/protocol with "import type".');
    }
  },
};

export default defineConfig({
  root: 'src/client',
  base: '/-/',
  plugins: [react(), preloadTable, keepZodOut],
  resolve: {
    alias: [
      {
        find: /^\.\.\/patterns\.ts$/,
        replacement: fileURLToPath(new URL('src/client/fields/patterns.ts', import.meta.url)),
      },
      {
        find: /^.*\/locale-files\.ts$/,
        replacement: fileURLToPath(new URL('src/client/messages/locale-files.ts', import.meta.url)),
      },
      // The server sends the messages parsed.
      {
        find: /^@formatjs\/icu-messageformat-parser$/,
        replacement: fileURLToPath(import.meta.resolve('@formatjs/icu-messageformat-parser/no-parser.js')),
      },
    ],
  },
  build: {
    outDir: '../../dist/client',
    emptyOutDir: true,
    // The largest script holds the table that turns any label into a name, and only the builder loads it.
    chunkSizeWarningLimit: 700,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      output: {
        // Left to itself, the bundler makes over a hundred files of what a table needs.
        codeSplitting: {
          groups: [
            { name: 'app', tags: ['$initial'] },
            { name: 'shell', test: /client.shell.shell\.tsx/ },
          ],
        },
      },
    },
  },
});
