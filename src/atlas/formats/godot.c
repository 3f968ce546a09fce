#include "atlas/formats/godot.h"
#include "atlas/formats/formats.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

/* Frames that look the same are one. */
typedef struct look {
    sw_godot_texture texture;
    double pivot[2];
} look;

static int add_frame(sw_godot *godot, const look *wanted, const char *name) {
    sw_loader *loader = godot->loader;
    const sw_godot_texture *t = &wanted->texture;
    const int index = loader->atlas->info.frame_count;
    look *kept = sw_arena_take(&godot->arena, sizeof *kept, loader->error);
    char whole[256];
    snprintf(whole, sizeof whole, "%.200s_%d", name, godot->frame_count);
    if (!kept || !sw_index_reserve(&godot->frames_by_look, index + 1, loader->error) ||
        (!loader->atlas->info.page_count && !sw_add_blank_page(loader, 1, 1)))
        return -1;
    *kept = *wanted;
    sw_index_add(&godot->frames_by_look, kept, sizeof *kept, index);
    const sw_stated_frame frame = {whole,
                                   t->page < 0 ? 0
                                               : loader->atlas->info.page_count - 1 - (int)t->page,
                                   t->x,
                                   t->y,
                                   t->width,
                                   t->height,
                                   0,
                                   true,
                                   t->left,
                                   t->top,
                                   t->canvas_width,
                                   t->canvas_height};
    return sw_add_frame(loader, &frame) &&
                   sw_set_pivot(loader, index, kept->pivot[0], kept->pivot[1])
               ? index
               : -1;
}

static sw_godot_texture cell_of(sw_godot_texture texture, const sw_godot_sprite *sprite) {
    double rect[4];
    for (int i = 0; i < 4; i++)
        rect[i] = sw_godot_element(sprite->region, i, 0);
    texture = sw_godot_crop(texture, rect);
    const double width = texture.canvas_width / sprite->columns;
    const double height = texture.canvas_height / sprite->rows;
    const double cell = fmin(fmax(trunc(sprite->frame), 0), sprite->columns * sprite->rows - 1);
    return sw_godot_crop(texture, (double[]){floor(fmod(cell, sprite->columns) * width),
                                             floor(floor(cell / sprite->columns) * height),
                                             fmax(floor(width), 1), fmax(floor(height), 1)});
}

bool sw_godot_show(sw_godot *godot, const sw_godot_sprite *sprite, const char *name, double ms) {
    sw_error *error = godot->loader->error;
    look wanted;
    if (!sw_godot_take_steps(godot, 16) ||
        !sw_godot_find_texture(godot, sprite->texture, &wanted.texture))
        return false;
    if (wanted.texture.page >= 0)
        wanted.texture = cell_of(wanted.texture, sprite);
    const double share = sw_godot_says(sprite->node, "centered", "false") ? 0 : 0.5;
    const cJSON *offset = sw_json_member(sprite->node, "offset");
    wanted.pivot[0] = wanted.texture.canvas_width * share - sw_godot_element(offset, 0, 0);
    wanted.pivot[1] = wanted.texture.canvas_height * share - sw_godot_element(offset, 1, 0);
    int frame = sw_index_find(&godot->frames_by_look, &wanted, sizeof wanted);
    const int next = godot->frame_count;
    if ((frame < 0 && (frame = add_frame(godot, &wanted, name)) < 0) ||
        !sw_reserve(&godot->frames, &godot->frame_capacity, next + 1, sizeof(int), error) ||
        !sw_reserve(&godot->durations, &godot->duration_capacity, next + 1, sizeof(double), error))
        return false;
    godot->frames[next] = frame;
    godot->durations[godot->frame_count++] =
        isfinite(ms) && ms > 0 ? fmax(ms, SW_MIN_DURATION_MS) : godot->loader->atlas->default_ms;
    return true;
}

bool sw_godot_end_clip(sw_godot *godot, const char *owner, sw_clip clip) {
    sw_text name = {0};
    sw_text_print(&name, "%s%s%s", owner ? owner : "", owner ? "/" : "", clip.name);
    char *whole = sw_text_finish(&name, godot->loader->error);
    clip = (sw_clip){whole,          godot->frame_count, godot->frames, godot->durations,
                     clip.direction, clip.repeat};
    godot->frame_count = 0;
    bool added = whole && (!clip.frame_count || sw_add_clip(godot->loader, &clip));
    free(whole);
    return added;
}

sw_godot_sprite sw_godot_sprite_of(sw_godot_value node) {
    const bool has_region = sw_godot_says(node.value, "region_enabled", "true");
    return (sw_godot_sprite){node.value,
                             sw_godot_member(node, "texture"),
                             has_region ? sw_json_member(node.value, "region_rect") : NULL,
                             fmax(trunc(sw_json_number(node.value, "hframes")), 1),
                             fmax(trunc(sw_json_number(node.value, "vframes")), 1),
                             sw_json_number_or(node.value, "frame", 0)};
}

/* Since 4.0 a frame is a dictionary, whose duration counts in frames of the animation's speed. */
static bool add_animation(sw_godot *godot, sw_godot_value animation, const cJSON *node,
                          const char *owner) {
    const char *name = sw_json_string(animation.value, "name");
    const double ms = 1000 / sw_json_number_or(animation.value, "speed", 5);
    const double loop = sw_json_number_or(animation.value, "loop",
                                          !sw_godot_says(animation.value, "loop", "false"));
    sw_clip clip = {name ? name : "default", .direction = loop == 2 ? SW_PINGPONG : SW_FORWARD,
                    .repeat = loop == 0};
    SW_EACH_IN (frame, sw_json_member(animation.value, "frames")) {
        const cJSON *texture = cJSON_IsObject(frame) ? sw_json_member(frame, "texture") : frame;
        const sw_godot_sprite sprite = {node, {animation.file, texture}, .columns = 1, .rows = 1};
        if (!sw_godot_show(godot, &sprite, clip.name, ms * sw_json_number_or(frame, "duration", 1)))
            return false;
    }
    return sw_godot_end_clip(godot, owner, clip);
}

static bool add_sprite_frames(sw_godot *godot, sw_godot_value frames, const cJSON *node,
                              const char *owner) {
    SW_EACH_IN (animation, sw_json_member(frames.value, "animations")) {
        if (!add_animation(godot, (sw_godot_value){frames.file, animation}, node, owner))
            return false;
    }
    return true;
}

/* One that no player animates shows all its cells. */
static bool add_sprite_node(sw_godot *godot, sw_godot_value node, const char *name,
                            const char *owner) {
    const int clips = godot->loader->atlas->info.clip_count;
    SW_EACH_IN (player, node.file->tree.root) {
        if (!sw_godot_take_steps(godot, 1) ||
            (sw_godot_says(player, "[type", "AnimationPlayer") &&
             !sw_godot_add_player(godot, (sw_godot_value){node.file, player}, node, owner)))
            return false;
    }
    sw_godot_sprite sprite = sw_godot_sprite_of(node);
    const double cells = sprite.texture.value ? sprite.columns * sprite.rows : 0;
    if (godot->loader->atlas->info.clip_count > clips)
        return true;
    if (!sw_check_frame_count(godot->loader, (int64_t)fmin(cells, INT32_MAX)))
        return false;
    for (int cell = 0; cell < cells; cell++) {
        sprite.frame = cell;
        if (!sw_godot_show(godot, &sprite, name, 0))
            return false;
    }
    return sw_godot_end_clip(godot, NULL, (sw_clip){.name = name});
}

static const cJSON *frames_of(const cJSON *node) {
    const cJSON *frames = sw_json_member(node, "sprite_frames");
    return cJSON_IsString(frames = frames ? frames : sw_json_member(node, "frames")) ? frames
                                                                                     : NULL;
}

/* A node that a scene inherits has no type, so it is known by what it sets. */
static bool is_sprite(const cJSON *node) {
    const char *type = sw_json_string(node, "[type");
    return sw_godot_says(node, "[", "node") &&
           (frames_of(node) ||
            (type ? !strncmp(type, "Sprite", 6) : sw_json_member(node, "hframes") != NULL));
}

/* Clips are named after their nodes too, where there are several. */
static bool add_nodes(sw_godot *godot, const sw_godot_file *scene) {
    int animated = 0;
    SW_EACH_IN (node, scene->tree.root) {
        animated += is_sprite(node) && (frames_of(node) || sw_json_member(node, "hframes") ||
                                        sw_json_member(node, "vframes"));
    }
    SW_EACH_IN (node, scene->tree.root) {
        const char *name = sw_json_string(node, "[name"), *owner = animated > 1 ? name : NULL;
        sw_godot_value frames = {scene, frames_of(node)};
        if (name && is_sprite(node) &&
            !(frames.value
                  ? sw_godot_follow(godot, &frames) && add_sprite_frames(godot, frames, node, owner)
                  : add_sprite_node(godot, (sw_godot_value){scene, node}, name, owner)))
            return false;
    }
    return true;
}

static bool add_all(sw_godot *godot, const sw_godot_file *file) {
    const sw_godot_value main = {file, file->main};
    if (!sw_json_member(main.value, "atlas"))
        return add_sprite_frames(godot, main, NULL, NULL) && add_nodes(godot, file);
    return sw_godot_show(godot, &(sw_godot_sprite){.texture = main, .columns = 1, .rows = 1},
                         "default", 0) &&
           sw_godot_end_clip(godot, NULL, (sw_clip){.name = "default"});
}

bool sw_load_godot(sw_loader *loader, const char *text) {
    loader->atlas->info.format = "godot";
    sw_godot godot = {.loader = loader};
    const sw_godot_file *file = sw_godot_add_file(&godot, loader->path, text);
    bool loaded = file && add_all(&godot, file);
    const bool has_images = godot.pages_by_path.capacity > 0;
    sw_godot_free(&godot);
    return loaded &&
           (has_images ||
            sw_malformed(loader, "is a Godot file that holds no sprites; open a "
                                 "SpriteFrames, or the scene that has the sprite node itself"));
}
