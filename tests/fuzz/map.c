/* Opens the input as a Tiled map, beside an image, a tileset and a template for it to name. It must
 * be refused with a message, or else make sprites that a dry run can draw. */
#include "fuzz/fuzz.h"

#include "base/memory.h"

#include <math.h>

static void run(sw_sprites *sprites, sw_renderer *renderer) {
    sw_error error = {0};
    sw_map *map = sw_map_create(sprites, renderer, NULL, &error);
    for (int frame = 0; map && frame < 3; frame++) {
        const sw_view view = sw_view_2d(40 * (float)frame, -8, 1, 32, 32);
        sw_sprites_advance(sprites, 1.5);
        REQUIRE(sw_map_update(map, &view, 1, &error) &&
                sw_renderer_draw(renderer, sprites, &view, &error));
        sw_map_tile_at(map, frame, frame, 0, NULL);
    }
    const sw_map_object *object;
    for (int i = 0; map && (object = sw_map_object_at(map, i)); i++) {
        REQUIRE(object->name && isfinite(object->position.x) &&
                sw_map_layer_at(map, object->map_layer));
        sw_map_object_holds(object, object->position);
    }
    REQUIRE(map || *error.message);
    sw_map_destroy(map);
    REQUIRE(sw_sprites_describe(sprites).count == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const uint8_t page[18 + 16 * 16] = {[2] = 3, [12] = 16, [14] = 16, [16] = 8}; /* a TGA */
    static const char tileset[] =
        "{\"name\": \"t\", \"image\": \"a.png\", \"tilewidth\": 8, \"tileheight\": 8}";
    static const char template[] =
        "{\"tileset\": {\"source\": \"t.tsj\"}, \"object\": {\"gid\": 2}}";
    static sw_atlas *plain;
    static sw_renderer *renderer; /* which takes long to make */
    if (!size || (*bytes != '<' && *bytes != '{'))
        return 0;
    if (!plain) {
        plain = sw_atlas_from_pixels(page, 1, 1, NULL, NULL);
        renderer = sw_renderer_create(plain, &(sw_renderer_desc){.dry_run = true}, NULL);
    }
    const sw_file files[] = {{"m.tmx", bytes, size},
                             {"a.png", page, sizeof page},
                             {"t.tsj", tileset, sizeof tileset - 1},
                             {"o.tj", template, sizeof template - 1}};
    sw_error error = {0};
    sw_atlas *atlas = sw_atlas_load_memory(files, SW_COUNT_OF(files), NULL, &error);
    REQUIRE(atlas || *error.message);
    sw_sprites *sprites =
        atlas ? sw_sprites_create(atlas, &(sw_sprites_desc){SW_ORDER_Y, .threads = 1}, NULL) : NULL;
    if (sprites && sw_renderer_set_atlas(renderer, atlas, NULL))
        run(sprites, renderer);
    REQUIRE(sw_renderer_set_atlas(renderer, plain, NULL));
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return 0;
}
