/** Takes bytes, and is done with them when it returns. */
export interface ByteSink {
  write(bytes: Uint8Array): void;
}

const BUFFER_BYTES = 1 << 16;
const MILLION = 1e6;
/** From here on the whole part no longer fits the integer arithmetic of the fast path. */
const LARGE = 2e9;
const MOST_NUMBER_BYTES = 18;
const [MINUS, POINT, ZERO] = Buffer.from('-.0');

/** Buffered UTF-8 text, with numbers that are spelt straight into the buffer. */
export class TextStream {
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  readonly #sink: ByteSink;
  #length = 0;

  constructor(sink: ByteSink) {
    this.#sink = sink;
  }

  byte(code: number): void {
    if (this.#length === BUFFER_BYTES) this.flush();
    this.#buffer[this.#length++] = code;
  }

  bytes(bytes: Uint8Array): void {
    for (let i = 0; i < bytes.length; i++) this.byte(bytes[i]);
  }

  text(text: string): void {
    this.bytes(Buffer.from(text));
  }

  /** To six decimals, with no trailing zeros and no −0. */
  number(value: number): void {
    const size = Math.abs(value);
    if (!(size < LARGE)) {
      this.text(String(value));
      return;
    }
    if (this.#length + MOST_NUMBER_BYTES > BUFFER_BYTES) this.flush();
    const buffer = this.#buffer;
    const millionths = Math.round(size * MILLION);
    const whole = (millionths / MILLION) | 0;
    let fraction = (millionths - whole * MILLION) | 0;
    let end = this.#length;
    if (value < 0 && millionths > 0) buffer[end++] = MINUS;
    for (let rest = whole; rest > 9; rest = (rest / 10) | 0) end++;
    for (let at = end++, rest = whole; ; at--) {
      buffer[at] = ZERO + (rest % 10);
      rest = (rest / 10) | 0;
      if (rest === 0) break;
    }
    if (fraction > 0) {
      buffer[end] = POINT;
      for (let at = end + 6; at > end; at--) {
        buffer[at] = ZERO + (fraction % 10);
        fraction = (fraction / 10) | 0;
      }
      end += 7;
      while (buffer[end - 1] === ZERO) end--;
    }
    this.#length = end;
  }

  flush(): void {
    this.#sink.write(this.#buffer.subarray(0, this.#length));
    this.#length = 0;
  }
}
