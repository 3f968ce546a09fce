/** A new effect's text. It shows at once, and has a control of each common kind. */
export function newEffect(name: string): string {
  return `// ${name}: a wave of colour across the world.
// Each uniform gets a control in the panel.

uniform vec3 ${name}_tint = vec3(1.0, 0.3, 0.8); //! color
uniform float ${name}_pace = 0.5; //! slider 0 4

// Runs for each pixel of each sprite.
//   s.uv      0 to 1 over the frame
//   s.size    the frame's size in texels
//   s.world   this pixel's place in the world
//   s.random  0 to 1, the sprite's own
//   cycle(n)  0 to 1, n times a second
vec4 effect(Sprite s) {
    vec4 texel = sprite_texel(s, s.uv) * s.color;
    float phase = s.world.x / 400.0 - cycle(${name}_pace);
    float wave = 0.55 + 0.35 * sin(6.283 * phase);
    return vec4(mix(texel.rgb, ${name}_tint, wave), texel.a);
}
`;
}

/** A new pass's text. A Shadertoy shader can be pasted in its place. */
export function newPass(name: string): string {
  return `// ${name}: the whole picture wavers.

uniform float ${name}_pixels = 4.0; //! slider 0 20

// Runs for each pixel of the finished picture.
//   uv            0 to 1, from the bottom left
//   picture(uv)   the colour there
//   picture_size  in pixels
vec4 pass(vec2 uv) {
    float wave = sin(6.283 * (8.0 * uv.y + cycle(0.5)));
    return picture(uv + vec2(${name}_pixels * wave / picture_size.x, 0.0));
}
`;
}
