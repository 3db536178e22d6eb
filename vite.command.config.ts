import { defineConfig } from 'vite';

// As one file, the command starts in a third of the time that it takes to load its modules one by one.
export default defineConfig({
  ssr: { noExternal: true, external: ['better-sqlite3', '@node-rs/argon2', 'pg'] },
  build: {
    ssr: 'src/cli/main.ts',
    target: 'node20',
    outDir: 'dist/cli',
    emptyOutDir: true,
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
