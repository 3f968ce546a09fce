// A palette from a lookup image. Each row of the image is one palette, from dark to light, and a
// texel's brightness picks from it. params.x picks the row, from 1 at the top; 0 keeps the colours.

//! params 1

uniform sampler2D recolor_palettes; //! image recolor_palettes.png nearest clamp
uniform float recolor_amount = 1.0; //! slider 0 1

vec4 effect(Sprite s) {
    float rows = float(textureSize(recolor_palettes, 0).y);
    float row = in_demo() && s.params.x == 0.0 ? floor(s.random * rows) : s.params.x - 1.0;
    vec4 own = sprite_texel(s, s.uv);
    float brightness = dot(own.rgb, vec3(0.299, 0.587, 0.114));
    vec3 found = texture(recolor_palettes, vec2(brightness, 1.0 - (row + 0.5) / rows)).rgb;
    return vec4(mix(own.rgb, found, row > -1.0 ? recolor_amount : 0.0), own.a) * s.color;
}
