// The swarm that bench/export_swarm writes, and the update that both peers share.

export const [WIDTH, HEIGHT, BACKGROUND] = [1920, 1080, 0x262b44];
const NUDGE = 5 / 2048; // pixels, as spriteswarm moves its picture

/** The sizes of plain_sprite and plain_frame, in words (src/app/methods/plain_scene.h). */
const [SPRITE, FRAME] = [12, 11];

/** A peer's own object for a sprite. */
export interface Placed {
  x: number;
  y: number;
}

export class Swarm {
  readonly count: number;
  readonly frameCount: number;
  /** The frames side by side, in cells of one size, so that a new frame changes only UVs. */
  readonly sheet = document.createElement("canvas");
  readonly cell: { width: number; height: number };
  private readonly corner: Placed;
  private readonly words: Uint32Array;
  private readonly motion: Float32Array; // x, y and their velocities
  private readonly elapsed: Float32Array;
  private readonly frames: Uint16Array;
  private readonly seconds: Float32Array;
  private readonly next: Uint16Array;

  constructor(data: ArrayBuffer) {
    const [count, frameCount, width, height] = new Int32Array(data, 0, 4);
    const length = count * SPRITE + frameCount * FRAME;
    const [floats, words] = [new Float32Array(data, 16, length), new Uint32Array(data, 16, length)];
    const sprites = Array.from({ length: count }, (_, i) => i * SPRITE);
    const frameAt = (index: number) => count * SPRITE + index * FRAME;
    const played = new Set(sprites.map((at) => frameAt(words[at + 7])));
    for (const at of played) played.add(frameAt(words[at + 9]));
    const frames = [...played];
    [this.count, this.frameCount, this.words] = [count, frames.length, words];
    this.motion = Float32Array.from(sprites.flatMap((at) => [...floats.subarray(at, at + 4)]));
    this.frames = Uint16Array.from(sprites, (at) => frames.indexOf(frameAt(words[at + 7])));
    this.elapsed = Float32Array.from(sprites, (at) => floats[at + 8]);
    this.seconds = Float32Array.from(frames, (at) => floats[at + 8]);
    this.next = Uint16Array.from(frames, (at) => frames.indexOf(frameAt(words[at + 9])));

    const scale = floats[4];
    const boxes = frames.map((at) => [...floats.subarray(at + 4, at + 8)].map((n) => n * scale));
    const left = Math.min(...boxes.map(([x]) => x));
    const top = Math.max(...boxes.map(([, y, , h]) => y + h));
    this.cell = {
      width: Math.max(...boxes.map(([x, , w]) => x + w)) - left,
      height: top - Math.min(...boxes.map(([, y]) => y)),
    };
    this.corner = { x: left + NUDGE, y: HEIGHT - top - NUDGE };

    const image = Object.assign(document.createElement("canvas"), { width, height });
    const pixels = new Uint8ClampedArray(data, 16 + 4 * length, 4 * width * height);
    image.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    Object.assign(this.sheet, { width: frames.length * this.cell.width, height: this.cell.height });
    const pen = this.sheet.getContext("2d") as CanvasRenderingContext2D;
    pen.imageSmoothingEnabled = false;
    boxes.forEach(([x, y, w, h], i) => {
      const [u, v] = [width, height].map((side, n) => Math.round(floats[frames[i] + 2 + n] * side));
      pen.setTransform(1, 0, 0, -1, i * this.cell.width - left, top); // its bottom row comes first
      pen.drawImage(image, u, v, w / scale, h / scale, x, y, w, h);
    });
  }

  looks(i: number): { frame: number; tint: number; alpha: number } {
    const [r, g, b, a] = new Uint8Array(this.words.buffer, 16 + 4 * (i * SPRITE + 6), 4);
    return { frame: this.frames[i], tint: (r << 16) | (g << 8) | b, alpha: a / 255 };
  }

  /** One step of 1/60 s. `show` is called only for a sprite whose frame changes. */
  step<T extends Placed>(sprites: T[], show: (sprite: T, frame: number) => void): void {
    const { motion, elapsed, frames, seconds, next, count } = this;
    const { x: left, y: top } = this.corner;
    for (let i = 0, at = 0; i < count; i++, at += 4) {
      const x = motion[at] + motion[at + 2];
      const y = motion[at + 1] + motion[at + 3];
      if (x < 0 || x > WIDTH) motion[at + 2] *= -1;
      else motion[at] = x;
      if (y < 0 || y > HEIGHT) motion[at + 3] *= -1;
      else motion[at + 1] = y;
      const sprite = sprites[i];
      sprite.x = left + motion[at];
      sprite.y = top - motion[at + 1];
      elapsed[i] += 1 / 60;
      if (elapsed[i] >= seconds[frames[i]]) {
        elapsed[i] -= seconds[frames[i]];
        show(sprite, (frames[i] = next[frames[i]]));
      }
    }
  }
}

export async function loadSwarm(): Promise<Swarm> {
  return new Swarm(await (await fetch("swarm.bin")).arrayBuffer());
}
