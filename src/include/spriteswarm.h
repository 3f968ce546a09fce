/* spriteswarm: animates very many sprites and draws them with one glDrawArraysInstanced.
 *
 * Step by step, with a context of OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 current:
 *
 *  1. Load your sheets into an atlas, which holds their pixels, frames and clips.
 *         sw_atlas *atlas = sw_atlas_load("hero.json", NULL, &error);
 *  2. Make a store, which holds sprites and their clock, and a renderer, which draws a store.
 *         sw_sprites *sprites = sw_sprites_create(atlas, NULL, &error);
 *         sw_renderer_desc desc = {.load_gl = glfwGetProcAddress};
 *         sw_renderer *renderer = sw_renderer_create(atlas, &desc, &error);
 *  3. Add sprites, and keep the handles of those that you will change.
 *         sw_sprite_desc look = {.clip = sw_atlas_clip(atlas, "walk")};
 *         sw_sprite hero = sw_sprite_add(sprites, &look, &error);
 *  4. In each frame: change them, move the clock on, and draw.
 *         sw_sprite_set_position(sprites, hero, x, y);
 *         sw_sprites_advance(sprites, paused ? 0 : seconds);
 *         sw_view view = sw_view_2d(0, 0, zoom, width, height);
 *         sw_renderer_draw(renderer, sprites, &view, &error);
 *  5. Destroy the renderer and the store, and then the atlas.
 *
 * These rules hold for every function, unless its comment says otherwise:
 *  - Zero in a descriptor means the default, and so does a NULL descriptor.
 *  - A function that takes an sw_error fails by returning NULL, false or a zero handle. It then
 *    fills the error, which may be NULL, and leaves its objects as they were. The others either
 *    cannot fail or say how they do.
 *  - What you pass in stays yours and is not kept. What you get back belongs to the object that
 *    returned it. Destroy what you create or load; destroying NULL does nothing.
 *  - Use each object from one thread at a time, and a renderer only while its context is current.
 *    An atlas that nobody changes may be shared between threads.
 *  - Text and paths are UTF-8. The library has no global state, never prints and never exits.
 */
#ifndef SPRITESWARM_H
#define SPRITESWARM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SW_BUILDING_SHARED)
#define SW_API __declspec(dllexport)
#elif defined(SW_BUILDING_SHARED)
#define SW_API __attribute__((visibility("default")))
#else
#define SW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SW_VERSION "2.0.0"

#define SW_MAX_SPRITES 16777216
#define SW_MAX_IMAGE_SIDE 16384
#define SW_MAX_TEXELS 268435456
#define SW_MAX_SHEETS 4096
#define SW_MAX_SPEED 1000
#define SW_MAX_THREADS 64
#define SW_MAX_NESTING 32

/* ---- Errors and time ---------------------------------------------------------------------- */

typedef enum sw_error_code {
    SW_OK,
    SW_ERROR_ARGUMENT, /* the caller asked for something that makes no sense */
    SW_ERROR_MEMORY,
    SW_ERROR_FILE,   /* a file is missing or unreadable */
    SW_ERROR_FORMAT, /* a file is not what its format requires */
    SW_ERROR_LIMIT,  /* a documented limit, or the driver's, is exceeded */
    SW_ERROR_SHADER, /* the message reads "FILE:LINE: error: text", then the offending line */
    SW_ERROR_GL      /* the context lacks something that is needed */
} sw_error_code;

typedef struct sw_error {
    sw_error_code code;
    char message[2048]; /* for people: the file, the cause and, if there is one, the way out */
} sw_error;

/* Every common frame rate and refresh rate divides this. */
#define SW_TICKS_PER_SECOND 705600000
typedef int64_t sw_ticks;

/* Seconds on a clock that never goes back, from an arbitrary start. Any thread may call it. */
SW_API double sw_now(void);

/* ---- Atlases ------------------------------------------------------------------------------ */

typedef struct sw_atlas sw_atlas;

typedef struct sw_atlas_desc {
    int columns, rows;           /* cut a plain image into this many cells, */
    int cell_width, cell_height; /* or into cells of this size; default: one frame */
    int margin, spacing;         /* pixels before the first cell, and between cells */
    double fps;                  /* for frames that state no duration; default 12 */
} sw_atlas_desc;

typedef struct sw_file {
    const char *name;
    const void *bytes;
    size_t size;
} sw_file;

typedef struct sw_vec2 {
    float x, y;
} sw_vec2;

/* Straight alpha. A sprite's multiplies the texel. */
typedef struct sw_color {
    uint8_t r, g, b, a;
} sw_color;

/* Pixels from the top left, y down. */
typedef struct sw_rect {
    int x, y, width, height;
} sw_rect;

typedef struct sw_page {
    const char *name;
    int width, height;
    const uint8_t *pixels;   /* RGBA, premultiplied, top row first */
    const uint8_t *straight; /* the same before they were premultiplied, if `precise`; or NULL */
    const uint8_t *normals;  /* its normal map, laid out alike; or NULL */
} sw_page;

/* A frame is an upright canvas, transparent but for a patch that is stored on a page. */
typedef struct sw_frame {
    const char *name;
    int width, height;      /* the untrimmed canvas; may be 0 */
    float pivot_x, pivot_y; /* pixels from the canvas's top left */
    sw_rect ink;            /* the least part of the canvas that holds all that is visible */
    sw_rect patch;          /* the part of the canvas that the page stores */
    sw_rect stored;         /* where the page stores it, turned as it lies there */
    int page;
    int turns;        /* quarter turns clockwise from upright to stored */
    int twin;         /* the first frame with the same canvas, patch and storage; often this one */
    bool translucent; /* some pixel is neither opaque nor clear */
} sw_frame;

typedef enum sw_direction {
    SW_FORWARD,
    SW_REVERSE,
    SW_PINGPONG, /* 0 1 2 1 0 1 ... */
    SW_PINGPONG_REVERSE
} sw_direction;

typedef struct sw_clip {
    const char *name;
    int frame_count;
    const int *frames;
    const double *durations_ms; /* one for each of `frames` */
    sw_direction direction;
    int repeat; /* one-way passes before it holds its last frame; 0 is endless */
} sw_clip;

typedef struct sw_atlas_info {
    /* "grid", "ase", "aseprite", "texturepacker", "sparrow", "libgdx", "unity", "godot", "cocos",
     * "gif", "apng", "webp", "folder", "tileset" or "map" */
    const char *format;
    int page_count, frame_count, clip_count, warning_count, file_count;
    const sw_page *pages;
    const sw_frame *frames;      /* in file order; at least one */
    const sw_clip *clips;        /* at least one */
    const char *const *warnings; /* what was repaired or assumed */
    const char *const *files;    /* every file and folder that was read, the opened one first */
    /* Hints for a plain image that was loaded as one frame: */
    const char *descriptor_beside;   /* a descriptor next to it (or in a folder), or NULL */
    int likely_columns, likely_rows; /* the grid that it seems to hold, or 0 */
} sw_atlas_info;

/* Loads a descriptor with its images, an Aseprite file, an animation, a plain image, or a
 * folder of frames. The content tells the format. */
SW_API sw_atlas *sw_atlas_load(const char *path, const sw_atlas_desc *desc, sw_error *error);

/* The same without a disk: opens files[0], and looks for what it names among the others. For a
 * folder, files[0] is {"hero/", NULL, 0} and the frames' names begin "hero/". */
SW_API sw_atlas *sw_atlas_load_memory(const sw_file *files, int file_count,
                                      const sw_atlas_desc *desc, sw_error *error);

/* Makes an atlas of a plain image: RGBA with straight alpha, top row first. */
SW_API sw_atlas *sw_atlas_from_pixels(const uint8_t *pixels, int width, int height,
                                      const sw_atlas_desc *desc, sw_error *error);

/* One of an atlas's sheets. Give it one source: `path`, `files` or `pixels`. */
typedef struct sw_sheet_desc {
    const char *path;      /* as for sw_atlas_load */
    const sw_file *files;  /* as for sw_atlas_load_memory */
    const uint8_t *pixels; /* as for sw_atlas_from_pixels */
    int file_count;
    int width, height; /* of `pixels` */

    bool premultiplied; /* its colours are multiplied by alpha already */
    bool only_if_plain; /* ignore the grid and `clips` unless this is a plain image */
    const char *name;   /* default: its file's name less the extension, or "pixels" */
    sw_atlas_desc cut;
    /* Clips in place of its own: "walk=0-5,idle=6" by its own frame numbers, or "rows" for "row0",
     * "row1" and so on, each a row of the grid less the empty cells at its end. "columns" gives
     * "column0" and so on, likewise. */
    const char *clips;
    const sw_vec2 *pivot;      /* for every frame, as fractions of its size from its top left */
    const sw_color *color_key; /* pixels with this red, green and blue are clear */
    /* Its normal map, in place of the NAME_n or NAME_normal beside its image, or the one that its
     * descriptor names. Red is to the right and green is up. With `files`, it is one of them. */
    const char *normals;
    bool slices; /* Aseprite's slices are its frames */
    /* Faint pixels keep their colours, which 8 premultiplied bits cannot hold. That shows only in a
     * picture of floats with a clear background, and takes twice the memory. Nearest filter only.
     */
    bool precise;
} sw_sheet_desc;

/* Makes one atlas of several sheets, in their order. Frames and clips are named "SHEET/NAME",
 * unless there is one sheet and it is given no name. */
SW_API sw_atlas *sw_atlas_load_sheets(const sw_sheet_desc *sheets, int count, sw_error *error);

/* Makes a new atlas as this one was made, from the files as they are now. Sheets from memory are
 * copied, and the pages, frames and clips that you added are added again. */
SW_API sw_atlas *sw_atlas_load_again(const sw_atlas *atlas, sw_error *error);

/* Destroy the stores and renderers that use the atlas first. */
SW_API void sw_atlas_destroy(sw_atlas *atlas);

/* Valid until the atlas is destroyed or gains a page, frame or clip. With several sheets, `format`
 * is "mixed" if theirs differ, and the hints are each sheet's own. */
SW_API const sw_atlas_info *sw_atlas_describe(const sw_atlas *atlas);

/* A sheet's share of its atlas. */
typedef struct sw_sheet_info {
    const char *name, *format;
    const char *path; /* NULL unless it came from disk */
    int first_page, page_count, first_frame, frame_count, first_clip, clip_count;
    const char *descriptor_beside; /* these three as in sw_atlas_info */
    int likely_columns, likely_rows;
    bool seems_premultiplied; /* though it was loaded as straight alpha */
    int slice_count;          /* that `slices` would make frames of */
} sw_sheet_info;

/* NULL past the last. */
SW_API const sw_sheet_info *sw_atlas_sheet(const sw_atlas *atlas, int index);

#define SW_NO_CLIP (-1)
#define SW_NO_FRAME (-1)
#define SW_NO_PAGE (-1)

/* Stands wherever a clip's index does, and shows one frame for ever. */
#define SW_STILL(frame) (0x40000000 + (frame))

/* Stands wherever a clip's index does, and plays that clip through once, whatever its `repeat`. A
 * ping-pong goes there and back, unless its own repeat is 1. */
#define SW_ONCE(clip) (0x20000000 + (clip))

/* The index of the first clip or frame of that name, or SW_NO_CLIP or SW_NO_FRAME. Failing that,
 * "walk" finds the first "SHEET/walk", even one that you added, where SHEET is any sheet's name.
 * And "SHEET/walk" finds the "walk" of a lone sheet whose names have no prefix. */
SW_API int sw_atlas_clip(const sw_atlas *atlas, const char *name);
SW_API int sw_atlas_frame(const sw_atlas *atlas, const char *name);

/* Copies in a page with no frames: RGBA with straight alpha, top row first. Returns its index, or
 * SW_NO_PAGE on failure. */
SW_API int sw_atlas_add_page(sw_atlas *atlas, const char *name, const uint8_t *pixels, int width,
                             int height, sw_error *error);

/* Makes a frame of any rectangle of a page. `pivot` is as in sw_sheet_desc; NULL means the one
 * that the page's sheet was given, or the centre. Returns its index, or SW_NO_FRAME on failure. */
SW_API int sw_atlas_add_frame(sw_atlas *atlas, const char *name, int page, sw_rect area,
                              const sw_vec2 *pivot, sw_error *error);

/* Gives the atlas a white square of 2 x 2 texels, unless it has it, and returns it as a clip; or
 * SW_NO_CLIP on failure. Its scale is half its side. It serves for bars, and for lights. */
SW_API int sw_atlas_white(sw_atlas *atlas, sw_error *error);

/* Copies a clip of your own into the atlas. Stores that exist already can play it too. NULL
 * durations mean the atlas's fps. Returns its index, or SW_NO_CLIP on failure. */
SW_API int sw_atlas_add_clip(sw_atlas *atlas, const sw_clip *clip, sw_error *error);

/* Writes `area` of a frame's upright canvas as premultiplied RGBA, top row first, with rows
 * `stride` bytes apart (negative to go upward). All that the frame does not store is transparent,
 * and so is a frame that does not exist. */
SW_API void sw_atlas_read(const sw_atlas *atlas, int frame, sw_rect area, uint8_t *pixels,
                          ptrdiff_t stride);

/* ---- Sprite stores ------------------------------------------------------------------------ */

typedef struct sw_sprites sw_sprites;

/* Back to front. Creation order settles all ties. */
typedef enum sw_order {
    SW_ORDER_LAYER,   /* by layer */
    SW_ORDER_Y,       /* by layer, then higher y behind */
    SW_ORDER_Y_DOWN,  /* by layer, then lower y behind, for sw_view_screen */
    SW_ORDER_CREATION /* layers do not count */
} sw_order;

typedef enum sw_playback {
    SW_PLAYBACK_CPU,
    SW_PLAYBACK_SHADER /* the same frames with nothing uploaded, but no events */
} sw_playback;

typedef enum sw_kernel {
    SW_KERNEL_AUTO,
    SW_KERNEL_PORTABLE,
    SW_KERNEL_AVX2,
    SW_KERNEL_NEON,
    SW_KERNEL_SIMD128 /* WebAssembly's */
} sw_kernel;

typedef struct sw_sprites_desc {
    sw_order order;
    sw_playback playback;
    int capacity;     /* room to set aside; the store grows past it when it must */
    int threads;      /* counting the caller's, so 1 starts none; default: the cores available */
    sw_kernel kernel; /* asking for one that the processor lacks is an error */
} sw_sprites_desc;

typedef struct sw_sprites_info {
    int count;
    sw_ticks time;
    sw_order order;
    sw_playback playback;
    int threads;
    sw_kernel kernel; /* never SW_KERNEL_AUTO */
    size_t bytes;     /* memory held */
} sw_sprites_info;

/* The atlas must outlive the store. */
SW_API sw_sprites *sw_sprites_create(const sw_atlas *atlas, const sw_sprites_desc *desc,
                                     sw_error *error);
SW_API void sw_sprites_destroy(sw_sprites *sprites);
SW_API sw_sprites_info sw_sprites_describe(const sw_sprites *sprites);

/* Removes every sprite. The clock runs on. */
SW_API void sw_sprites_clear(sw_sprites *sprites);

/* Changes the atlas, as after editing a sheet. Sprites keep their place in the clip of the same
 * name. If it is gone they play the first clip of their own sheet, or of the atlas if that sheet is
 * gone too. Marks follow their clip's name, and an SW_STILL its frame's: if that is gone, it shows
 * its sheet's first frame, but in an atlas of one sheet it keeps its number. Labels take their
 * glyphs with them. The old atlas must still exist. */
SW_API bool sw_sprites_set_atlas(sw_sprites *sprites, const sw_atlas *atlas, sw_error *error);

/* Every sprite keeps its place in its clip. */
SW_API void sw_sprites_set_playback(sw_sprites *sprites, sw_playback playback);

/* Moves the clock on, rounding to the nearest tick. A step that is negative or not finite counts
 * as 0. The frames shown depend on the total alone, however it is cut into steps. To pause, step by
 * 0: that too ends the events of the step before. */
SW_API void sw_sprites_advance(sw_sprites *sprites, double seconds);

/* Moves the clock to `time`, forward or back, and every clip with it. Below 0 counts as 0. */
SW_API void sw_sprites_set_time(sw_sprites *sprites, sw_ticks time);

/* ---- Sprites ------------------------------------------------------------------------------ */

/* A handle. `id` is below the most sprites that the store has held at once, so it can index your
 * own arrays; a later sprite may get it again, with another generation. Generation 0 is no sprite.
 */
typedef struct sw_sprite {
    uint32_t id, generation;
} sw_sprite;

typedef struct sw_vec4 {
    float x, y, z, w;
} sw_vec4;

/* The two ports are effects that every renderer has. sw_renderer_effect finds the others. */
enum { SW_EFFECT_NONE, SW_EFFECT_SCROLL, SW_EFFECT_SHEET };

/* All but lights are drawn in the one call. */
typedef enum sw_blend {
    SW_BLEND_OVER,  /* it covers what is behind */
    SW_BLEND_ADD,   /* its colour, times its alpha, is added to what is behind */
    SW_BLEND_UNLIT, /* as SW_BLEND_OVER, but no light changes it */
    /* It is not seen, but lights its store's sprites, in its own colours. It shines from its pivot,
     * and fades out at its frame's farthest side. Its strength is 1 + params.z. Its height above
     * the ground is params.w or, if that is 0, half its radius. */
    SW_BLEND_LIGHT
} sw_blend;

/* How a sprite is attached. With none of these, it is drawn just in front of its parent. */
enum {
    SW_ATTACH_BEHIND = 1 << 0,
    SW_ATTACH_GROUNDED = 1 << 1, /* it stays down when its parent is lifted, as a shadow does */
    SW_ATTACH_UNFLIPPED = 1 << 2 /* neither it nor its offset flips with its parent, as for a bar */
};

/* A sprite that removes itself. Zeroed, it lasts until you remove it. */
typedef struct sw_life {
    double seconds; /* on the store's clock; 0 for no limit */
    bool with_clip; /* it ends when its clip does, if that is sooner; an endless clip plays once */
    bool fades, shrinks; /* evenly to nothing, over what is left of its life */
    sw_vec2 drift;       /* world units a second */
} sw_life;

typedef struct sw_sprite_desc {
    int clip;
    float x, y;             /* where the frame's pivot lies, or its offset from a parent's */
    float scale_x, scale_y; /* world units to a texel; default 1 */
    float rotation;         /* radians about the pivot, from +x toward +y */
    bool flip_x, flip_y;    /* about the pivot */
    bool hidden;
    bool paused;    /* start with speed 0 */
    sw_color color; /* default: opaque white */
    int layer;      /* -128 (back) to 127 */
    int effect;
    sw_vec4 params; /* the effect's s.params */
    double speed;   /* of the clip, to a thousandth, 0 to SW_MAX_SPEED; default 1 */
    double seek;    /* seconds into the clip; a clip that ends waits out a negative one */
    sw_blend blend;
    bool literal;     /* a scale or a colour of 0 means 0, and not the default */
    sw_sprite parent; /* as for sw_sprite_attach; default: none */
    unsigned attach;  /* SW_ATTACH_ bits */
    float lift;       /* it is drawn this much higher on the screen, in world units */
    sw_life life;
} sw_sprite_desc;

typedef struct sw_sprite_state {
    sw_sprite_desc desc; /* as the sprite stands now: adding it makes a copy */
    int frame;           /* the atlas frame on show */
    bool finished;       /* its clip has ended, and it holds the last frame */
    int frame_in_clip;   /* which of the clip's `frames` is on show; 0 for a still */
    double phase;     /* how much of one cycle has passed: from 0, up to 1 when it has finished */
    sw_vec2 position; /* in the world, whether or not it has a parent; without its lift */
} sw_sprite_state;

SW_API sw_sprite sw_sprite_add(sw_sprites *sprites, const sw_sprite_desc *desc, sw_error *error);

/* Each of these returns false, and does nothing, if the sprite is gone or a value lies outside
 * the range given in sw_sprite_desc. Zero means zero here. */
SW_API bool sw_sprite_remove(sw_sprites *sprites, sw_sprite sprite); /* and all attached to it */
SW_API bool sw_sprite_exists(const sw_sprites *sprites, sw_sprite sprite);
SW_API bool sw_sprite_get(const sw_sprites *sprites, sw_sprite sprite, sw_sprite_state *state);
SW_API bool sw_sprite_set_position(sw_sprites *sprites, sw_sprite sprite, float x, float y);
SW_API bool sw_sprite_set_scale(sw_sprites *sprites, sw_sprite sprite, float x, float y);
SW_API bool sw_sprite_set_rotation(sw_sprites *sprites, sw_sprite sprite, float radians);
SW_API bool sw_sprite_set_flip(sw_sprites *sprites, sw_sprite sprite, bool x, bool y);
SW_API bool sw_sprite_set_hidden(sw_sprites *sprites, sw_sprite sprite, bool hidden);
SW_API bool sw_sprite_set_color(sw_sprites *sprites, sw_sprite sprite, sw_color color);
SW_API bool sw_sprite_set_blend(sw_sprites *sprites, sw_sprite sprite, sw_blend blend);
SW_API bool sw_sprite_set_layer(sw_sprites *sprites, sw_sprite sprite, int layer);
SW_API bool sw_sprite_set_effect(sw_sprites *sprites, sw_sprite sprite, int effect);
SW_API bool sw_sprite_set_params(sw_sprites *sprites, sw_sprite sprite, sw_vec4 params);
SW_API bool sw_sprite_set_speed(sw_sprites *sprites, sw_sprite sprite, double speed);
SW_API bool sw_sprite_seek(sw_sprites *sprites, sw_sprite sprite, double seconds);
/* Starts a clip from its beginning, unless it is the sprite's clip already: seek to restart. */
SW_API bool sw_sprite_set_clip(sw_sprites *sprites, sw_sprite sprite, int clip);

/* The same, but the sprite goes on at its phase, so a walker can turn without breaking step. If
 * both clips end, the cycles that it has played count too, and one that has finished stays so. */
SW_API bool sw_sprite_set_clip_in_phase(sw_sprites *sprites, sw_sprite sprite, int clip);

/* Short for the blend in sw_sprite_get's state. A sprite that is gone reads as SW_BLEND_OVER. */
SW_API sw_blend sw_sprite_blend(const sw_sprites *sprites, sw_sprite sprite);

/* Attaches a sprite to another, at an offset, which is what its x and y mean from then on. It
 * follows its parent's position, lift, flip and visibility, and is removed with it. It is drawn
 * next to its parent, whatever its own layer and y; of two on one side, the later is in front.
 * It fails if either is gone, for a cycle, and past SW_MAX_NESTING parents of parents. */
SW_API bool sw_sprite_attach(sw_sprites *sprites, sw_sprite sprite, sw_sprite parent,
                             sw_vec2 offset, unsigned attach, sw_error *error);

/* Leaves it where it is, on its parent's layer and facing as it does. False if it is gone. */
SW_API bool sw_sprite_detach(sw_sprites *sprites, sw_sprite sprite);

/* For a jump: its position and its place in the order stay as they are. False if it is gone, or
 * memory ran out. */
SW_API bool sw_sprite_set_lift(sw_sprites *sprites, sw_sprite sprite, float lift);

/* Starts a life from now, in place of any that it had. If you move, scale or colour the sprite
 * meanwhile, it drifts, shrinks and fades on from there. */
SW_API bool sw_sprite_set_life(sw_sprites *sprites, sw_sprite sprite, sw_life life,
                               sw_error *error);

typedef struct sw_event {
    sw_sprite sprite;
    bool looped;      /* its clip came round to its start, once or more */
    bool finished;    /* its clip ended */
    int cursor;       /* the library's own; start it at 0 */
    bool expired;     /* its life ended, so it is gone */
    uint32_t marks;   /* of all the frames that it entered */
    sw_vec2 position; /* in the world */
} sw_event;

/* Lists what the latest step did, and returns false at the end. Sprites may be added, changed and
 * removed on the way:  for (sw_event e = {0}; sw_sprites_next_event(sprites, &e);) ... */
SW_API bool sw_sprites_next_event(const sw_sprites *sprites, sw_event *event);

/* Gives one of a clip's `frames` these marks in place of any that it had. Each bit means what you
 * choose: a footstep, a hit. A sprite that enters a marked frame has an event, even if a long step
 * took it past the frame. A clip's first frame is entered in the step after the clip starts. */
SW_API bool sw_sprites_mark_frame(sw_sprites *sprites, int clip, int frame_in_clip, uint32_t marks,
                                  sw_error *error);

/* The marks of all the frames that the sprite entered in the latest step; 0 if it is gone. */
SW_API uint32_t sw_sprite_marks_entered(const sw_sprites *sprites, sw_sprite sprite);

/* ---- Text --------------------------------------------------------------------------------- */

typedef struct sw_font sw_font;

#define SW_MAX_FONT_SIZE 512
#define SW_MAX_OUTLINE 16
#define SW_MAX_LABEL_BYTES 65536

/* One character's picture. All is in texels. */
typedef struct sw_glyph {
    const uint8_t *pixels; /* RGBA with straight alpha, top row first; white takes any colour */
    int width, height;     /* 0 for a space; at most twice SW_MAX_FONT_SIZE */
    int left, top;         /* from the pen, on the baseline, to its top left corner; y is up */
    float advance;         /* of the pen */
} sw_glyph;

/* Returns false if it has no such character. The pixels must last until it is called again. */
typedef bool sw_glyph_painter(void *context, uint32_t character, sw_glyph *glyph);

/* Give it at most one source: `path`, `files` or `paint`. With none, it is the built-in font, which
 * has ASCII's characters in lines of 12 texels. */
typedef struct sw_font_desc {
    const char *path;     /* a TTF, OTF or TTC file, or a BMFont as text, XML or binary */
    const sw_file *files; /* the same in memory: files[0], and then a BMFont's images */
    int file_count;
    sw_glyph_painter *paint; /* for glyphs of your own; it and `context` are kept */
    void *context;
    float size;        /* texels to the em; default 16. A BMFont has a size of its own */
    int face;          /* which of a TTC's fonts */
    bool crisp;        /* every texel is opaque or clear, for pixel art */
    sw_font *fallback; /* for the characters that this font lacks */
} sw_font_desc;

SW_API sw_font *sw_font_load(const sw_font_desc *desc, sw_error *error);

/* At any time: the stores and fonts that use it keep it for as long as they need it. */
SW_API void sw_font_destroy(sw_font *font);

/* False if neither it nor a fallback has that character, which a label then shows as a box. The
 * pixels are valid until the font is next used. */
SW_API bool sw_font_glyph(sw_font *font, uint32_t character, sw_glyph *glyph);

/* Where the lines lie, as seen from the label's position. */
typedef enum sw_align { SW_ALIGN_LEFT, SW_ALIGN_CENTER, SW_ALIGN_RIGHT } sw_align;
typedef enum sw_anchor {
    SW_ANCHOR_TOP,
    SW_ANCHOR_MIDDLE,
    SW_ANCHOR_BOTTOM,
    SW_ANCHOR_BASELINE /* of the first line */
} sw_anchor;

typedef struct sw_label_desc {
    const char *text; /* "\n" begins a new line */
    sw_font *font;    /* default: the built-in one */
    sw_align align;
    sw_anchor anchor;
    float width;            /* in texels, past which lines are broken; default: no limit */
    float line_height;      /* in texels; default: the font's */
    int outline;            /* its width in texels, up to SW_MAX_OUTLINE */
    sw_color outline_color; /* default: black */
} sw_label_desc;

/* A label is a sprite that shows text in place of a clip, and the calls on sprites take it too. Its
 * glyphs are further sprites of the store, which follow it in every way but for being mirrored.
 * A glyph that is new is added to the store's atlas as a frame, so the atlas counts as changing.
 * Characters are set side by side, so scripts that need shaping, such as Arabic, are not served. */
SW_API sw_sprite sw_label_add(sw_sprites *sprites, const sw_label_desc *label,
                              const sw_sprite_desc *look, sw_error *error);

/* The first changes all that a descriptor holds, and the second only the text. Setting the text
 * that a label has already costs nothing. */
SW_API bool sw_label_set(sw_sprites *sprites, sw_sprite label, const sw_label_desc *desc,
                         sw_error *error);
SW_API bool sw_label_set_text(sw_sprites *sprites, sw_sprite label, const char *text,
                              sw_error *error);

/* False if it is gone, or no label. The text is valid until the label changes. */
SW_API bool sw_label_get(const sw_sprites *sprites, sw_sprite label, sw_label_desc *desc);

/* The width of its longest line and the height of all, in texels, without making a label. */
SW_API bool sw_label_measure(const sw_label_desc *label, sw_vec2 *size, sw_error *error);

/* ---- Many sprites at once ----------------------------------------------------------------- */

/* Adds all of them, in order, or fails and adds none. `handles` may be NULL. */
SW_API bool sw_sprites_add_many(sw_sprites *sprites, const sw_sprite_desc *descs, int count,
                                sw_sprite *handles, sw_error *error);

/* Passes over those that are gone already, and returns how many it removed. */
SW_API int sw_sprites_remove_many(sw_sprites *sprites, const sw_sprite *handles, int count);

enum {
    SW_FIELD_POSITION = 1 << 0,
    SW_FIELD_SCALE = 1 << 1,
    SW_FIELD_ROTATION = 1 << 2,
    SW_FIELD_COLOR = 1 << 3,
    SW_FIELD_TRAITS = 1 << 4,
    SW_FIELD_PARAMS = 1 << 5
};

enum { SW_FLIP_X = 1 << 0, SW_FLIP_Y = 1 << 1 };

typedef struct sw_traits {
    int8_t layer;
    uint8_t effect;
    uint8_t flip; /* SW_FLIP_ bits */
    bool hidden : 1;
    uint8_t blend : 7; /* an sw_blend */
} sw_traits;

/* One element for each sprite, in creation order. The position of an attached sprite is here that
 * of its topmost parent. What you write to that, or to its layer, flip or visibility, is ignored,
 * and so is all that you write to a glyph. */
typedef struct sw_arrays {
    int count;
    const uint32_t *id;
    sw_vec2 *position;
    sw_vec2 *scale;
    float *rotation;
    sw_color *color;
    sw_traits *traits;
    sw_vec4 *params;
    void *user_data; /* NULL without sw_sprites_set_user_size; always yours to write */
} sw_arrays;

/* Lends the store's own arrays until the next add, remove, step or draw. Write only the SW_FIELD_
 * fields that you name, since only those are sent to the GPU again; read any. */
SW_API sw_arrays sw_sprites_borrow(sw_sprites *sprites, unsigned fields);

/* Ends the loan sooner. While positions or scales are lent, each search has to read them all. */
SW_API void sw_sprites_give_back(sw_sprites *sprites);

/* The id in the row of a removed sprite. */
#define SW_NO_ID UINT32_MAX

/* The same for a store in which sprites come and go. sw_sprites_borrow must first move the sprites
 * together after any removal; this leaves the holes, and `count` includes them. A hole has the id
 * SW_NO_ID. It can be read and written like any row, and is never drawn. */
SW_API sw_arrays sw_sprites_borrow_sparse(sw_sprites *sprites, unsigned fields);

/* Gives every sprite, now and later, `size` zeroed bytes for you to use, up to 4096. They are
 * one of the borrowed arrays. Any earlier user data is dropped. */
SW_API bool sw_sprites_set_user_size(sw_sprites *sprites, size_t size, sw_error *error);

/* One sprite's, or NULL if there is none. Valid until the next add, step, draw or borrow. */
SW_API void *sw_sprite_user_data(sw_sprites *sprites, sw_sprite sprite);

/* The handle of the living sprite with that id, or a zero handle. */
SW_API sw_sprite sw_sprites_find(const sw_sprites *sprites, uint32_t id);

/* Calls `work` on the store's threads, with ranges that together cover 0 to `count` once, and
 * returns when all are done. `work` may use borrowed arrays, but must not call the store. */
typedef void sw_range_work(void *context, int begin, int end);
SW_API void sw_sprites_parallel_for(sw_sprites *sprites, int count, sw_range_work *work,
                                    void *context);

/* ---- Renderers ---------------------------------------------------------------------------- */

typedef struct sw_renderer sw_renderer;

/* glfwGetProcAddress fits as it is; cast SDL_GL_GetProcAddress. */
typedef void (*sw_gl_function)(void);
typedef sw_gl_function (*sw_gl_loader)(const char *name);

typedef enum sw_filter { SW_FILTER_NEAREST, SW_FILTER_LINEAR } sw_filter;

typedef enum sw_streaming {
    SW_STREAM_AUTO,
    SW_STREAM_PERSISTENT, /* an error without ARB_buffer_storage, and so on ES */
    SW_STREAM_RING,       /* on ES, one buffer whose changed parts are sent again */
    SW_STREAM_ORPHAN
} sw_streaming;

/* How the store's order is achieved. The picture is the same for all but SW_ORDERING_NONE. */
typedef enum sw_ordering {
    SW_ORDERING_AUTO,
    SW_ORDERING_SORT,
    SW_ORDERING_DEPTH, /* sorts after all where the depth test could change the picture */
    SW_ORDERING_NONE   /* creation order, whatever the store asks for */
} sw_ordering;

typedef struct sw_renderer_desc {
    sw_gl_loader load_gl; /* required, unless dry_run is set */
    sw_filter filter;
    sw_streaming streaming;
    sw_ordering ordering;
    int max_texture_side; /* default: the driver's */
    bool dry_run;         /* do the CPU's work into plain memory and call no GL: for timing */
    /* Calls need not put your GL state back, which spares a draw some sixty queries. For a program
     * that sets all that it needs before each of its own draws. */
    bool clobber_gl_state;
} sw_renderer_desc;

typedef struct sw_view {
    float matrix[16];        /* world to clip space, column by column */
    int x, y, width, height; /* the viewport, in framebuffer pixels */
    bool y_down;             /* the world's y points down the screen; sprites stay upright */
    bool lend_depth;         /* the renderer may clear and use the depth buffer */
} sw_view;

/* A view with y up, centred on a point, at `zoom` pixels to a world unit. */
SW_API sw_view sw_view_2d(float center_x, float center_y, float zoom, int width, int height);

/* A view whose world is the screen: pixels from the top left. */
SW_API sw_view sw_view_screen(int width, int height);

/* What the latest draw did. */
typedef struct sw_draw_stats {
    int sprites_drawn; /* after culling, which may keep a margin round the view */
    int draw_calls;
    size_t upload_bytes;
    double sort_ms;         /* culling and ordering */
    double upload_ms;       /* writing instance data, and the part of a sort that does that */
    sw_ordering ordering;   /* never SW_ORDERING_AUTO */
    sw_streaming streaming; /* never SW_STREAM_AUTO */
    size_t bytes;           /* memory held for sprites, outside the driver */
    bool software;          /* the driver draws on the CPU */
} sw_draw_stats;

/* Needs a current context of OpenGL 3.3, OpenGL ES 3.0 or WebGL 2. The atlas must outlive the
 * renderer. Every call on a renderer leaves GL's state as it found it. */
SW_API sw_renderer *sw_renderer_create(const sw_atlas *atlas, const sw_renderer_desc *desc,
                                       sw_error *error);
SW_API void sw_renderer_destroy(sw_renderer *renderer);

/* Changes the atlas, and keeps the shaders and their values. */
SW_API bool sw_renderer_set_atlas(sw_renderer *renderer, const sw_atlas *atlas, sw_error *error);

/* Draws a store of the renderer's atlas over the bound framebuffer, source-over with
 * premultiplied alpha. A view of no size draws nothing. Your scissor and stencil tests apply;
 * all other state that matters is set for the draw. */
SW_API bool sw_renderer_draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                             sw_error *error);
SW_API sw_draw_stats sw_renderer_stats(const sw_renderer *renderer);

/* Sends every sprite through lambert() in lighting.glsl, but for the additive and the unlit.
 * Drawing a light turns this on. Lights take one more draw, into a texture of
 * floats, for which OpenGL ES and WebGL need EXT_color_buffer_float. */
SW_API void sw_renderer_set_lit(sw_renderer *renderer, bool lit);

/* Passes work on a whole picture. The first of these binds a framebuffer of that size, with depth
 * and stencil, for you to clear and draw in. The second binds the earlier one again, and replaces
 * the middle of its `width` x `height` pixels: the picture is enlarged by the greatest whole number
 * that fits, and goes through `passes`, such as "bloom+crt", which may be NULL. If a pass fails,
 * the picture is shown without it. Passes have the clock and the pointer of the latest draw. */
SW_API bool sw_renderer_begin_picture(sw_renderer *renderer, int width, int height,
                                      sw_error *error);
SW_API bool sw_renderer_end_picture(sw_renderer *renderer, const char *passes, int width,
                                    int height, sw_error *error);

/* ---- What is where ------------------------------------------------------------------------ */

/* The screen counts pixels from the top left of the view's viewport, with y down, as a mouse does.
 * Both give NaN where there is no answer: beyond a perspective view's horizon, behind its eye, or
 * for a view of no size. */
SW_API sw_vec2 sw_view_to_world(const sw_view *view, sw_vec2 on_screen);
SW_API sw_vec2 sw_view_to_screen(const sw_view *view, sw_vec2 in_world);

/* An upright rectangle of the world. */
typedef struct sw_box {
    sw_vec2 low, high;
} sw_box;

/* The least box round the `ink` of the frame on show, as it is scaled, flipped and turned. What an
 * effect draws does not count. The view only tells which way is up; NULL means that y is. */
SW_API bool sw_sprite_bounds(const sw_sprites *sprites, sw_sprite sprite, const sw_view *view,
                             sw_box *bounds);

/* A search passes over hidden sprites, and those for which its test returns false. The test may be
 * NULL. It may read the store, but not change it. A label is found whole, and its glyphs never. */
typedef bool sw_sprite_test(void *context, sw_sprite sprite);

/* Counts the sprites whose bounds overlap the box, which may be a point; to touch is not enough.
 * The first `capacity` of them, in creation order, are written to `found`. */
SW_API int sw_sprites_in_box(const sw_sprites *sprites, const sw_view *view, sw_box box,
                             sw_sprite_test *accepts, void *context, sw_sprite *found,
                             int capacity);

/* The same, for the sprites whose position is no further than `radius` from `center`. Attached
 * sprites are passed over. */
SW_API int sw_sprites_in_radius(const sw_sprites *sprites, sw_vec2 center, float radius,
                                sw_sprite_test *accepts, void *context, sw_sprite *found,
                                int capacity);

/* Of those, the nearest, and the oldest of equals; or a zero handle. `radius` may be INFINITY. */
SW_API sw_sprite sw_sprites_nearest(const sw_sprites *sprites, sw_vec2 center, float radius,
                                    sw_sprite_test *accepts, void *context);

typedef enum sw_pick {
    SW_PICK_BOX,  /* anywhere in the rectangle of the frame's ink, which turns with the sprite */
    SW_PICK_TEXEL /* only where the sprite is not fully transparent */
} sw_pick;

/* The sprite that the view draws topmost on the pixel at that point, or a zero handle. */
SW_API sw_sprite sw_sprites_pick(const sw_sprites *sprites, const sw_view *view, sw_vec2 on_screen,
                                 sw_pick by, sw_sprite_test *accepts, void *context);

/* ---- Shaders and effects ------------------------------------------------------------------ */

/* The shaders that are yours to edit, and their images, named as in a shader folder; NULL past the
 * last. */
SW_API const sw_file *sw_builtin_shader(int index);

/* Uses the shaders in `folder` in place of the built-in ones of the same name, and adds its
 * effects. NULL means the built-in ones alone. Call it again to reload. Values that were set are
 * kept, unless their initialiser changed. It fails if any of your files does, but a broken effect
 * fails alone: its last good version goes on drawing, and all the rest is loaded. */
SW_API bool sw_renderer_load_shaders(sw_renderer *renderer, const char *folder, sw_error *error);

typedef struct sw_shader_failure {
    const char
        *effect; /* or "passes/NAME"; NULL for the main shaders, and then nothing was loaded */
    const char *message;
} sw_shader_failure;

/* Each thing that the latest load refused, including any built-in effect that does not fit your
 * files; NULL past the last. Valid until shaders are loaded or an effect is added. */
SW_API const sw_shader_failure *sw_renderer_shader_failure(const sw_renderer *renderer, int index);

/* "FILE:LINE: ..." for each thing in the shaders that loads but is likely a slip, such as a
 * misplaced note; NULL past the last. Valid until shaders are loaded or an effect is added. */
SW_API const char *sw_renderer_shader_warning(const sw_renderer *renderer, int index);

/* The files that the latest load read, whether or not it succeeded, images included; NULL past the
 * last. Valid until the next load, or until an image is replaced. */
SW_API const char *sw_renderer_shader_file(const sw_renderer *renderer, int index);

/* Adds or replaces an effect, given as the text of its file. Returns its number, or -1. */
SW_API int sw_renderer_add_effect(sw_renderer *renderer, const char *name, const char *source,
                                  sw_error *error);

/* An effect's number, which reloads do not change, or -1. "none" is SW_EFFECT_NONE.
 * "a+b" is a stack of up to SW_MAX_STACK effects, in which each reads what the one before it draws.
 * A stack takes a free number when it is first asked for. */
SW_API int sw_renderer_effect(const sw_renderer *renderer, const char *name);

#define SW_MAX_EFFECTS 256
#define SW_MAX_STACK 8

/* The name of the effect with that number, or NULL. A sprite whose effect is gone draws plain. */
SW_API const char *sw_renderer_effect_name(const sw_renderer *renderer, int effect);

/* The names of the files in passes/; NULL past the last. Valid until shaders are loaded. */
SW_API const char *sw_renderer_pass_name(const sw_renderer *renderer, int index);

/* Stacks an effect on every sprite, above the sprite's own. SW_EFFECT_NONE takes it off. Returns
 * false, and does nothing, if there is no such effect. */
SW_API bool sw_renderer_set_overall_effect(sw_renderer *renderer, int effect);
SW_API int sw_renderer_overall_effect(const sw_renderer *renderer);

/* For uniforms with the note "//! pointer": a place in the world, and whether a button is down. */
SW_API void sw_renderer_set_pointer(sw_renderer *renderer, float x, float y, bool pressed);

/* For showing effects off. Those that do nothing while a sprite's params are 0, such as "flash",
 * then play by themselves. */
SW_API void sw_renderer_set_demo(sw_renderer *renderer, bool demo);

/* Compiles, now, all that stores with this playback and these effects can need, so that no later
 * draw pauses for it, whatever the sprites and the view do. Drivers compile for the kind of
 * framebuffer too, so bind yours first; no pixel of it changes. Calls add up. Call it again after
 * loading shaders, adding an effect, or changing the overall effect, the atlas or whether it is
 * lit. Lights count only if it is. */
SW_API bool sw_renderer_prepare(sw_renderer *renderer, sw_playback playback, const int *effects,
                                int count, sw_error *error);

typedef enum sw_scalar { SW_FLOAT, SW_INT, SW_UINT, SW_BOOL } sw_scalar;

typedef enum sw_control {
    SW_CONTROL_NUMBER, /* no range was given */
    SW_CONTROL_SLIDER,
    SW_CONTROL_COLOR,
    SW_CONTROL_CHECKBOX
} sw_control;

/* A uniform that a shader file declares. Each element of an array is one: "tints[2]". */
typedef struct sw_uniform {
    const char *name;
    const char *file; /* its name in the shader folder */
    int line;
    sw_scalar scalar;
    int components; /* 1 to 4, or a matrix's, column by column */
    sw_control control;
    double slider_low, slider_high;
    double minimum; /* less is refused */
    double value[16], initial[16];
    bool in_use; /* it could act on the latest draw */
} sw_uniform;

/* NULL past the last. Valid until shaders are loaded or an effect is added. */
SW_API const sw_uniform *sw_renderer_uniform(const sw_renderer *renderer, int index);

/* Takes a value for each component, or one for all. No values at all restore the initialiser. An
 * array's bare name takes the values of all its elements, or those of one for all. */
SW_API bool sw_renderer_set_uniform(sw_renderer *renderer, const char *name, const double *values,
                                    int count, sw_error *error);

/* Writes a uniform's value into its file in the shader folder, as the initialiser, and changes
 * nothing else there. A failed write leaves the file whole. */
SW_API bool sw_renderer_save_uniform(sw_renderer *renderer, const char *name, sw_error *error);

/* A sampler2D that a shader file declares, outside any array or struct. It reads the image that you
 * give it, or else the one in its "//! image" note, or else opaque white. */
typedef struct sw_image {
    const char *name;
    const char *file; /* of the declaration, by its name in the shader folder */
    int line;
    const char *path;  /* the image's file, or NULL if it is not from the disk */
    int width, height; /* 0 for white, and for a texture of your own */
    bool in_use;       /* as for a uniform */
} sw_image;

/* NULL past the last. Valid until shaders are loaded or an effect is added. */
SW_API const sw_image *sw_renderer_image(const sw_renderer *renderer, int index);

/* The GL_TEXTURE_2D that it reads, for showing it: straight alpha, bottom row first. Valid until
 * the image is replaced or shaders are loaded. 0 if there is none. It changes no GL state. */
SW_API unsigned sw_renderer_image_texture(sw_renderer *renderer, int index);

/* Each of these replaces a sampler's image, and NULL or 0 brings back the one in its note. What you
 * give outlasts reloads, and a file is read again with the shaders. Pixels are RGBA with straight
 * alpha, top row first. A GL_TEXTURE_2D stays yours, and keeps its own filters and wrapping. */
SW_API bool sw_renderer_load_image(sw_renderer *renderer, const char *name, const char *path,
                                   sw_error *error);
SW_API bool sw_renderer_set_image(sw_renderer *renderer, const char *name, const uint8_t *pixels,
                                  int width, int height, sw_error *error);
SW_API bool sw_renderer_set_image_texture(sw_renderer *renderer, const char *name, unsigned texture,
                                          sw_error *error);

/* ---- Maps --------------------------------------------------------------------------------- */

/* A Tiled map, as sprites of a store. A point that Tiled has at (x, y) is at (x, -y) in the world.
 */
typedef struct sw_map sw_map;

typedef struct sw_map_desc {
    uint64_t seed; /* for its crowds */
    /* The font for a text object, which stays yours. Without one, the built-in font is scaled. */
    sw_font *(*font)(void *context, const char *family, int size);
    void *context;

    /* For sw_map_load alone: */
    const sw_sheet_desc *sheets; /* your own, to share its atlas */
    int sheet_count;
    const char *shaders; /* a folder, as for sw_renderer_load_shaders */
    sw_renderer_desc renderer;
} sw_map_desc;

/* Makes an atlas, a store in y order and a renderer, which the map owns, and puts the map in them.
 * The renderer is given the map's `over`, `lit` and uniforms. */
SW_API sw_map *sw_map_load(const char *path, const sw_map_desc *desc, sw_error *error);

/* Adds a map to a store of your own, whose atlas has the map among its sheets. The renderer is only
 * asked for effects. Both must outlive the map, which takes its sprites with it. */
SW_API sw_map *sw_map_create(sw_sprites *sprites, sw_renderer *renderer, const sw_map_desc *desc,
                             sw_error *error);
SW_API void sw_map_destroy(sw_map *map);

/* Call it after each step, with the views that you will draw. It moves the crowds, follows the
 * first view with parallax, and keeps as sprites the tiles that are near. With no view, all are,
 * with no parallax. If sw_reload has brought another map, it builds that, and your own sprites
 * follow the layers that they were on, by name. */
SW_API bool sw_map_update(sw_map *map, const sw_view *views, int count, sw_error *error);

/* What follows tells of the map that was built last. Its pointers outlive one more such build, but
 * `atlas` no reload. */

/* The members of a class are properties of their own, named "NAME.MEMBER". */
typedef struct sw_property {
    const char *name, *type; /* as Tiled has them */
    const char *text;        /* a file's is its path from the working folder */
    const double *numbers;   /* one, or those of a text such as "1,2", or a colour's RGBA, 0 to 1 */
    int count;
} sw_property;

typedef struct sw_properties {
    const sw_property *items;
    int count;
} sw_properties;

/* The first gives NULL if there is none. */
SW_API const sw_property *sw_property_find(sw_properties properties, const char *name);
SW_API double sw_property_number(sw_properties properties, const char *name, double otherwise);

typedef struct sw_map_info {
    sw_atlas *atlas;
    sw_sprites *sprites;
    sw_renderer *renderer;
    const char *orientation; /* "orthogonal", "isometric", "staggered" or "hexagonal" */
    int columns, rows, tile_width, tile_height;
    sw_box bounds;           /* of its cells */
    sw_box picture;          /* that Tiled exports, which has room for each layer's offset */
    sw_color background;     /* clear, if it has none */
    const char *over, *pass; /* or NULL. Give `pass` to sw_renderer_end_picture */
    bool lit;                /* it says so, or has a light */
    sw_properties properties;
} sw_map_info;

SW_API sw_map_info sw_map_describe(const sw_map *map);

typedef struct sw_map_layer {
    const char *name, *class_name;
    const char *type; /* "tilelayer", "objectgroup" or "imagelayer" */
    bool hidden;
    int layer;                /* of its sprites, from -128 up. Put yours there to walk among them */
    sw_properties properties; /* with those of its groups */
} sw_map_layer;

typedef enum sw_map_shape {
    SW_MAP_RECTANGLE,
    SW_MAP_ELLIPSE,
    SW_MAP_POINT,
    SW_MAP_POLYGON,
    SW_MAP_POLYLINE,
    SW_MAP_TILE,
    SW_MAP_TEXT
} sw_map_shape;

typedef struct sw_map_object {
    int id;
    const char *name, *class_name;
    int map_layer; /* its index among the map's layers */
    sw_map_shape shape;
    bool hidden;
    sw_vec2 position; /* where Tiled has it, and turns it about */
    float rotation;   /* as for a sprite */
    /* A point's or a line's own; or else the four corners of its box, as it is turned. */
    const sw_vec2 *points;
    int point_count;
    sw_box bounds;
    const char *text;               /* of a text object; or NULL */
    const struct sw_map_tile *tile; /* of a tile object; or NULL */
    sw_properties properties;       /* with those of its template and its tile */
} sw_map_object;

typedef struct sw_map_tile {
    const char *tileset, *class_name;
    int id; /* within its tileset */
    sw_properties properties;
    const sw_map_object *shapes; /* for collisions, from the tile's top left corner */
    int shape_count;
} sw_map_tile;

/* Both from back to front, with groups opened out; NULL past the last. */
SW_API const sw_map_layer *sw_map_layer_at(const sw_map *map, int index);
SW_API const sw_map_object *sw_map_object_at(const sw_map *map, int index);

/* The first of that name, or NULL or -1. */
SW_API const sw_map_object *sw_map_find_object(const sw_map *map, const char *name);
SW_API int sw_map_find_layer(const sw_map *map, const char *name);

/* An object's sprite, or one of its crowd; a zero handle past the last. They are yours to change or
 * remove, but an update places those that wander or have parallax. */
SW_API sw_sprite sw_map_sprite(const sw_map *map, const sw_map_object *object, int index);

SW_API bool sw_map_object_holds(const sw_map_object *object, sw_vec2 point);

/* The cell of that layer in which a point of the world lies, parallax apart. False if there is no
 * such layer, or the point is no place. */
SW_API bool sw_map_cell_at(const sw_map *map, int map_layer, sw_vec2 point, int *column, int *row);

/* NULL where that layer has none. `flips`, which may be NULL, is given the top four bits of the
 * tile's number, as Tiled has them. */
SW_API const sw_map_tile *sw_map_tile_at(const sw_map *map, int map_layer, int column, int row,
                                         uint32_t *flips);

/* ---- Files -------------------------------------------------------------------------------- */

typedef enum sw_reloaded {
    SW_RELOAD_NOTHING,
    SW_RELOAD_SHEETS, /* the atlas is a new one, so look up your clips and frames again */
    SW_RELOAD_SHADERS,
    SW_RELOAD_SHEETS_FAILED, /* these two fill the error, and the last good ones go on drawing */
    SW_RELOAD_SHADERS_FAILED
} sw_reloaded;

/* Call it in every frame. It reloads the atlas's sheets, or a renderer's shaders, once their files
 * have changed and then settled. New sheets make a new atlas, to which the stores and renderers are
 * moved, and the old one is destroyed: so list all that use it, each once, and at least one
 * renderer.  sw_reload(&atlas, &sprites, 1, &renderer, 1, &error) */
SW_API sw_reloaded sw_reload(sw_atlas **atlas, sw_sprites *const *stores, int store_count,
                             sw_renderer *const *renderers, int renderer_count, sw_error *error);

/* Writes a file whole or not at all: after a failure, what `path` held is still there. */
SW_API bool sw_write_file(const char *path, const void *bytes, size_t size, sw_error *error);

#ifdef __cplusplus
}
#endif

#endif
