// The swarm on Phaser: a Blitter. Its SpriteGPULayer is faster, but only for what the GPU moves.
import Phaser from "phaser";

import { BACKGROUND, HEIGHT, loadSwarm, WIDTH } from "./swarm";

const swarm = await loadSwarm();
const bobs: Phaser.GameObjects.Bob[] = [];
const frames: Phaser.Textures.Frame[] = [];
document.title = `Phaser ${Phaser.VERSION}`;

function create(this: Phaser.Scene): void {
  const texture = this.textures.addCanvas("sheet", swarm.sheet) as Phaser.Textures.Texture;
  const { width, height } = swarm.cell;
  for (let i = 0; i < swarm.frameCount; i++) {
    frames.push(texture.add(i, 0, i * width, 0, width, height) as Phaser.Textures.Frame);
  }
  const blitter = this.add.blitter(0, 0, "sheet");
  for (let i = 0; i < swarm.count; i++) {
    const { frame, tint, alpha } = swarm.looks(i);
    bobs.push(blitter.create(0, 0, frames[frame]).setTint(tint).setAlpha(alpha));
  }
}

function show(bob: Phaser.GameObjects.Bob, frame: number): void {
  bob.setFrame(frames[frame]);
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: BACKGROUND,
  banner: false,
  audio: { noAudio: true },
  render: { antialias: false, antialiasGL: false, roundPixels: false },
  scene: { create, update: () => swarm.step(bobs, show) },
});
