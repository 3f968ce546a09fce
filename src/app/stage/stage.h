/* A stage is a scene ready to run: its atlas, renderer and camera, set up as the options say. The
 * window, `render` and `bench` all use one in the same way:
 *
 *   stage_open(&stage, &options, load_gl, NULL, &error);
 *   while (running) {
 *       stage_step(&stage, seconds);               the scene's move, then sw_sprites_advance
 *       stage_draw(&stage, width, height, &error); glClear, then sw_renderer_draw
 *   }
 *   stage_close(&stage);
 */
#ifndef APP_STAGE_STAGE_H
#define APP_STAGE_STAGE_H

#include "app/cli/options.h"
#include "app/methods/baseline.h"
#include "app/stage/camera.h"

enum { DEFAULT_WIDTH = 1600, DEFAULT_HEIGHT = 900, SCENE_VALUES = 2 };

#define FIXED_STEP (1.0 / 60) /* seconds, for --steps, bench and single-stepping */

/* The latest step and draw. */
typedef struct frame_stats {
    int sprites; /* in the scene, seen or not */
    double update_ms;
    sw_draw_stats draw;
    double submit_ms; /* inside the draw calls, and setting their state */
} frame_stats;

typedef struct stage {
    options options;
    sw_atlas *atlas;
    sw_renderer *renderer;
    scene scene;
    baseline *baseline; /* moves and draws in the library's place, for those methods */
    camera camera;
    frame_stats stats;
    double scene_values[SCENE_VALUES][4]; /* each one's default and initialiser, as last seen */
} stage;

/* ---- A frame: stage.c ---- */

/* Moves the sprites and advances their animations. */
void stage_step(stage *stage, double seconds);

sw_ticks stage_time(const stage *stage);

/* NULL if the shaders have none of that name. */
const sw_uniform *stage_uniform(const stage *stage, const char *name);

/* The options' background, or else the scene's, which night darkens. */
sw_color stage_background(const stage *stage);

/* Clears the bound framebuffer, which should have a 24-bit depth buffer, and draws the scene. It
 * takes the background, the pointer and the overall effect from the options as they are now. */
bool stage_draw(stage *stage, int width, int height, sw_error *error);

/* NULL for none, even where the options say "none". */
const char *stage_passes(const stage *stage);

/* ---- map.c ---- */

/* Zeroed unless the scene is a map. */
sw_map_info stage_map(const stage *stage);

/* Whether the picture is to be Tiled's own: with no background, and no parallax. */
bool stage_exports_map(const stage *stage);

/* Whether that --over or --pass was not given, but is the map's. */
bool stage_took_from_map(const char *option);

/* False if the map gives that uniform none. */
bool stage_map_value(const stage *stage, const sw_uniform *uniform, double values[16]);

/* Takes the new scene's properties in place of those of the scene before. Values that the user has
 * set stay. */
bool stage_follow_map(stage *stage, const struct stage *before, sw_error *error);

/* ---- lamps.c ---- */

/* Gives the scene the lights that the options ask for, and moves the night's lantern. */
bool stage_follow_lamps(stage *stage, const sw_view *view, sw_error *error);

/* ---- Between frames: setup.c ---- */

/* Needs a current context, unless options->no_draw is set. If `shader_error` is not NULL, broken
 * shaders are put there and the built-in ones stand in; its code is SW_OK otherwise. */
bool stage_open(stage *stage, const options *options, sw_gl_loader load_gl, sw_error *shader_error,
                sw_error *error);
void stage_close(stage *stage);

/* The two halves of stage_open: reading the files, and building the scene, which can take long.
 * Close the stage whether or not they succeed. With `shaders_broken` an unknown effect or uniform
 * is let pass, since it may be in the very file that is broken. */
bool stage_load(stage *stage, const options *options, sw_gl_loader load_gl, sw_error *shader_error,
                sw_error *error);
bool stage_start(stage *stage, bool shaders_broken, sw_error *error);

/* Changes the count, or else the effect and params, of a scene that is not scripted, and moves none
 * of the sprites that stay. New ones appear near `at`, unless that is NULL. After a failure, the
 * stage's options say what it now shows. */
bool stage_adjust(stage *stage, const options *wanted, const sw_vec2 *at, sw_error *error);

/* Frees the scene, and only then builds it with another count, for when memory has run out. After a
 * failure the stage can only be closed. */
bool stage_start_again(stage *stage, int count, sw_error *error);

/* Each of these leaves the stage as it was if it fails. All keep the clock and the uniforms. */

/* Builds the scene anew, for another sheet, scene, count, clip, effect or method. The camera stays
 * unless the scene or sheet is another. */
bool stage_change(stage *stage, const options *wanted, sw_error *error);

/* Lays a scene that is a table out again, if the picture's size has changed. */
bool stage_fit_picture(stage *stage, int width, int height, sw_error *error);

/* Between `tuned` and `gpu` the sprites stay as they are. The baselines need a plain scene. */
bool stage_set_method(stage *stage, method method, sw_error *error);

/* sw_reload, for the stage. New sheets keep the sprites unless the workload replaces them. */
sw_reloaded stage_reload(stage *stage, sw_error *error);

/* The number of the options' effect. An unknown name lists the known ones. */
bool stage_find_effect(const options *options, const sw_renderer *renderer, int *effect,
                       sw_error *error);

/* Fails if the options' method is a baseline that cannot draw what they ask for. */
bool stage_check_method(const options *options, const sw_renderer *renderer, sw_error *error);

/* Fails if the options' --over or --pass does not exist. */
bool stage_check_over(const stage *stage, sw_error *error);

bool stage_has_pass(const stage *stage, const char *name);

/* Whether the latest load of the shaders took hold, though some effects may have failed. */
bool stage_has_shaders(const stage *stage);

/* On standard error. */
void stage_warn_of_shaders(const stage *stage);

/* Moves the clock alone, either way. */
void stage_set_time(stage *stage, sw_ticks time);

/* ---- Uniforms: values.c ---- */

/* A uniform's default is its initialiser, except that a map has values to give, `sheet` a grid, and
 * the village the size of an earlier night's maps. Returns true if no initialiser would count. */
bool stage_default_of(const stage *stage, const sw_uniform *uniform, double values[16]);
bool stage_is_tweaked(const stage *stage, const sw_uniform *uniform);
void stage_reset_uniform(stage *stage, const sw_uniform *uniform);

/* Resets those two uniforms if their defaults or initialisers have changed. */
void stage_follow_scene_values(stage *stage);

/* Each takes the value of a --set. */
bool stage_apply_setting(stage *stage, const char *setting, sw_error *error);
bool stage_sets_numbers(const stage *stage, const char *setting);

/* ---- period.c ---- */

/* How long the picture in the bound framebuffer takes to repeat, or a few seconds' worth of whole
 * clips if it does not. It draws there, and puts the clock back. */
sw_ticks stage_period(stage *stage, int width, int height, bool *repeats);

#endif
