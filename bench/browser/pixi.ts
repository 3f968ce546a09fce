// The swarm on PixiJS: a ParticleContainer that sends only positions and UVs in each frame.
import { Application, Particle, ParticleContainer, Rectangle, Texture, VERSION } from "pixi.js";

import { BACKGROUND, HEIGHT, loadSwarm, WIDTH } from "./swarm";

const swarm = await loadSwarm();
const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, background: BACKGROUND, preference: "webgl" });
document.body.append(app.canvas);
document.title = `PixiJS ${VERSION}`;

const { source } = Texture.from(swarm.sheet);
source.scaleMode = "nearest";
const { width, height } = swarm.cell;
const textures = Array.from(
  { length: swarm.frameCount },
  (_, i) => new Texture({ source, frame: new Rectangle(i * width, 0, width, height) }),
);
const particles = Array.from({ length: swarm.count }, (_, i) => {
  const { frame, tint, alpha } = swarm.looks(i);
  return new Particle({ texture: textures[frame], tint, alpha });
});
const dynamicProperties = { position: true, uvs: true };
const container = new ParticleContainer({ dynamicProperties, particles, texture: textures[0] });
container.update();
app.stage.addChild(container);

function show(particle: Particle, frame: number): void {
  particle.texture = textures[frame];
}
app.ticker.add(() => swarm.step(particles, show));
