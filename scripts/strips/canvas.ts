import { crc32, deflateSync } from 'node:zlib';
import { lerp } from '../../src/math/scalar.js';
import type { Vec3 } from '../../src/math/vec3.js';

/** Red, green and blue as displayed, from 0 to 1. */
export type Color = Vec3;

/** Pixels from the top left, and a depth that is greater nearer the eye. */
export type ScreenPoint = Vec3;

/** Samples along each side of a pixel. */
const OVERSAMPLING = 2;
/** How much is seen of something that the backdrop hides. */
const SHOWS_THROUGH = 0.6;
const FONT_CHARACTERS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ._-';
/** Five rows of three dots, an octal digit to a row. */
const FONT = `75557 26227 71747 71317 55711 74717 74757 71122 75757 75717 25755 65656 34443 65556 74647 74644 34553
  55755 72227 11152 55655 44447 57755 65555 25552 65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247
  00002 00007 00700`.split(/\s+/);

/** The pixels that may be drawn on. */
export interface Viewport {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A picture with a depth buffer. */
export class Canvas {
  viewport: Viewport;
  readonly #samples: Uint8ClampedArray;
  readonly #depths: Float32Array;
  #backdrop: { readonly samples: Uint8ClampedArray; readonly depths: Float32Array } | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.viewport = { left: 0, top: 0, width, height };
    this.#depths = new Float32Array(width * height * OVERSAMPLING ** 2).fill(Number.NEGATIVE_INFINITY);
    this.#samples = new Uint8ClampedArray(3 * this.#depths.length).fill(255);
  }

  /** What the viewport holds so far will fade what is drawn behind it, and not hide it. */
  keepAsBackdrop(): void {
    const count = this.#depths.length;
    this.#backdrop ??= {
      samples: new Uint8ClampedArray(3 * count),
      depths: new Float32Array(count).fill(Number.NEGATIVE_INFINITY),
    };
    const { left, top, width, height } = this.viewport;
    for (let y = top * OVERSAMPLING; y < (top + height) * OVERSAMPLING; y++) {
      const start = (y * this.width + left) * OVERSAMPLING;
      const end = start + width * OVERSAMPLING;
      this.#backdrop.samples.set(this.#samples.subarray(3 * start, 3 * end), 3 * start);
      this.#backdrop.depths.set(this.#depths.subarray(start, end), start);
      this.#depths.fill(Number.NEGATIVE_INFINITY, start, end);
    }
  }

  /** `shades` scale the colour at each corner. */
  triangle(corners: readonly ScreenPoint[], color: Color, shades: readonly number[] = [1, 1, 1]): void {
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis] * OVERSAMPLING - 0.5));
    const area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]);
    if (!(Math.abs(area) > 0)) return;
    const stride = this.width * OVERSAMPLING;
    const { viewport } = this;
    const backdrop = this.#backdrop;
    const [left, right] = spanWithin(xs, viewport.left, viewport.width);
    const [top, bottom] = spanWithin(ys, viewport.top, viewport.height);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const a = ((xs[1] - x) * (ys[2] - y) - (xs[2] - x) * (ys[1] - y)) / area;
        const b = ((xs[2] - x) * (ys[0] - y) - (xs[0] - x) * (ys[2] - y)) / area;
        const c = 1 - a - b;
        const depth = a * corners[0][2] + b * corners[1][2] + c * corners[2][2];
        const at = y * stride + x;
        if (Math.min(a, b, c) < -1e-9 || depth < this.#depths[at]) continue;
        this.#depths[at] = depth;
        const shade = 255 * (a * shades[0] + b * shades[1] + c * shades[2]);
        for (let i = 0; i < 3; i++) this.#samples[3 * at + i] = color[i] * shade;
        if (!backdrop || depth >= backdrop.depths[at]) continue;
        for (let i = 3 * at; i < 3 * at + 3; i++)
          this.#samples[i] = lerp(backdrop.samples[i], this.#samples[i], SHOWS_THROUGH);
      }
    }
  }

  line(from: ScreenPoint, to: ScreenPoint, thickness: number, color: Color): void {
    const factor = thickness / 2 / Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [x, y] = [(from[1] - to[1]) * factor, (to[0] - from[0]) * factor];
    const beside = (point: ScreenPoint, sign: number): ScreenPoint => [
      point[0] + sign * x,
      point[1] + sign * y,
      point[2],
    ];
    this.triangle([beside(from, 1), beside(from, -1), beside(to, 1)], color);
    this.triangle([beside(to, 1), beside(from, -1), beside(to, -1)], color);
  }

  /** In capitals 10 pixels high and 8 apart, in front of everything. */
  text(text: string, left: number, top: number, color: Color): void {
    [...text.toUpperCase()].forEach((character, column) => {
      const glyph = FONT[FONT_CHARACTERS.indexOf(character)] ?? '00000';
      for (let dot = 0; dot < 15; dot++) {
        const row = Math.floor(dot / 3);
        const [x, y] = [left + 8 * column + 2 * (dot % 3), top + 2 * row + 1];
        if (Number(glyph[row]) & (4 >> (dot % 3))) this.line([x, y, 1e9], [x + 2, y, 1e9], 2, color);
      }
    });
  }

  toPng(): Uint8Array {
    // Each row starts with a byte that names its filter: 0, none.
    const rowBytes = 1 + 3 * this.width;
    const rows = new Uint8Array(rowBytes * this.height);
    for (let y = 0; y < this.height; y++) {
      for (let i = 0; i < 3 * this.width; i++) rows[y * rowBytes + 1 + i] = this.#pixel(Math.floor(i / 3), y, i % 3);
    }
    return Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      chunk('IHDR', Buffer.concat([uint32(this.width), uint32(this.height), Buffer.from([8, 2, 0, 0, 0])])),
      chunk('IDAT', deflateSync(rows)),
      chunk('IEND', Buffer.alloc(0)),
    ]);
  }

  #pixel(x: number, y: number, channel: number): number {
    let sum = 0;
    for (let row = y * OVERSAMPLING; row < (y + 1) * OVERSAMPLING; row++) {
      for (let i = 0; i < OVERSAMPLING; i++)
        sum += this.#samples[3 * ((row * this.width + x) * OVERSAMPLING + i) + channel];
    }
    return sum / OVERSAMPLING ** 2;
  }
}

/** The first and last sample that lie both among the corners and within `pixels` from `start`. */
function spanWithin(corners: readonly number[], start: number, pixels: number): [number, number] {
  return [
    Math.max(start * OVERSAMPLING, Math.ceil(Math.min(...corners))),
    Math.min((start + pixels) * OVERSAMPLING - 1, Math.max(...corners)),
  ];
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}
