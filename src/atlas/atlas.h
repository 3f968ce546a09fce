/* An atlas is pages of pixels, frames that lie on them, and clips that list frames. Every format
 * is brought to this one shape as it loads, so nothing that follows knows where a sheet came from.
 * Each sheet is loaded as an atlas of its own, and these are then joined (sheets/).
 * With few exceptions, the rest of the library sees an atlas through spriteswarm.h alone. */
#ifndef SW_ATLAS_ATLAS_H
#define SW_ATLAS_ATLAS_H

#include "atlas/arena.h"
#include "atlas/index.h"

enum { /* for one sheet */
       SW_MAX_DESCRIPTOR_BYTES = 64 << 20,
       SW_MAX_FRAMES = 262144,
       SW_MAX_PAGES = 4096,
       SW_MAX_WARNINGS = 100
};

enum {
    SW_MAX_ATLAS_FRAMES = 1048576,
    SW_MAX_LISTED_FRAMES = 4194304, /* by all clips together */
    SW_MAX_REPEAT = 1000000,
    SW_MAX_PASS_DAYS = 5,
    SW_FARTHEST_PIVOT = 1000000
};

#define SW_MIN_DURATION_MS 0.01

typedef struct sw_sheet {
    sw_sheet_info info;
    sw_sheet_desc desc;   /* a copy, to load it again by; `files` and `pixels` are not kept */
    size_t prefix_length; /* of the "SHEET/" before its frames' and clips' names, or 0 */
    int first_warning, warning_count;
    const char **files; /* those that it read */
    int file_count;
    struct sw_map_data *map; /* or NULL */
} sw_sheet;

/* Frames or clips by name: as it stands, or else less its sheet's prefix. */
typedef struct sw_names {
    sw_index whole, bare;
} sw_names;

/* Pages, frames and clips past the last sheet's are the caller's. Nothing points into this struct,
 * so two atlases can trade contents. */
struct sw_atlas {
    sw_atlas_info info; /* holds the counts, and points at the arrays below */
    sw_sheet *sheets;
    sw_page *pages;
    sw_frame *frames;
    sw_clip *clips;
    const char **files, **warnings;
    int sheet_count;
    int page_capacity, frame_capacity, clip_capacity, file_capacity, warning_capacity;
    int listed_frames;
    int64_t page_texels, frame_texels; /* a frame's twins are not counted */
    double default_ms;
    sw_names frame_names, clip_names;
    sw_index files_by_path;
    int glyph_page;      /* the latest, or 0 if there is none */
    sw_rect glyph_shelf; /* on it, as far as it is filled */
    sw_arena arena;
};

/* Adds a path to the atlas's files unless it is there, and returns the atlas's copy. */
const char *sw_atlas_note_file(sw_atlas *atlas, const char *path, sw_error *error);
bool sw_atlas_note_warning(sw_atlas *atlas, const char *text, sw_error *error);

/* Adds a frame that is complete, and whose name the atlas holds already. */
bool sw_atlas_push_frame(sw_atlas *atlas, const sw_frame *frame, sw_error *error);

/* Checks and copies a clip, which only its whole name then finds. */
int sw_atlas_push_clip(sw_atlas *atlas, const sw_clip *clip, sw_error *error);

/* Files a caller's "SHEET/NAME" as NAME too, if there is such a sheet. `names->bare` needs room. */
void sw_atlas_file_bare_name(const sw_atlas *atlas, sw_names *names, const char *name, int index);

/* sw_atlas_add_page for pixels that are premultiplied already. */
int sw_atlas_copy_page(sw_atlas *atlas, sw_page page, sw_error *error);

/* Whether one more frame, of that size, is within the atlas's limits. */
bool sw_atlas_has_room(const sw_atlas *atlas, const char *name, sw_rect area, sw_error *error);

/* The frame that has the picture's name, which is made of it unless it is there. The picture is
 * premultiplied, and may be of no size. Returns SW_NO_FRAME on failure. */
int sw_atlas_add_glyph(sw_atlas *atlas, sw_page picture, sw_vec2 pivot, sw_error *error);

/* The sheet that a page came with, or NULL for a caller's. */
const sw_sheet *sw_sheet_of_page(const sw_atlas *atlas, int page);

/* Sets a frame's `ink` and `translucent` from its pixels. */
void sw_measure_ink(const sw_atlas *atlas, sw_frame *frame);

bool sw_check_pivot(const sw_vec2 *fractions, sw_error *error);

typedef enum sw_reading { SW_READ_COLORS, SW_READ_STRAIGHT, SW_READ_NORMALS } sw_reading;

/* sw_atlas_read, from any of a page's three images. One that it lacks is transparent. */
void sw_atlas_read_as(const sw_atlas *atlas, int frame, sw_rect area, uint8_t *pixels,
                      ptrdiff_t stride, sw_reading reading);

/* A frame's patch as its page stores it: upright pixel (u, v) is at `origin + u*right + v*down`. */
typedef struct sw_patch_view {
    const uint8_t *origin;
    ptrdiff_t right, down;
} sw_patch_view;

/* The patch must not be empty. */
sw_patch_view sw_view_patch(const sw_atlas *atlas, const sw_frame *frame);

#endif
