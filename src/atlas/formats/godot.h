/* Godot's text resources and scenes, of versions 3 and 4. godot_text.c parses them, godot_files.c
 * follows their references, godot.c makes frames and clips of SpriteFrames and sprite nodes, and
 * godot_player.c of an AnimationPlayer's tracks. */
#ifndef SW_ATLAS_FORMATS_GODOT_H
#define SW_ATLAS_FORMATS_GODOT_H

#include "atlas/formats/tree.h"

#include <math.h>
#include <string.h>

/* Gives the tree an array with an object for each [section]. Its heading's word is under "[", its
 * heading's fields under "[NAME", and its properties under their own names. ExtResource(1) becomes
 * the text "(E1", SubResource(1) "(S1", and any other call an array of its arguments. */
bool sw_godot_parse(sw_tree *tree, const char *text);

typedef struct sw_godot_file {
    const char *path;
    sw_tree tree;
    sw_index by_reference; /* of `sections` */
    const cJSON **sections;
    const cJSON *main; /* its [resource], or NULL */
} sw_godot_file;

/* A resource, or any value, with the file that its references count in. */
typedef struct sw_godot_value {
    const sw_godot_file *file;
    const cJSON *value;
} sw_godot_value;

/* A rectangle of an image, on a canvas. */
typedef struct sw_godot_texture {
    double x, y, width, height;
    double left, top, canvas_width, canvas_height;
    int64_t page; /* -1 for no texture; as wide as the rest, so that there is no padding to hash */
} sw_godot_texture;

/* Start it with its loader, and the rest zeroed. */
typedef struct sw_godot {
    sw_loader *loader;
    const char *project; /* the folder that res:// is, with a slash; NULL until it is known */
    bool has_project;
    sw_godot_file **files; /* the opened one first */
    sw_index files_by_path, pages_by_path, frames_by_look;
    int file_count, file_capacity;
    int *frames; /* of the clip that is being made */
    double *durations;
    int frame_count, frame_capacity, duration_capacity;
    int64_t steps; /* of work, which references could multiply */
    sw_arena arena;
} sw_godot;

static inline sw_godot_value sw_godot_member(sw_godot_value holder, const char *key) {
    return (sw_godot_value){holder.file, sw_json_member(holder.value, key)};
}

static inline bool sw_godot_says(const cJSON *holder, const char *key, const char *word) {
    const char *text = sw_json_string(holder, key);
    return text && !strcmp(text, word);
}

static inline double sw_godot_element(const cJSON *list, int index, double otherwise) {
    double number = sw_json_value(cJSON_GetArrayItem(list, index));
    return isfinite(number) ? number : otherwise;
}

/* ---- godot_files.c ---- */

const sw_godot_file *sw_godot_add_file(sw_godot *godot, const char *path, const char *text);
bool sw_godot_take_steps(sw_godot *godot, int64_t steps);

/* Follows a reference to a resource that is in text. Its value is NULL if there is none. */
bool sw_godot_follow(sw_godot *godot, sw_godot_value *reference);
bool sw_godot_find_texture(sw_godot *godot, sw_godot_value reference, sw_godot_texture *texture);

/* The part of a texture that a Rect2 gives. */
sw_godot_texture sw_godot_crop(sw_godot_texture from, const double rect[4]);
void sw_godot_free(sw_godot *godot);

/* ---- godot.c ---- */

/* What a sprite node shows. An animation may change any of it. */
typedef struct sw_godot_sprite {
    const cJSON *node;
    sw_godot_value texture;
    const cJSON *region;
    double columns, rows, frame;
} sw_godot_sprite;

sw_godot_sprite sw_godot_sprite_of(sw_godot_value node);

/* The first adds to the clip that is being made, and the second ends that, unless it is empty. */
bool sw_godot_show(sw_godot *godot, const sw_godot_sprite *sprite, const char *name, double ms);
bool sw_godot_end_clip(sw_godot *godot, const char *owner, sw_clip clip);

/* ---- godot_player.c ---- */

/* Adds the clips in which a player animates the sprite node. */
bool sw_godot_add_player(sw_godot *godot, sw_godot_value player, sw_godot_value node,
                         const char *owner);

#endif
