import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

// As one file, the command starts in a third of the time that it takes to load its modules one by one.
// Only `dependencies` are installed with it. All else that it imports is bundled, and so stands in `devDependencies`.
export default defineConfig({
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', 'sqlite-reader': 'src/server/db/sqlite/child-main.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
