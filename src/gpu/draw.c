/* One frame. sw_renderer_draw, at the end, is the whole of it. */
#include "gpu/camera.h"
#include "gpu/plan.h"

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

/* Sets the uniforms that are marked "//! pointer" or "//! resolution". */
static void feed_uniforms(sw_uniform_table *uniforms, const float pointer[3], const sw_view *view) {
    const float resolution[3] = {(float)view->width, (float)view->height, 1};
    for (int i = uniforms->settable; i < uniforms->count; i++) {
        sw_uniform_entry *entry = &uniforms->items[i];
        for (int n = 0; n < 3; n++)
            entry->uniform.value[n] = entry->feed == SW_FEED_POINTER ? pointer[n] : resolution[n];
    }
}

static void set_clock(const sw_gl *gl, const GLint *at, const sw_snapshot *store) {
    sw_ticks time = store->time, elapsed = time - store->epoch;
    gl->Uniform1f(at[SW_INPUT_TIME], (float)((double)time / SW_TICKS_PER_SECOND));
    gl->Uniform2ui(at[SW_INPUT_CLOCK], (GLuint)(time / SW_TICKS_PER_SECOND),
                   (GLuint)(time % SW_TICKS_PER_SECOND));
    gl->Uniform2ui(at[SW_INPUT_ELAPSED], (GLuint)elapsed, (GLuint)(elapsed >> 32));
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
    for (int i = 0; i < program->samplers.count; i++)
        sw_units_bind(units, gl, program->samplers.locations[i],
                      sw_images_texture(renderer, program->samplers.images[i]));
}

static void note_what_is_in_use(sw_renderer *renderer, const sw_program *program,
                                const sw_summary *summary) {
    sw_shader_set *set = renderer->shaders;
    sw_shader_file *files = set->sources.files;
    sw_variant shown = {.overall = program->variant.overall};
    bool owners[SW_MAX_EFFECTS];
    memcpy(shown.effects, summary->effects, sizeof shown.effects);
    sw_variant_owners(set, &shown, owners);
    /* Unedited, the main shaders have no uniforms but the light's. */
    owners[SW_EFFECT_NONE] = set->is_custom[SW_VERTEX] || set->is_custom[SW_FRAGMENT];
    for (int number = 1; number < SW_MAX_EFFECTS; number++)
        owners[SW_EFFECT_NONE] |= owners[number] && set->effects[number].uses_light;
    for (int i = 0; i < set->sources.count; i++) {
        files[i].in_use = false;
        files[files[i].original].in_use |= owners[files[i].owner];
    }
    for (int i = 0; i < set->uniforms.count; i++) {
        sw_uniform_entry *entry = &set->uniforms.items[i];
        entry->uniform.in_use = program->locations[i] >= 0 && files[entry->file->original].in_use;
    }
    for (int i = 0; i < renderer->images.count; i++)
        renderer->images.slots[i].image.in_use = false;
    for (int i = 0; i < program->samplers.count; i++) {
        int index = program->samplers.images[i];
        if (index >= 0)
            renderer->images.slots[index].image.in_use =
                files[set->samplers.items[index].file->original].in_use;
    }
}

/* Sets the program, its inputs and the state, and makes the one draw call. */
static bool submit_draw(sw_renderer *renderer, const sw_snapshot *store, const sw_plan *plan,
                        const sw_view *view, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    const sw_program *program = sw_renderer_program(renderer, &plan->variant, error);
    if (!program || !sw_images_upload(renderer, program, error))
        return false;
    note_what_is_in_use(renderer, program, store->summary);
    gl->UseProgram(program->name);
    set_view(gl, program->inputs, view, renderer->desc.filter);
    set_clock(gl, program->inputs, store);
    set_depth_keys(gl, program->inputs, &plan->depth_keys);
    gl->Uniform3fv(program->inputs[SW_INPUT_POINTER], 1, renderer->pointer);
    gl->Uniform1i(program->inputs[SW_INPUT_DEMO], renderer->demo);
    feed_uniforms(&renderer->shaders->uniforms, renderer->pointer, view);
    sw_program_apply(program, gl, &renderer->shaders->uniforms);
    sw_units units = {.keeps_hosts = !renderer->desc.clobber_gl_state};
    bind_textures(&units, renderer, program);
    sw_streams_bind(&renderer->streams, gl, !plan->variant.shader_playback);
    /* Greater keys are in front. Of equal ones the later sprite wins, as it does after a sort. */
    GLenum depth_test = plan->list.reversed ? GL_GREATER : GL_GEQUAL;
    sw_gl_prepare_to_draw(gl, view, plan->variant.depth_order ? depth_test : GL_NONE);

    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, renderer->list.count);

    sw_uploader_fence(&renderer->uploader);
    sw_units_give_back(&units, gl);
    return true;
}

/* ---- The frame ---- */

/* Writes the instance data that has changed. In a dry run it goes to plain memory. */
static bool write_changes(sw_renderer *renderer, const sw_snapshot *snapshot, const sw_plan *plan,
                          size_t *bytes, sw_error *error) {
    sw_textures *textures = &renderer->textures;
    const int known = keyframes_known(renderer, snapshot);
    if (known < snapshot->timeline->keyframe_count &&
        !sw_textures_list_rects(textures, snapshot->timeline, known, error))
        return false;
    const sw_uv_rect *rects = plan->variant.shader_playback ? NULL : textures->rects;
    return sw_streams_write(&renderer->streams, &renderer->uploader, snapshot, &renderer->list,
                            rects, bytes, error) &&
           sw_tables_write(&renderer->tables, snapshot, plan->tables, bytes, error);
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
    size_t bytes = 0;
    bool done = sw_draw_list_update(&renderer->list, &snapshot, &plan->list, error) &&
                write_changes(renderer, &snapshot, plan, &bytes, error) &&
                submit_tables(renderer, &snapshot, error) &&
                submit_draw(renderer, &snapshot, plan, &view, error);
    sw_bookmark_clear(&renderer->bookmark);
    return done;
}

/* A program keeps the effects of earlier frames, which together may pass a limit of the driver's.
 */
static sw_plan plan_what_compiles(sw_renderer *renderer, const sw_snapshot *store,
                                  const sw_view *view) {
    const sw_plan plan = sw_plan_frame(renderer, store, view);
    if (!renderer->gl || sw_renderer_program(renderer, &plan.variant, NULL))
        return plan;
    memset(renderer->variant.effects, false, sizeof renderer->variant.effects);
    return sw_plan_frame(renderer, store, view);
}

bool sw_renderer_draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                      sw_error *error) {
    sw_draw_stats *stats = &renderer->stats;
    *stats = (sw_draw_stats){0};
    if (!sprites || !view || sw_sprites_atlas(sprites) != renderer->textures.atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a draw needs a view, and sprites made from the renderer's own atlas");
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
    const sw_plan plan = plan_what_compiles(renderer, &snapshot, view);
    renderer->variant = plan.variant;
    stats->ordering = plan.ordering;

    /* 3. Which sprites are drawn, and in what order? */
    bool done = sw_draw_list_update(&renderer->list, &snapshot, &plan.list, error);
    stats->sprites_drawn = renderer->list.sprites;
    stats->sort_ms = lap_ms(&clock);

    /* 4. Send what has changed. */
    done = done && write_changes(renderer, &snapshot, &plan, &stats->upload_bytes, error);
    stats->upload_ms = lap_ms(&clock);

    /* 5. Draw, in one call. */
    if (renderer->gl) {
        done = done && submit_tables(renderer, &snapshot, error);
        stats->upload_ms += lap_ms(&clock);
        if (done && stats->sprites_drawn) {
            done = submit_draw(renderer, &snapshot, &plan, view, error);
            stats->draw_calls = done ? 1 : 0;
        }
    }
    sw_host_restore(&host);

    renderer->keyframe_count = snapshot.timeline->keyframe_count;
    if (!done) /* some of the changes may not have arrived */
        sw_bookmark_clear(&renderer->bookmark);
    return done;
}
