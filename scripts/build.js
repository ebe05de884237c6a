// Bundles the CLI and the library into dist/. Loading the dependencies file by file would double the start-up time.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const { outputFiles } = await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minifySyntax: true,
  minifyWhitespace: true,
  // zod is a dependency only for the library's types; every start needs it, so it is bundled.
  external: Object.keys(dependencies).filter((name) => name !== 'zod'),
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  write: false,
});

// Each file is swapped in whole, so a command that is starting meanwhile never reads half of one.
mkdirSync('dist', { recursive: true });
for (const { path, contents } of outputFiles) {
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}
const current = outputFiles.map(({ path }) => basename(path));
for (const name of readdirSync('dist'))
  if (name.endsWith('.js') && !current.includes(name)) rmSync(`dist/${name}`, { force: true });
