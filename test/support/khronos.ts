import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';

/** The Khronos validator's errors and warnings for a file, or for the bytes of a GLB. */
export async function khronosIssues(source: string | Uint8Array) {
  const isPath = typeof source === 'string';
  const report = await validator.validateBytes(new Uint8Array(isPath ? readFileSync(source) : source), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(readFileSync(join(dirname(source), decodeURIComponent(uri)))),
  });
  const ofSeverity = (severity) =>
    report.issues.messages
      .filter((issue) => issue.severity === severity)
      .map((issue) => `${issue.code} ${issue.pointer}`);
  return { errors: ofSeverity(0), warnings: ofSeverity(1) };
}
