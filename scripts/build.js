// Bundles the CLI and the library into dist/. Loading the dependencies file by file would double the start-up time.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const { outputFiles } = await build({
  entryPoints: { cli: 'src/cli/main.ts', worker: 'src/cli/worker.ts', index: 'src/index.ts' },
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

// Games read curves in a browser, so this entry shares no chunk with those that need Node.
const forBrowsers = await build({
  entryPoints: { read: 'src/library/read.ts' },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  write: false,
});
outputFiles.push(...forBrowsers.outputFiles);

// The cache tells builds apart by this.
const id = outputFiles.reduce((hash, { contents }) => hash.update(contents), createHash('sha1')).digest('hex');

// Each file is swapped in whole, so a command that is starting meanwhile never reads half of one.
mkdirSync('dist', { recursive: true });
for (const { path, contents } of [...outputFiles, { path: 'dist/build-id', contents: id }]) {
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}
const current = outputFiles.map(({ path }) => basename(path));
// A command that is still running may yet load a part of the build before, so those stay a while unless --clean.
const keptSince = process.argv.includes('--clean') ? Number.POSITIVE_INFINITY : Date.now() - 300_000;
for (const name of readdirSync('dist')) {
  if (!name.endsWith('.js') || current.includes(name)) continue;
  if (statSync(`dist/${name}`, { throwIfNoEntry: false })?.mtimeMs < keptSince) rmSync(`dist/${name}`, { force: true });
}
