/* Chooses the shortcuts that cannot change the picture, and lists the sprites to match. */
#include "gpu/renderer.h"

#include <math.h>
#include <string.h>

/* Sprites to a pixel, above which drawing front to back pays in software. */
static const float DENSE = 2;

static bool is_edited(const sw_shader_set *shaders, int file) {
    return shaders->sources.files[file].edited;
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
 * in a dense scene it gains by meeting the front sprites first, even if no order was asked for, and
 * in a sparse one the depth buffer costs it more than a sort. */
static sw_list_style choose_order(sw_renderer *renderer, const sw_sprites *sprites,
                                  const sw_view *view) {
    sw_ordering asked = renderer->desc.ordering;
    bool by_y = sprites->order != SW_ORDER_CREATION && asked != SW_ORDERING_NONE;
    bool exact = (asked == SW_ORDERING_AUTO || asked == SW_ORDERING_DEPTH) &&
                 (by_y || renderer->is_software) && depth_is_exact(renderer, sprites, view);
    bool front_first = exact && renderer->is_software && sw_cull_overdraw(sprites, view) > DENSE;
    bool keys_alone = !renderer->is_software || asked == SW_ORDERING_DEPTH;
    bool depth = front_first || (exact && by_y && keys_alone);
    renderer->variant.depth_order = depth;
    renderer->stats.ordering =
        depth ? SW_ORDERING_DEPTH : (by_y ? SW_ORDERING_SORT : SW_ORDERING_NONE);
    return (sw_list_style){
        .keyed = by_y, .sorted = by_y && (front_first || !depth), .reversed = front_first};
}

bool sw_runs_effects_or_edits(const sw_variant *variant) {
    return variant->whole_frames || memchr(variant->effects, true, SW_MAX_EFFECTS);
}

static bool is_whole(float pixels) {
    return fabsf(pixels) > 0.5F && fabsf(pixels - roundf(pixels)) < 1e-5F;
}

/* If every texel covers whole pixels, no sample can stray, and the shader need not clamp. */
static bool is_pixel_aligned(const sw_variant *variant, const sw_sprites *sprites,
                             const sw_view *view) {
    const float *m = view->matrix, precise_within = 1e5F;
    float x = m[0] * view->width / 2 * sprites->scale[0].x,
          y = m[5] * view->height / 2 * sprites->scale[0].y;
    float farthest = fabsf(m[12]) * view->width + fabsf(m[13]) * view->height +
                     sprites->timeline.radius * (fabsf(x) + fabsf(y));
    return !variant->linear && !variant->rotates && !sw_runs_effects_or_edits(variant) &&
           sprites->survey.constant[SW_COLUMN_SCALE] && sw_view_is_flat(view) && m[1] == 0 &&
           m[4] == 0 && is_whole(x) && is_whole(y) && farthest < precise_within;
}

static void choose_variant(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view) {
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
    /* On a GPU the clamp is free, and not worth another program. */
    variant->pixel_aligned = renderer->is_software && is_pixel_aligned(variant, sprites, view);
}

bool sw_renderer_plan(sw_renderer *renderer, sw_sprites *sprites, const sw_view *view,
                      sw_error *error) {
    choose_variant(renderer, sprites, view);
    const sw_shader_set *shaders = renderer->shaders;
    float margins[SW_MAX_EFFECTS];
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        margins[number] =
            shaders->effects[number].displaces ? INFINITY : ceilf(shaders->effects[number].margin);
    bool could_be_anywhere = is_edited(shaders, shaders->roots[SW_VERTEX]);
    return sw_draw_list_update(&renderer->list, sprites, view, could_be_anywhere ? NULL : margins,
                               choose_order(renderer, sprites, view), error);
}
