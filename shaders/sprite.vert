#version 330 core
// Runs four times for each sprite, once for each corner of its quad. The Unity shader that this
// ports has three lines, marked ORIGINAL: two here and one in sprite.frag.
//
// Once this file is edited a sprite could be drawn anywhere, so none is culled. If your edit moves
// no corner by more than 8 texels, say so on a line of its own:  //! reach 8

#include <spriteswarm>

// One value for each instance: all four corners read the same one.
in vec2 position; // in the world
in vec4 uv_rect;  // Unity's _MainTex_UV: the frame's size and place in the atlas
in vec4 color;    // Unity's _Color

out vec2 uv; // in the atlas
flat out vec4 tint;

void main() {
    Sprite s = this_sprite(position, uv_rect, color);
    Quad quad = sprite_quad(s); // this corner, after the effect's window() and displace()

    // ORIGINAL 1: the instance's transform places the corner.
    gl_Position = project(position, quad.transform * quad.corner);

    // ORIGINAL 2: its UV rectangle picks one frame out of the atlas.
    uv = quad.uv * quad.rect.xy + quad.rect.zw;

    tint = premultiplied(s.color);
}
