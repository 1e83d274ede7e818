import { defineConfig } from 'vite';
import { embed } from './tools/embed.ts';

const pageFile = process.env.TROUPE_PAGE_FILE;

export default defineConfig({
  base: './',
  logLevel: 'warn',
  esbuild: { jsx: 'automatic', legalComments: 'eof' },
  plugins: pageFile ? [embed(pageFile)] : [],
  build: {
    target: 'es2022',
    write: !pageFile,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000,
    rollupOptions: {
      // "use client" is for frameworks that render on a server.
      onwarn: (warning, warn) => (warning.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : warn(warning)),
    },
  },
});
