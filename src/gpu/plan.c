#include "gpu/plan.h"

#include "sprites/view.h"

#include <math.h>
#include <string.h>

/* Sprites to a pixel, above which drawing front to back pays in software. */
static const float DENSE = 2;

static bool has_custom_stage(const sw_shader_set *shaders) {
    return shaders->is_custom[SW_VERTEX] || shaders->is_custom[SW_FRAGMENT];
}

static bool has_effects(const sw_variant *variant) {
    return variant->overall || memchr(variant->effects, true, SW_MAX_EFFECTS);
}

static bool is_whole(float pixels) {
    return fabsf(pixels) > 0.5F && fabsf(pixels - roundf(pixels)) < 1e-5F;
}

/* The clamp is a few instructions, which only a software renderer is taken to notice. */
static bool allows_pixel_alignment(const sw_renderer *renderer, const sw_variant *variant) {
    return renderer->is_software && !variant->linear && !variant->rotates &&
           !has_effects(variant) && !variant->lit && !has_custom_stage(renderer->shaders);
}

static bool allows_depth_order(const sw_renderer *renderer, const sw_variant *variant) {
    sw_ordering asked = renderer->desc.ordering;
    return (asked == SW_ORDERING_AUTO || asked == SW_ORDERING_DEPTH) && !variant->linear &&
           !has_custom_stage(renderer->shaders) && !variant->additive;
}

/* If every texel covers whole pixels, no sample can stray, and the shader need not clamp. */
static bool is_pixel_aligned(const sw_snapshot *store, const sw_view *view) {
    const float *m = view->matrix, scale = store->summary->largest_scale;
    const float largest_exact_sprite = 1e5F; /* pixels; beyond it, interpolation may stray */
    float x = m[0] * view->width / 2 * scale, y = m[5] * view->height / 2 * scale;
    return store->summary->least_scale == scale && sw_view_is_flat(view) && m[1] == 0 &&
           m[4] == 0 && is_whole(x) && is_whole(y) &&
           store->timeline->radius * (fabsf(x) + fabsf(y)) < largest_exact_sprite;
}

/* What follows from the renderer alone, whatever the sprites and the view. */
static sw_variant base_variant(const sw_renderer *renderer, sw_playback playback) {
    const sw_shader_set *shaders = renderer->shaders;
    sw_variant variant = {.linear = renderer->desc.filter == SW_FILTER_LINEAR,
                          .pages = renderer->textures.layout.pages > 1,
                          .shader_playback = playback == SW_PLAYBACK_SHADER};
    variant.overall = (uint8_t)sw_renderer_overall_effect(renderer);
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        variant.effects[number] =
            renderer->prepared_effects[number] && sw_effect_exists(&shaders->effects[number]);
    return variant;
}

/* Once its effects are known. Any code of the user's that runs for each pixel may read a normal, or
 * make one up. */
static void choose_light(sw_variant *variant, const sw_renderer *renderer, const bool *on_show) {
    const sw_shader_set *shaders = renderer->shaders;
    bool has_port = false, has_code = shaders->is_custom[SW_FRAGMENT];
    variant->lit = renderer->lit || variant->has_lights;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        if (!variant->effects[number] && number != variant->overall)
            continue;
        const sw_needs needs = sw_needs_of(shaders, number);
        has_port |= needs.is_lit;
        has_code |= needs.per_pixel;
        variant->lit |= needs.brightens && (on_show[number] || number == variant->overall);
    }
    variant->normals = renderer->textures.has_normals && !shaders->sources.migration.old_edit &&
                       (variant->lit || has_port || has_code);
    variant->directions =
        variant->has_lights && (variant->normals || has_code || shaders->edits_light);
    variant->additive |= variant->has_lights;
}

static sw_variant choose_variant(const sw_renderer *renderer, const sw_snapshot *store,
                                 const sw_view *view) {
    const sw_summary *summary = store->summary;
    sw_variant variant = base_variant(renderer, store->playback);
    /* These stay on once they are needed, or a passing spark would cost two compiles. */
    const sw_variant *last = store->new_timeline ? &variant : &renderer->sprites.variant;
    variant.rotates |= last->rotates || summary->rotates;
    variant.all_per_pixel = !renderer->is_prepared;
    variant.additive = summary->additive;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        variant.effects[number] |= (last->effects[number] || summary->effects[number]) &&
                                   sw_effect_exists(&renderer->shaders->effects[number]);
        if (!summary->effects[number])
            continue;
        sw_needs drawn = sw_needs_as_drawn(renderer->shaders, &variant, number);
        variant.all_per_pixel &= drawn.per_pixel;
        variant.additive |= drawn.adds;
    }
    variant.has_lights = summary->lights;
    choose_light(&variant, renderer, summary->effects);
    variant.pixel_aligned =
        allows_pixel_alignment(renderer, &variant) && is_pixel_aligned(store, view);
    return variant;
}

int sw_plan_variants(const sw_renderer *renderer, sw_playback playback,
                     sw_variant variants[SW_MOST_VARIANTS]) {
    const sw_variant base = base_variant(renderer, playback);
    int count = 0;
    for (int switches = 0; switches < 32; switches++) {
        sw_variant variant = base;
        variant.rotates = switches & 1;
        variant.pixel_aligned = switches & 2;
        variant.depth_order = switches & 4;
        variant.additive = switches & 8;
        choose_light(&variant, renderer, variant.effects);
        const bool can_have_lights = variant.lit && variant.additive;
        variant.has_lights = switches & 16;
        choose_light(&variant, renderer, variant.effects);
        if ((!variant.has_lights || can_have_lights) &&
            (!variant.pixel_aligned || allows_pixel_alignment(renderer, &variant)) &&
            (!variant.depth_order || allows_depth_order(renderer, &variant)))
            variants[count++] = variant;
    }
    return count;
}

static sw_cull choose_cull(const sw_shader_set *shaders, const sw_variant *variant,
                           const sw_view *view) {
    bool could_be_anywhere = isinf(shaders->needs.reach);
    sw_cull cull = {.view = could_be_anywhere ? sw_endless_box() : sw_view_box(view),
                    .y_down = view->y_down};
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        sw_needs drawn = sw_needs_as_drawn(shaders, variant, number);
        cull.margins[number] = fmaxf(drawn.margin, 0) + drawn.reach;
    }
    return cull;
}

/* The depth test matches a sort only if every fragment is certain to be opaque or absent. */
static bool can_use_depth(const sw_renderer *renderer, const sw_variant *variant,
                          const sw_summary *summary, const sw_view *view) {
    const sw_shader_set *shaders = renderer->shaders;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        if (!summary->effects[number])
            continue;
        if (sw_needs_as_drawn(shaders, variant, number).per_pixel)
            return false;
    }
    return view->lend_depth && sw_view_is_flat(view) && !summary->translucent_color &&
           !summary->translucent_clip && (!renderer->gl || sw_gl_has_fine_depth(renderer->gl));
}

/* On a GPU, the depth test is used in place of a sort, to spare the CPU. A software rasteriser
 * spends longer on a hidden pixel than on a sort: in a dense scene it gains by meeting the front
 * sprites first, even if no order was asked for, and in a sparse one the depth buffer only costs.
 */
static void choose_order(sw_plan *plan, const sw_renderer *renderer, const sw_snapshot *store,
                         const sw_view *view) {
    sw_ordering asked = renderer->desc.ordering;
    bool ordered = sw_needs_ordering(store) && asked != SW_ORDERING_NONE;
    sw_list_order order = sw_list_order_for(view, ordered ? store->order : SW_ORDER_CREATION);
    /* The shader sees where a sprite is drawn, which with a shift is not what orders it. */
    bool by_keys = ordered && !store->kin;
    bool exact = allows_depth_order(renderer, &plan->variant) &&
                 (by_keys || renderer->is_software) &&
                 can_use_depth(renderer, &plan->variant, store->summary, view) &&
                 (!by_keys || sw_depth_keys_for(&plan->depth_keys, store, order.y_scale,
                                                sw_cull_near(store, &plan->list.cull)));
    bool front_first =
        exact && renderer->is_software && sw_cull_overdraw(store, plan->list.cull.view) > DENSE;
    bool depth_alone =
        exact && by_keys && !front_first && (!renderer->is_software || asked == SW_ORDERING_DEPTH);
    plan->variant.depth_order = front_first || depth_alone;
    plan->list.reversed = front_first;
    plan->list.order = depth_alone ? (sw_list_order){0} : order;
    plan->ordering = plan->variant.depth_order ? SW_ORDERING_DEPTH
                                               : (ordered ? SW_ORDERING_SORT : SW_ORDERING_NONE);
}

static void choose_tables(sw_plan *plan, const sw_shader_set *shaders) {
    plan->tables[SW_TABLE_SHAPES] = true;
    plan->tables[SW_TABLE_PARAMS] = plan->tables[SW_TABLE_IDS] =
        has_effects(&plan->variant) || plan->variant.has_lights || shaders->is_custom[SW_VERTEX] ||
        shaders->asks_for_sprite;
    plan->tables[SW_TABLE_PLAYHEADS] = plan->variant.shader_playback;
}

sw_plan sw_plan_frame(const sw_renderer *renderer, const sw_snapshot *store, const sw_view *view) {
    const sw_shader_set *shaders = renderer->shaders;
    sw_plan plan = {.variant = choose_variant(renderer, store, view)};
    plan.list.cull = choose_cull(shaders, &plan.variant, view);
    plan.list.allows_blanks = !shaders->is_custom[SW_VERTEX];
    choose_order(&plan, renderer, store, view);
    choose_tables(&plan, shaders);
    return plan;
}

sw_variant sw_variant_for_lights(const sw_variant *variant) {
    sw_variant made = *variant;
    made.draws_lights = true;
    made.lit = made.normals = made.all_per_pixel = made.pixel_aligned = false;
    return made;
}

sw_plan sw_plan_lights(const sw_renderer *renderer, const sw_snapshot *store,
                       const sw_plan *frame) {
    sw_plan plan = {sw_variant_for_lights(&frame->variant), .list.cull = frame->list.cull};
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        plan.variant.effects[number] =
            (renderer->prepared_effects[number] || renderer->lights.variant.effects[number] ||
             store->summary->light_effects[number]) &&
            sw_effect_exists(&renderer->shaders->effects[number]);
    plan.list.cull.only_lights = true;
    return plan;
}

sw_plan sw_plan_rehearsal(const sw_shader_set *shaders, const sw_variant *variant) {
    sw_plan plan = {.variant = *variant, .list.cull.view = sw_endless_box()};
    choose_tables(&plan, shaders);
    return plan;
}
