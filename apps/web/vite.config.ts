import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // The path under which the page is served is known only when the service runs.
  base: './',
  logLevel: 'warn',
  resolve: { conditions: ['source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy admits no data: URL.
    assetsInlineLimit: 0,
    // The bundle holds the libraries' code, so it carries their licences.
    license: { fileName: 'licenses.md' },
    // The libraries' "use client" means nothing in a page that no server renders.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
