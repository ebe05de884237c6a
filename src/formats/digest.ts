/** Tells contents apart; not for security. Loading `node:crypto` costs milliseconds that most commands can save. */
export function digestOf(data: Uint8Array | Float32Array): string {
  return process.getBuiltinModule('node:crypto').createHash('sha1').update(data).digest('hex');
}
