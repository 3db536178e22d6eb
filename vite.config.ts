import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/client',
  base: '/-/',
  plugins: [react()],
  build: {
    outDir: '../../dist/client',
    emptyOutDir: true,
    // The grid is one large library, and is loaded only when a table shows.
    chunkSizeWarningLimit: 1000,
  },
});
