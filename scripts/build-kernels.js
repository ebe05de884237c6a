// Compiles assembly/ to WebAssembly and wraps it in a module, so that no bundle or test has a file to look for.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const OUTPUT = 'src/runtime/pose/kernels.generated.js';

const OPTIONS = [
  ['-O3', '--converge', '--noAssert'],
  ['--runtime', 'stub'],
  // These warn of 64-bit addresses and of vectors passed to JavaScript, and there are neither.
  ['--disableWarning', '112', '--disableWarning', '201'],
  ['--enable', 'simd,threads'],
  ['--importMemory', '--noExportMemory', '--sharedMemory'],
  ['--initialMemory', '1', '--maximumMemory', '32767'],
].flat();

export async function buildKernels() {
  const sources = readdirSync('assembly').map((name) => `assembly/${name}`);
  const inputs = [...sources.sort(), 'scripts/build-kernels.js', 'node_modules/assemblyscript/package.json'];
  const id = inputs.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha1')).digest('hex');
  const header = `// Built from assembly/ (${id}).\n`;
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(header)) return;

  const { main } = await import('assemblyscript/asc');
  let binary;
  const { error } = await main(['assembly/index.ts', '--outFile', 'kernels.wasm', ...OPTIONS], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      binary = Buffer.from(contents);
    },
  });
  if (error) throw error;
  writeFileSync(`${OUTPUT}.${process.pid}`, `${header}export const KERNELS_BASE64 = '${binary.toString('base64')}';\n`);
  renameSync(`${OUTPUT}.${process.pid}`, OUTPUT);
}
