/* One frame. sw_renderer_draw, at the end, is the whole of it. */
#include "gpu/camera.h"
#include "gpu/plan.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* ---- The GL calls, once the data is written. A dry run stops short of them. ---- */

/* A timeline that has only gained stills is not a new one. */
static int keyframes_known(const sw_renderer *renderer, const sw_snapshot *store) {
    return store->new_timeline ? 0 : renderer->keyframe_count;
}

/* Brings the textures that the vertex shader reads up to date. */
static bool submit_tables(sw_renderer *renderer, const sw_snapshot *store, sw_error *error) {
    const int known = keyframes_known(renderer, store);
    return (known == store->timeline->keyframe_count || store->playback != SW_PLAYBACK_SHADER ||
            sw_textures_send_keyframes(&renderer->textures, renderer->gl, store->timeline, known,
                                       error)) &&
           sw_tables_upload(&renderer->tables, renderer->gl, error);
}

static void set_view(const sw_gl *gl, const GLint *at, const sw_view *view, sw_filter filter) {
    sw_camera camera = sw_camera_for(view, filter);
    gl->UniformMatrix4fv(at[SW_INPUT_MATRIX], 1, GL_FALSE, camera.matrix);
    gl->Uniform2fv(at[SW_INPUT_ANCHOR], 1, camera.anchor);
    gl->UniformMatrix4fv(at[SW_INPUT_VIEW], 1, GL_FALSE, camera.view);
    gl->UniformMatrix2fv(at[SW_INPUT_ZOOM], 1, GL_FALSE, camera.zoom);
    gl->Uniform4fv(at[SW_INPUT_ANCHOR_PIXEL], 1, camera.anchor_pixel);
    gl->Uniform2fv(at[SW_INPUT_VIEWPORT], 1, camera.viewport);
    gl->Uniform1f(at[SW_INPUT_UP], view->y_down ? -1 : 1);
    /* Between a window and a texture, Mesa 22 leaves gl_FragCoord upside down until one of the
     * fragment shader's uniforms changes. So this one always does. */
    float from_pixel[9] = {0};
    gl->UniformMatrix3fv(at[SW_INPUT_FROM_PIXEL], 1, GL_FALSE, from_pixel);
    sw_camera_from_pixel(&camera, view, from_pixel);
    gl->UniformMatrix3fv(at[SW_INPUT_FROM_PIXEL], 1, GL_FALSE, from_pixel);
    gl->Uniform2fv(at[SW_INPUT_WORLD_ORIGIN], 1, camera.anchor);
}

static void set_depth_keys(const sw_gl *gl, const GLint *at, const sw_depth_keys *keys) {
    gl->Uniform3f(at[SW_INPUT_KEY_Y], keys->y_scale, keys->low, keys->high);
    gl->Uniform2i(at[SW_INPUT_KEY_LAYER], keys->span, keys->offset);
}

/* The textures that every draw reads take the first units, so a draw without effects borrows no
 * other unit from the caller. */
static void bind_textures(sw_units *units, const sw_renderer *renderer, const sw_program *program) {
    const sw_textures *textures = &renderer->textures;
    const sw_table *tables = renderer->tables.each;
    const GLint *at = program->inputs;
    const sw_gl *gl = renderer->gl;
    gl->Uniform2f(at[SW_INPUT_TEXEL], 1.0F / textures->layout.width,
                  1.0F / textures->layout.height);
    sw_units_bind_atlas(units, gl, at[SW_INPUT_ATLAS], textures->pixels);
    sw_units_bind(units, gl, at[SW_INPUT_FRAMES], textures->frames);
    sw_units_bind(units, gl, at[SW_INPUT_SHAPES], tables[SW_TABLE_SHAPES].texture);
    sw_units_bind(units, gl, at[SW_INPUT_PARAMS], tables[SW_TABLE_PARAMS].texture);
    sw_units_bind(units, gl, at[SW_INPUT_IDS], tables[SW_TABLE_IDS].texture);
    sw_units_bind(units, gl, at[SW_INPUT_PLAYHEADS], tables[SW_TABLE_PLAYHEADS].texture);
    sw_units_bind(units, gl, at[SW_INPUT_STEPS], textures->keyframes);
    for (int i = 0; i < SW_MOST_COLORS; i++)
        sw_units_bind(units, gl, at[SW_INPUT_LIGHT_Z + i], renderer->light_target.textures[i]);
}

/* Sets the program, its inputs and the state, and makes one instanced draw. */
static bool submit_draw(sw_renderer *renderer, sw_batch *batch, const sw_snapshot *store,
                        const sw_plan *plan, const sw_view *view, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    const sw_program *program = sw_renderer_program(renderer, &plan->variant, error);
    if (!program || !sw_images_upload(renderer, program, error))
        return false;
    const sw_summary *summary = store->summary;
    const sw_ticks elapsed = store->time - store->epoch;
    sw_renderer_note_use(renderer, program,
                         plan->variant.draws_lights ? summary->light_effects : summary->effects);
    gl->UseProgram(program->name);
    set_view(gl, program->inputs, view, renderer->desc.filter);
    set_depth_keys(gl, program->inputs, &plan->depth_keys);
    gl->Uniform2ui(program->inputs[SW_INPUT_ELAPSED], (GLuint)elapsed, (GLuint)(elapsed >> 32));
    sw_units units = {.keeps_hosts = !renderer->desc.clobber_gl_state};
    bind_textures(&units, renderer, program);
    sw_renderer_feed(renderer, program, &units, renderer->pointer,
                     (sw_rect){0, 0, view->width, view->height});
    sw_streams_bind(&batch->streams, gl, !plan->variant.shader_playback);
    /* Greater keys are in front. Of equal ones the later sprite wins, as it does after a sort. */
    GLenum depth_test = plan->list.reversed ? GL_GREATER : GL_GEQUAL;
    sw_gl_prepare_to_draw(gl, view, plan->variant.depth_order ? depth_test : GL_NONE);

    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->list.count);

    sw_uploader_fence(&renderer->uploader);
    sw_units_give_back(&units, gl);
    renderer->stats.draw_calls += view->width > 0;
    return true;
}

/* Into the textures that light.glsl reads, pixel for pixel as in the framebuffer. They only grow,
 * so views of several sizes can take turns. */
static bool submit_lights(sw_renderer *renderer, const sw_snapshot *store, const sw_plan *plan,
                          const sw_view *view, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    const sw_target_shape had = renderer->light_target.shape;
    const sw_target_shape shape = {SW_MAX(view->x + view->width, SW_MAX(had.width, 1)),
                                   SW_MAX(view->y + view->height, SW_MAX(had.height, 1)),
                                   GL_RGBA16F, plan->variant.directions ? SW_MOST_COLORS : 1, 0};
    const sw_destination hosts = sw_destination_leave(gl);
    bool done = sw_target_bind(&renderer->light_target, gl, shape, error);
    sw_gl_prepare_to_draw(gl, view, GL_NONE);
    for (int i = 0; done && i < shape.colors; i++)
        gl->ClearBufferfv(GL_COLOR, i, (GLfloat[4]){0});
    done = done && (!renderer->lights.list.count ||
                    submit_draw(renderer, &renderer->lights, store, plan, view, error));
    sw_destination_return(gl, hosts);
    return done;
}

/* ---- The frame ---- */

/* How a frame is drawn. Without lights, only the first counts. */
typedef struct plans {
    sw_plan sprites, lights;
} plans;

static bool list_instances(sw_renderer *renderer, const sw_snapshot *store, const plans *plan,
                           sw_error *error) {
    const bool has_lights = plan->sprites.variant.has_lights;
    renderer->lights.list.made &= has_lights;
    return sw_draw_list_update(&renderer->sprites.list, store, &plan->sprites.list, error) &&
           (!has_lights ||
            sw_draw_list_update(&renderer->lights.list, store, &plan->lights.list, error));
}

/* Writes the instance data that has changed. In a dry run it goes to plain memory. */
static bool write_changes(sw_renderer *renderer, const sw_snapshot *snapshot, const sw_plan *plan,
                          size_t *bytes, sw_error *error) {
    sw_textures *textures = &renderer->textures;
    const int known = keyframes_known(renderer, snapshot);
    if (known < snapshot->timeline->keyframe_count &&
        !sw_textures_list_rects(textures, snapshot->timeline, known, error))
        return false;
    const sw_uv_rect *rects = plan->variant.shader_playback ? NULL : textures->rects;
    sw_batch *batches[] = {&renderer->sprites, &renderer->lights};
    for (int i = 0; i <= plan->variant.has_lights; i++)
        if (!sw_streams_write(&batches[i]->streams, &renderer->uploader, snapshot,
                              &batches[i]->list, rects, bytes, error))
            return false;
    return sw_tables_write(&renderer->tables, snapshot, plan->tables, bytes, error);
}

static bool submit_draws(sw_renderer *renderer, const sw_snapshot *store, const plans *plan,
                         const sw_view *view, sw_error *error) {
    sw_renderer_forget_use(renderer);
    return (!plan->sprites.variant.has_lights ||
            submit_lights(renderer, store, &plan->lights, view, error)) &&
           submit_draw(renderer, &renderer->sprites, store, &plan->sprites, view, error);
}

static double lap_ms(double *since) {
    double start = *since;
    *since = sw_now();
    return (*since - start) * 1e3;
}

bool sw_renderer_rehearse(sw_renderer *renderer, sw_sprites *sprites, const sw_plan *plan,
                          sw_error *error) {
    sw_view view = sw_view_2d(0, 0, 1, 1, 1);
    view.width = view.height = 0;
    sw_bookmark_clear(&renderer->bookmark);
    const sw_snapshot snapshot = sw_sprites_snapshot(sprites, &renderer->bookmark);
    const plans both = {*plan, {sw_variant_for_lights(&plan->variant), .list = plan->list}};
    size_t bytes = 0;
    bool done = list_instances(renderer, &snapshot, &both, error) &&
                write_changes(renderer, &snapshot, plan, &bytes, error) &&
                submit_tables(renderer, &snapshot, error) &&
                submit_draws(renderer, &snapshot, &both, &view, error);
    sw_bookmark_clear(&renderer->bookmark);
    return done;
}

/* A program keeps the effects of earlier frames, which together may pass a limit of the driver's.
 */
static void plan_what_compiles(sw_renderer *renderer, const sw_snapshot *store, const sw_view *view,
                               plans *plan) {
    renderer->lit |= store->summary->lights; /* or the last torch to go out would bring the day */
    plan->sprites = sw_plan_frame(renderer, store, view);
    if (renderer->gl && !sw_renderer_program(renderer, &plan->sprites.variant, NULL)) {
        memset(renderer->sprites.variant.effects, false, SW_MAX_EFFECTS);
        plan->sprites = sw_plan_frame(renderer, store, view);
    }
    renderer->sprites.variant = plan->sprites.variant;
    if (plan->sprites.variant.has_lights) {
        plan->lights = sw_plan_lights(renderer, store, &plan->sprites);
        renderer->lights.variant = plan->lights.variant;
    }
}

static void note_for_passes(sw_renderer *renderer, const sw_sprites *sprites, const sw_view *view) {
    const sw_vec2 at =
        sw_view_to_screen(view, (sw_vec2){renderer->pointer[0], renderer->pointer[1]});
    renderer->passes.time = sw_sprites_describe(sprites).time;
    if (!isnan(at.x + at.y))
        renderer->passes.pointer =
            (sw_vec2){at.x / (float)view->width, 1 - at.y / (float)view->height};
}

bool sw_renderer_draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                      sw_error *error) {
    sw_draw_stats *stats = &renderer->stats;
    *stats = (sw_draw_stats){0};
    if (!sprites || !view || sw_sprites_atlas(sprites) != renderer->textures.atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a draw needs a view, and sprites made from the renderer's own atlas");
    note_for_passes(renderer, sprites, view);
    if (view->width <= 0 || view->height <= 0 || !sw_sprites_describe(sprites).count)
        return true;
    if (!sw_renderer_follow_atlas(renderer, error))
        return false;
    const sw_host host =
        sw_renderer_save_host(renderer); /* the caller's GL state, if it is to be kept */
    double clock = sw_now();

    /* 1. What has the store changed since this renderer last drew it? */
    const sw_snapshot snapshot = sw_sprites_snapshot(sprites, &renderer->bookmark);

    /* 2. Which shortcuts are safe, and which program goes with them? */
    plans plan;
    plan_what_compiles(renderer, &snapshot, view, &plan);
    stats->ordering = plan.sprites.ordering;

    /* 3. Which sprites are drawn, and in what order? */
    bool done = list_instances(renderer, &snapshot, &plan, error);
    stats->sprites_drawn = renderer->sprites.list.sprites;
    stats->sort_ms = lap_ms(&clock);

    /* 4. Send what has changed. */
    done = done && write_changes(renderer, &snapshot, &plan.sprites, &stats->upload_bytes, error);
    stats->upload_ms = lap_ms(&clock);

    /* 5. Draw, in one call. Lights take another, before it. */
    if (renderer->gl) {
        done = done && submit_tables(renderer, &snapshot, error);
        stats->upload_ms += lap_ms(&clock);
        if (done && stats->sprites_drawn)
            done = submit_draws(renderer, &snapshot, &plan, view, error);
    }
    sw_host_restore(&host);

    renderer->keyframe_count = snapshot.timeline->keyframe_count;
    if (!done) /* some of the changes may not have arrived */
        sw_bookmark_clear(&renderer->bookmark);
    return done;
}
