// A palette from a lookup image. Each row of the image is one palette, from dark to light, and a
// texel's brightness picks from it. params.x picks the row, from 1 at the top. While that is 0,
// rows are dealt at random.

uniform sampler2D recolor_palettes; //! image recolor_palettes.png nearest clamp
uniform float recolor_amount = 1.0; //! slider 0 1

vec4 effect(Sprite s) {
    float rows = float(textureSize(recolor_palettes, 0).y);
    float row = s.params.x != 0.0 ? s.params.x - 1.0 : floor(s.random * rows);
    vec4 own = sprite_texel(s, s.uv);
    float brightness = dot(own.rgb, vec3(0.299, 0.587, 0.114));
    vec3 found = texture(recolor_palettes, vec2(brightness, 1.0 - (row + 0.5) / rows)).rgb;
    return vec4(mix(own.rgb, found, recolor_amount), own.a) * s.color;
}
