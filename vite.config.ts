import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/client',
  base: '/-/',
  plugins: [react()],
  resolve: {
    alias: [
      {
        find: /^\.\/patterns\.ts$/,
        replacement: fileURLToPath(new URL('src/client/fields/patterns.ts', import.meta.url)),
      },
    ],
  },
  build: {
    outDir: '../../dist/client',
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    // The grid is one large library, and is loaded only when a table shows.
    chunkSizeWarningLimit: 1000,
  },
});
