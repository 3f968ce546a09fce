#version 330 core
// Runs once for each pixel of each sprite. Colours here are premultiplied: rgb is already times a.
// this_sprite() gives what an effect is given, such as this_sprite().uv, from 0 to 1 over the frame.

#include <spriteswarm>

in vec2 uv; // in the atlas
flat in vec4 tint;

out vec4 pixel;

void main() {
    // ORIGINAL 3: the texel times the instance's colour, unlit.
    pixel = atlas_texel(uv) * tint;

    apply_effect(pixel); // if the sprite has an effect(), that colours the pixel anew
}
