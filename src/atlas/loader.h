/* What a format is given to build an atlas with. A format only parses: it states pages, frames and
 * clips in its file's own numbers, and the loader checks them, applies the limits and words the
 * messages. No page is decoded until the whole descriptor has passed. */
#ifndef SW_ATLAS_LOADER_H
#define SW_ATLAS_LOADER_H

#include "atlas/atlas.h"
#include "atlas/finder.h"
#include "base/error.h"

#define SW_BLANKS " \t\r\n"

typedef struct sw_loader {
    sw_atlas *atlas; /* of this sheet alone */
    const sw_sheet_desc *sheet;
    sw_atlas_desc desc; /* the sheet's cut */
    sw_finder *finder;  /* which sheets on disk share, so that a folder is listed once */
    sw_error *error;    /* never NULL */
    const char *path;   /* the file being read, which messages begin with */
    int line;           /* in that file, or 0 */
    uint64_t descriptor_bytes;
    int64_t texels_before;                  /* on the pages of the atlas's other sheets */
    bool premultiplied[SW_MAX_PAGES];       /* for each page: its file is premultiplied already */
    struct sw_named_normals *named_normals; /* by the descriptor, for its pages */
    struct sw_map_data *map;                /* if the sheet is one */
    bool is_guest;                          /* a map names it */
    bool seems_premultiplied;
    int slice_count;
    int warnings_left_out;
    bool lost_warning; /* one could not be stored, so the load will fail */
} sw_loader;

/* ---- loader.c ---- */

/* Both put the file and line before the text. */
void sw_loader_error(sw_loader *loader, sw_error_code code, const char *format, ...) SW_PRINTF(3);
void sw_warn(sw_loader *loader, const char *format, ...) SW_PRINTF(2);

/* For `return sw_malformed(...)` and `return sw_over_limit(...)`. */
#define sw_malformed(loader, ...) (sw_loader_error(loader, SW_ERROR_FORMAT, __VA_ARGS__), false)
#define sw_over_limit(loader, ...) (sw_loader_error(loader, SW_ERROR_LIMIT, __VA_ARGS__), false)

bool sw_finish_warnings(sw_loader *loader);

bool sw_was_read(const sw_loader *loader, const char *path);

/* Adds a file to those that were read, and returns the atlas's copy of its path. */
const char *sw_note_file(sw_loader *loader, const char *path);

bool sw_asks_for_grid(const sw_loader *loader);

/* A descriptor as UTF-8, for the caller to free. */
char *sw_read_descriptor(sw_loader *loader, sw_reader *input);

/* Whether `text` is `word`, which is all lower-case ASCII letters, in any letter case. */
bool sw_is_word(const char *text, const char *word);

/* The value of `key`. It leaves `number` as it is if `text` is NULL or blank. */
bool sw_read_number(sw_loader *loader, const char *key, const char *text, double *number);

/* ---- pages.c ---- */

/* Adds the image that the descriptor calls `name`, which may be NULL, as the latest page. */
bool sw_add_named_page(sw_loader *loader, const char *name);
bool sw_add_image_page(sw_loader *loader, sw_reader *input);

/* Adds a transparent page, and returns its pixels to be filled with straight alpha. */
uint8_t *sw_add_blank_page(sw_loader *loader, int width, int height);

/* Takes the pixels of another atlas's page. */
bool sw_take_page(sw_loader *loader, sw_page *from);

/* Warns if the latest page is not of the size that the descriptor declares. */
void sw_check_declared_size(sw_loader *loader, double width, double height);

/* Gives a page its pixels as its file holds them, unless it has them. */
bool sw_decode_page(sw_loader *loader, int index);

/* formats/normals.c: finds and reads the normal map of a page that is an image file. */
bool sw_add_page_normals(sw_loader *loader, int index);

bool sw_finish_pages(sw_loader *loader);
void sw_premultiply(uint8_t *pixels, size_t count);

/* Returns whether a pixel that was visible had that colour. */
bool sw_clear_color(uint8_t *pixels, size_t count, sw_color key);

/* ---- frames.c ---- */

/* A frame as a file states it. The numbers may be anything, and all but pivots are truncated. */
typedef struct sw_stated_frame {
    const char *name;     /* NULL names it by its position */
    int pages_back;       /* 0 puts it on the latest page */
    double x, y;          /* on that page */
    double width, height; /* upright */
    int turns;            /* as in sw_frame */
    bool trimmed;         /* if not, the next four are ignored */
    double offset_x, offset_y, canvas_width, canvas_height;
} sw_stated_frame;

/* The new frame's pivot is NAN, which stands for the centre until sw_finish_frames. */
bool sw_add_frame(sw_loader *loader, const sw_stated_frame *stated);
bool sw_set_pivot(sw_loader *loader, int frame, double x, double y);

/* Refuses `count` more frames at once, if they would pass the limit. */
bool sw_check_frame_count(sw_loader *loader, int64_t count);

/* Finds duplicate frames, and refuses more texels than can be scanned. It needs no pixels. */
bool sw_finish_frames(sw_loader *loader);
void sw_find_ink(sw_atlas *atlas);

/* ---- clips.c ---- */

bool sw_add_clip(sw_loader *loader, const sw_clip *clip);

/* Adds a clip of the frames from `first` on, whatever `clip.frames` holds. */
bool sw_add_run(sw_loader *loader, sw_clip clip, int first);

/* ---- custom_clips.c ---- */

/* Checks the form of a sheet's `clips`, which may be NULL. */
bool sw_check_custom_clips(const char *text, sw_error *error);

/* Puts the sheet's `clips` in place of those that its file gave. The frames' ink must be known. */
bool sw_use_custom_clips(sw_loader *loader);

#endif
