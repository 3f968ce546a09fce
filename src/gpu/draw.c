/* One frame: choose the shortcuts that cannot change the picture, cull and order, send the streams
 * that changed, and make the one draw call. */
#include "gpu/renderer.h"

#include <math.h>
#include <string.h>

/* Sprites to a pixel, above which drawing front to back pays in software. */
static const float DENSE = 2;

static bool is_edited(const sw_shader_set *shaders, int file) {
    return shaders->sources.files[file].edited;
}

static bool follow_store(sw_renderer *renderer, const sw_sprites *sprites, sw_error *error) {
    if (renderer->store == sprites && renderer->store_born == sprites->born)
        return true;
    renderer->store = NULL;
    if (!sw_textures_follow(&renderer->textures, renderer->gl, sprites, error))
        return false;
    renderer->store = sprites;
    renderer->store_born = sprites->born;
    memset(&renderer->variant, 0, sizeof renderer->variant);
    sw_draw_list_forget(&renderer->list);
    sw_streams_forget(&renderer->streams);
    return true;
}

/* The depth test matches the sort if every fragment is certain to be opaque or absent. */
static bool depth_is_exact(const sw_renderer *renderer, const sw_sprites *sprites,
                           const sw_view *view) {
    const sw_survey *survey = &sprites->survey;
    const sw_shader_set *shaders = renderer->shaders;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const sw_effect *effect = &shaders->effects[number];
        if (survey->effects[number] && sw_effect_exists(effect) &&
            (number > SW_EFFECT_SHEET || is_edited(shaders, effect->file)))
            return false;
    }
    return view->lend_depth && sw_view_is_flat(view) && survey->opaque &&
           !sprites->translucent_count && !renderer->variant.linear &&
           !renderer->variant.whole_frames && (!renderer->gl || sw_gl_has_fine_depth(renderer->gl));
}

/* A GPU draws hidden pixels faster than the CPU can sort them away. A software rasteriser does not:
 * in a dense scene it gains by meeting the front sprites first, even if no order was asked for. */
static sw_list_style choose_order(sw_renderer *renderer, const sw_sprites *sprites,
                                  const sw_view *view) {
    sw_ordering asked = renderer->desc.ordering;
    bool by_y = sprites->order != SW_ORDER_CREATION && asked != SW_ORDERING_NONE;
    bool exact = (asked == SW_ORDERING_AUTO || asked == SW_ORDERING_DEPTH) &&
                 (by_y || renderer->is_software) && depth_is_exact(renderer, sprites, view);
    bool front_first = exact && renderer->is_software && sw_cull_overdraw(sprites, view) > DENSE;
    bool depth = front_first || (exact && by_y);
    renderer->variant.depth_order = depth;
    renderer->stats.ordering =
        depth ? SW_ORDERING_DEPTH : (by_y ? SW_ORDERING_SORT : SW_ORDERING_NONE);
    return (sw_list_style){
        .keyed = by_y, .sorted = by_y && (front_first || !depth), .reversed = front_first};
}

static void choose_variant(sw_renderer *renderer, sw_sprites *sprites) {
    const sw_survey *survey = sw_store_survey(sprites);
    const sw_shader_set *shaders = renderer->shaders;
    sw_variant *variant = &renderer->variant;
    variant->linear = renderer->desc.filter == SW_FILTER_LINEAR;
    variant->pages = renderer->textures.layout.pages > 1;
    variant->shader_playback = sprites->playback == SW_PLAYBACK_SHADER;
    variant->whole_frames = is_edited(shaders, shaders->roots[SW_VERTEX]) ||
                            is_edited(shaders, shaders->roots[SW_FRAGMENT]);
    /* These stay on once they are needed, or a passing spark would cost two compiles. */
    variant->rotates |=
        variant->whole_frames || !survey->constant[SW_COLUMN_ROTATION] || sprites->rotation[0] != 0;
    for (int number = SW_EFFECT_NONE + 1; number < SW_MAX_EFFECTS; number++)
        variant->effects[number] |= survey->effects[number];
}

static bool list_sprites(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                         sw_error *error) {
    const sw_shader_set *shaders = renderer->shaders;
    float margins[SW_MAX_EFFECTS];
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        margins[number] =
            shaders->effects[number].displaces ? INFINITY : ceilf(shaders->effects[number].margin);
    bool could_be_anywhere = is_edited(shaders, shaders->roots[SW_VERTEX]);
    return sw_draw_list_update(&renderer->list, sprites, view, could_be_anywhere ? NULL : margins,
                               choose_order(renderer, sprites, view), error);
}

static void set_inputs(const sw_renderer *renderer, const GLint *at, const sw_sprites *sprites,
                       const sw_view *view) {
    const sw_gl *gl = renderer->gl;
    const sw_key_grid *grid = &renderer->list.grid;
    const sw_layout *layout = &renderer->textures.layout;
    float snaps = !renderer->variant.linear && sw_view_is_flat(view);
    sw_ticks elapsed = sprites->time - sprites->epoch;
    gl->UniformMatrix4fv(at[SW_INPUT_MATRIX], 1, GL_FALSE, view->matrix);
    gl->Uniform2f(at[SW_INPUT_VIEWPORT], snaps * view->width, snaps * view->height);
    gl->Uniform1f(at[SW_INPUT_UP], view->y_down ? -1 : 1);
    gl->Uniform3f(at[SW_INPUT_KEY_Y], grid->scale, grid->low, grid->high);
    gl->Uniform2i(at[SW_INPUT_KEY_LAYER], grid->span, grid->offset);
    gl->Uniform2f(at[SW_INPUT_TEXEL], 1.0F / layout->width, 1.0F / layout->height);
    gl->Uniform1f(at[SW_INPUT_TIME], (float)((double)sprites->time / SW_TICKS_PER_SECOND));
    gl->Uniform2ui(at[SW_INPUT_CLOCK], (GLuint)(sprites->time / SW_TICKS_PER_SECOND),
                   (GLuint)(sprites->time % SW_TICKS_PER_SECOND));
    gl->Uniform2ui(at[SW_INPUT_ELAPSED], (GLuint)elapsed, (GLuint)(elapsed >> 32));
    gl->Uniform1i(at[SW_INPUT_ATLAS], SW_UNIT_ATLAS);
    gl->Uniform1i(at[SW_INPUT_FRAMES], SW_UNIT_FRAMES);
    gl->Uniform1i(at[SW_INPUT_STEPS], SW_UNIT_STEPS);
}

static bool submit(sw_renderer *renderer, const sw_sprites *sprites, const sw_view *view,
                   sw_error *error) {
    const sw_gl *gl = renderer->gl;
    const sw_program *program = sw_renderer_program(renderer, error);
    if (!program)
        return false;
    gl->UseProgram(program->name);
    set_inputs(renderer, program->inputs, sprites, view);
    sw_program_apply(program, gl, &renderer->shaders->settings);
    sw_textures_bind(&renderer->textures, gl);
    /* Greater keys are in front. Of equal ones the later sprite wins, as it does after a sort. */
    GLenum depth_test = renderer->list.style.reversed ? GL_GREATER : GL_GEQUAL;
    sw_gl_prepare_to_draw(gl, view, renderer->variant.depth_order ? depth_test : GL_NONE);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, renderer->list.count);
    renderer->stats.draw_calls++;
    return true;
}

static bool draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view, sw_error *error) {
    sw_draw_stats *stats = &renderer->stats;
    double start = sw_now();
    choose_variant(renderer, sprites);
    if (!list_sprites(renderer, sprites, view, error))
        return false;
    double listed = sw_now();
    stats->sort_ms = (listed - start) * 1e3;
    stats->sprites_drawn = renderer->list.count;
    if (!renderer->list.count)
        return true;

    const sw_variant *variant = &renderer->variant;
    sw_upload upload = {sprites, &renderer->list, renderer->textures.rects,
                        variant->whole_frames || memchr(variant->effects, true, SW_MAX_EFFECTS), 0};
    bool drawn = sw_streams_upload(&renderer->streams, renderer->gl, &upload, error);
    stats->upload_ms = (sw_now() - listed) * 1e3;
    stats->upload_bytes = upload.bytes;
    drawn = drawn && (!renderer->gl || submit(renderer, sprites, view, error));
    sw_streams_fence(&renderer->streams, renderer->gl);
    return drawn;
}

bool sw_renderer_draw(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                      sw_error *error) {
    renderer->stats = (sw_draw_stats){0};
    if (!sprites || !view || sprites->atlas != renderer->textures.atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a draw needs a view, and sprites made from the renderer's own atlas");
    if (view->width <= 0 || view->height <= 0 || sprites->rows == sprites->removed)
        return true;
    bool drawn = follow_store(renderer, sprites, error) && draw(renderer, sprites, view, error);
    if (renderer->gl)
        sw_gl_tidy(renderer->gl);
    return drawn;
}
