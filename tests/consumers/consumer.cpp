// Plays a clip and goes through a draw, from C++ and with no GL context.
#include <spriteswarm.h>

#include <cstdio>

int main() {
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255};
    sw_error error = {};
    sw_atlas_desc grid = {};
    grid.columns = 3;
    grid.rows = 1;
    grid.fps = 10;
    sw_renderer_desc dry = {};
    dry.dry_run = true;
    sw_view view = sw_view_2d(0, 0, 1, 8, 8);
    sw_sprite_state state = {};

    sw_atlas *atlas = sw_atlas_from_pixels(pixels, 3, 1, &grid, &error);
    sw_sprites *sprites = atlas ? sw_sprites_create(atlas, nullptr, &error) : nullptr;
    sw_renderer *renderer = sprites ? sw_renderer_create(atlas, &dry, &error) : nullptr;
    if (!renderer) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    sw_sprite sprite = sw_sprite_add(sprites, nullptr, &error);
    sw_sprites_advance(sprites, 0.2);
    sw_sprite_get(sprites, sprite, &state);
    sw_renderer_draw(renderer, sprites, &view, &error);
    std::printf("frame %d, %d drawn%s\n", state.frame, sw_renderer_stats(renderer).sprites_drawn,
                error.message);

    sw_renderer_destroy(renderer);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return 0;
}
