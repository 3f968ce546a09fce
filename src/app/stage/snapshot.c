#include "app/stage/snapshot.h"

#include "app/platform/context.h"

#include <stdlib.h>

bool snapshot_needs_floats(const stage *stage) {
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    for (int i = 0; i < info->page_count; i++)
        if (info->pages[i].straight)
            return true;
    return false;
}

bool snapshot_take(stage *stage, int width, int height, picture *picture, sw_error *error) {
    return stage_draw(stage, width, height, error) &&
           picture_read(picture, width, height, snapshot_needs_floats(stage), error) &&
           context_check(error);
}

bool snapshot_save(stage *stage, int width, int height, const char *path, sw_error *error) {
    picture picture = {.pixels = NULL};
    bool saved = snapshot_take(stage, width, height, &picture, error) &&
                 picture_save_png(&picture, path, error);
    free(picture.pixels);
    return saved;
}
