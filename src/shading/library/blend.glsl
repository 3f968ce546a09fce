// Additive sprites, in the same draw as the others. GL blends every pixel as
//     pixel + behind * (1 - pixel.a)
// so a pixel that gives up its alpha is added. While any sprite is additive, this runs after the
// main() of each stage.

#ifdef SW_VERTEX_STAGE
#include <tables>

flat out float sw_covers;

void sw_blend() {
    const int SW_ADDITIVE = 4; // as in src/sprites/entries.c
    ivec4 sw_traits = sw_shape().traits;
    sw_covers = (sw_traits.z & SW_ADDITIVE) != 0 || sw_effect_adds(sw_traits.y & 255) ? 0.0 : 1.0;
}
#else
flat in float sw_covers;

void sw_blend() {
    SW_PIXEL.a *= sw_covers;
}
#endif
