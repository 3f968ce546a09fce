/* From the options to an atlas, and to the clip that they name. */
#ifndef APP_STAGE_SHEET_H
#define APP_STAGE_SHEET_H

#include "app/cli/options.h"

/* The user's sheets, or else the village's or the built-in map. The `sheet` scene gets its images
 * uncut. */
sw_atlas *sheet_load(const options *options, sw_error *error);

/* The user's sheets alone, whatever the scene. */
sw_atlas *sheet_load_as_given(const options *options, sw_error *error);

/* Whether the options give a grid or clips. */
bool sheet_is_cut(const options *options);

/* Whether pictures may have a clear background, on which faint pixels show their colours. */
bool sheet_is_precise(const options *options);

/* NULL if there is none. */
const sw_sheet_info *sheet_first_plain_image(const sw_atlas *atlas);

/* The options' scene, or `map` if there is one and no other was asked for. `atlas` may be NULL. */
const scene_kind *sheet_scene_for(const options *options, const sw_atlas *atlas);

/* Leaves out the frames of labels' glyphs, which come last. */
int sheet_frame_count(const sw_atlas *atlas);

/* Gives SW_NO_CLIP if the options name none. An unknown name lists the known ones. */
bool sheet_find_clip(const options *options, const sw_atlas *atlas, int *clip, sw_error *error);

/* Takes the initialiser of `sheet_grid`, and gives what the `sheet` scene cuts. The options' cut
 * overrules it, and then this returns true; the built-in fire's grid takes the place only of 1. */
bool sheet_shader_grid(const options *options, const sw_atlas *atlas, double grid[2]);

/* ---- advice.c ---- */

/* Words how the sheets might better be opened, as one line. Returns false, leaving `text` empty, if
 * there is nothing to say, or the options show that the user knows. */
bool sheet_advice(const options *options, const sw_atlas *atlas, char *text, size_t size);

/* Says on standard error what was repaired, and any advice. */
void sheet_warn(const options *options, const sw_atlas *atlas);

#endif
