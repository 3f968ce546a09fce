/* Writes the functions by which the library reaches a sprite's effect, given its number:
 *
 *   both stages   sw_quad_margin, sw_has_window, sw_is_lit, sw_adds, sw_runs_per_pixel
 *   vertex        sw_prepare, sw_window, sw_displace, sw_brightness
 *   fragment      sw_color
 *
 * Every effect is a stack here, of one layer or more, and the overall effect lies above them all.
 */
#include "shading/assembler.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

/* The overall effect may be a sprite's own as well, so as a stack it goes by this number. */
enum { OVERALL = SW_MAX_EFFECTS };

/* Varyings for s.prepared. A layer that gets none runs its prepare() for each pixel. */
enum { PREPARED_SLOTS = 3 };

/* Light takes one, and normals another. */
static int prepared_slots(const sw_assembler *work) {
    const sw_variant *variant = work->variant;
    return PREPARED_SLOTS - (sw_lights_pixels(variant) || variant->draws_lights) - variant->normals;
}

typedef struct layer {
    const sw_effect *effect;
    int stack, index, number;
    sw_origin origin;
    bool is_upper; /* something below it shades */
    int first_param;
    int slot; /* of its s.prepared, if it prepares; PREPARED_SLOTS or more for none */
} layer;

typedef struct expression {
    char text[256];
} expression;

static const sw_effect *stack_of(const sw_assembler *work, int stack) {
    return &work->set->effects[stack == OVERALL ? work->variant->overall : stack];
}

/* 0 for a stack that is not in use. */
static int layers_in(const sw_assembler *work, int stack) {
    bool is_used = stack == OVERALL || work->variant->effects[stack];
    return is_used && sw_effect_exists(stack_of(work, stack)) ? stack_of(work, stack)->layer_count
                                                              : 0;
}

static layer layer_of(const sw_assembler *work, int stack, int index) {
    const sw_effect *effects = work->set->effects;
    const uint8_t *numbers = stack_of(work, stack)->layers;
    const sw_effect *effect = &effects[numbers[index]];
    const int last_slot = SW_MAX(prepared_slots(work) - 1, 1);
    layer made = {effect,
                  stack,
                  index,
                  numbers[index],
                  {effect->file, effect->line},
                  .is_upper = stack == OVERALL,
                  .slot = stack == OVERALL ? last_slot : 0};
    for (int below = 0; below < index; below++) {
        made.is_upper |= sw_shades(effects[numbers[below]].needs);
        made.first_param += effect->params ? effects[numbers[below]].params : 0;
        made.slot += effects[numbers[below]].needs.prepares;
    }
    /* The last slot is the overall effect's, if it wants one. */
    if (stack != OVERALL && layers_in(work, OVERALL) && stack_of(work, OVERALL)->needs.prepares)
        made.slot += made.slot >= last_slot;
    made.slot = made.slot < prepared_slots(work) ? made.slot : PREPARED_SLOTS;
    return made;
}

/* The Sprite that a layer is given, with `prepared` as its s.prepared. */
static expression sprite_with(const layer *each, const char *prepared) {
    expression made;
    snprintf(made.text, sizeof made.text, "sw_as_layer(s, %d, %s, %.160s)", each->first_param,
             each->is_upper && sw_shades(each->effect->needs) ? "true" : "false", prepared);
    return made;
}

static expression call_of_prepare(const layer *each) {
    expression made;
    snprintf(made.text, sizeof made.text, "prepare_%d(sw_as_whole(%.100s))", each->number,
             sprite_with(each, "vec4(0.0)").text);
    return made;
}

/* Where its s.prepared is found. */
static expression prepared_of(const layer *each) {
    expression made = {"vec4(0.0)"};
    if (each->effect->needs.prepares && each->slot >= PREPARED_SLOTS)
        made = call_of_prepare(each);
    else if (each->effect->needs.prepares)
        snprintf(made.text, sizeof made.text, each->slot ? "sw_prepared_%d" : "sw_own.prepared",
                 each->slot);
    return made;
}

static expression sprite_of(const layer *each) {
    return sprite_with(each, prepared_of(each).text);
}

/* ---- Choosing by number ---- */

/* Writes the statements for one stack, which may be none. */
typedef void add_case(sw_assembler *work, int stack);

/* A binary search, at most 9 ifs deep. A chain of "if (n == k) return" would be as deep as it is
 * long, since compilers turn what follows a return into an else, and llvmpipe silently ignores
 * conditions past a depth of 80 (LP_MAX_TGSI_NESTING). */
static void add_cases(sw_assembler *work, sw_origin origin, add_case *add, const int *numbers,
                      int count) {
    if (count == 1) {
        SW_ADD_LINE(work, origin, "if (n == %d) {", numbers[0]);
        add(work, numbers[0]);
    } else {
        SW_ADD_LINE(work, origin, "if (n < %d) {", numbers[count / 2]);
        add_cases(work, origin, add, numbers, count / 2);
        SW_ADD_LINE(work, origin, "} else {");
        add_cases(work, origin, add, numbers + count / 2, count - count / 2);
    }
    SW_ADD_LINE(work, origin, "}");
}

/* Each case is written and taken back first, to leave out those that have nothing. */
static void add_search(sw_assembler *work, sw_origin origin, add_case *add) {
    int numbers[SW_MAX_EFFECTS], count = 0;
    sw_assembly *out = work->out;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const int length = out->text.length, lines = out->lines;
        if (layers_in(work, number))
            add(work, number);
        if (out->lines > lines)
            numbers[count++] = number;
        out->text.length = length;
        out->lines = lines;
    }
    if (count)
        add_cases(work, origin, add, numbers, count);
}

/* ---- What each effect declares ---- */

typedef enum trait { MARGIN, HAS_WINDOW, IS_LIT, PER_PIXEL, ADDS } trait;

static int trait_of(const sw_assembler *work, trait which, int number) {
    const sw_needs own = sw_needs_of(work->set, number);
    const sw_needs drawn = sw_needs_as_drawn(work->set, work->variant, number);
    /* A window would fill a margin, unless the pixels are coloured anew. */
    const int traits[] = {[MARGIN] = drawn.has_window && !drawn.per_pixel ? 0 : (int)drawn.margin,
                          [HAS_WINDOW] = own.has_window,
                          [IS_LIT] = sw_needs_stacked(SW_NO_NEEDS, own, false).is_lit ||
                                     (work->set->effects[number].is_stack && own.is_lit),
                          [PER_PIXEL] =
                              drawn.per_pixel || (work->variant->all_per_pixel && !number),
                          [ADDS] = drawn.adds};
    return traits[which];
}

/* Selections have no depth, so a list of them serves. */
static void add_lookup(sw_assembler *work, sw_origin origin, trait which, const char *name) {
    const char *type = which == MARGIN ? "float" : "bool";
    int plain = trait_of(work, which, SW_EFFECT_NONE);
    SW_ADD_LINE(work, origin, "%s %s(int n) { %s sw_result = %s(%d);", type, name, type, type,
                plain);
    for (int number = 1; number < SW_MAX_EFFECTS && !(which == PER_PIXEL && plain); number++)
        if (layers_in(work, number) && trait_of(work, which, number) != plain)
            SW_ADD_LINE(work, origin, "sw_result = n == %d ? %s(%d) : sw_result;", number, type,
                        trait_of(work, which, number));
    SW_ADD_LINE(work, origin, "return sw_result; }");
}

void sw_add_blend_lookup(sw_assembler *work, sw_origin origin) {
    add_lookup(work, origin, ADDS, "sw_effect_adds");
}

void sw_add_effect_switches(sw_assembler *work, sw_origin origin) {
    bool has_effects = false, windows = false, parts = false, prepares = false, lights = false;
    for (int stack = 0; stack <= OVERALL; stack++) {
        int number = stack % OVERALL; /* the overall effect is on plain sprites too */
        if (number && !layers_in(work, number))
            continue;
        sw_needs drawn = sw_needs_as_drawn(work->set, work->variant, number);
        parts |= drawn.has_window || (drawn.margin >= 0 && !drawn.per_pixel);
        lights |= trait_of(work, IS_LIT, number);
        prepares |= sw_needs_of(work->set, number).prepares;
        for (int i = 0; i < layers_in(work, stack); i++) {
            has_effects = true;
            windows |= layer_of(work, stack, i).effect->needs.has_window;
        }
    }
    SW_ADD_LINE(work, origin, "#define SW_EFFECTS %s", has_effects ? "true" : "false");
    SW_ADD_LINE(work, origin, "#define SW_HAS_EFFECTS %d", has_effects);
    SW_ADD_LINE(work, origin, "#define SW_WINDOWS %d", windows);
    SW_ADD_LINE(work, origin, "#define SW_PARTS %d", parts);
    SW_ADD_LINE(work, origin, "#define SW_LIT_PORTS %d",
                lights && !sw_lights_pixels(work->variant) && !work->variant->draws_lights);
    SW_ADD_LINE(work, origin, "#define SW_PREPARES %d", prepares);
    SW_ADD_LINE(work, origin, "#define SW_PASSES_SPRITE %d",
                sw_passes_sprite(work->set, work->variant));
}

/* ---- The effects' code ---- */

static void add_plain_copy(sw_assembler *work, int number);

static void add_lenders(sw_assembler *work, int borrower) {
    for (int lender = 0; lender < SW_MAX_EFFECTS; lender++)
        if (work->set->borrows[borrower][lender])
            add_plain_copy(work, lender);
}

/* The copy that reads the frame. */
static void add_plain_copy(sw_assembler *work, int number) {
    if (work->has_plain_copy[number])
        return;
    work->has_plain_copy[number] = true;
    add_lenders(work, number);
    sw_copy copy = {.effect = number};
    snprintf(copy.suffix, sizeof copy.suffix, "_%d", number);
    sw_add_copy(work, &copy);
}

/* Whether its sprite_texel reads something other than the frame as it is. */
static bool reads_below(const layer *each) {
    const sw_needs needs = each->effect->needs;
    return each->is_upper ? sw_shades(needs) : needs.has_window && needs.per_pixel;
}

static bool needs_plain_copy(const sw_assembler *work, const layer *each) {
    const sw_needs needs = each->effect->needs;
    if (work->stage == SW_VERTEX)
        return needs.prepares || needs.displaces || needs.brightens ||
               (needs.has_window && !each->is_upper);
    return (needs.per_pixel && !reads_below(each)) || (needs.has_window && each->is_upper) ||
           (needs.prepares && each->slot >= PREPARED_SLOTS && sw_shades(needs));
}

/* ---- The vertex stage ---- */

static void add_prepares(sw_assembler *work, int stack) {
    for (int i = 0; i < layers_in(work, stack); i++) {
        layer each = layer_of(work, stack, i);
        if (each.effect->needs.prepares && each.slot < PREPARED_SLOTS)
            SW_ADD_LINE(work, each.origin, "%s = %s;",
                        each.slot ? prepared_of(&each).text : "sw_result",
                        call_of_prepare(&each).text);
    }
}

static void add_window(sw_assembler *work, int stack) {
    for (int i = 0; i < layers_in(work, stack); i++) {
        layer each = layer_of(work, stack, i);
        if (each.effect->needs.has_window && !each.is_upper)
            SW_ADD_LINE(work, each.origin, "sw_result = window_%d(sw_as_whole(%s));", each.number,
                        sprite_of(&each).text);
    }
}

static void add_displaces(sw_assembler *work, int stack) {
    for (int i = 0; i < layers_in(work, stack); i++) {
        layer each = layer_of(work, stack, i);
        if (each.effect->needs.displaces)
            SW_ADD_LINE(work, each.origin, "sw_result += displace_%d(%s);", each.number,
                        sprite_of(&each).text);
    }
}

static void add_brightnesses(sw_assembler *work, int stack) {
    for (int i = 0; i < layers_in(work, stack); i++) {
        layer each = layer_of(work, stack, i);
        if (each.effect->needs.brightens)
            SW_ADD_LINE(work, each.origin, "sw_result *= brightness_%d(sw_as_whole(%s));",
                        each.number, sprite_of(&each).text);
    }
}

/* `first` is its value where no hook gives one, and begins with its type. */
static void add_hook(sw_assembler *work, sw_origin origin, const char *name, const char *first,
                     add_case *add) {
    SW_ADD_LINE(work, origin, "%.4s %s(int n, Sprite s) { sw_own = s; %.4s sw_result = %s;", first,
                name, first, first);
    add_search(work, origin, add);
    add(work, OVERALL);
    SW_ADD_LINE(work, origin, "return sw_result; }");
}

/* ---- The fragment stage ---- */

/* `below` is a function that draws as far as `margin` from the frame. It becomes this layer's. */
static void add_layer(sw_assembler *work, const layer *each, expression *below,
                      const char *margin) {
    sw_origin origin = each->origin;
    sw_copy copy = {.effect = each->number, .reads_below = reads_below(each)};
    snprintf(copy.suffix, sizeof copy.suffix, copy.reads_below ? "_%d_%d_%d" : "_%d", each->number,
             each->stack, each->index);
    if (each->is_upper && each->effect->needs.has_window) {
        SW_ADD_LINE(work, origin,
                    "vec4 sw_windowed%s(Sprite s) { return %s(sw_through_window(s, "
                    "window_%d(sw_as_whole(%s)))); }",
                    copy.suffix, below->text, each->number, sprite_of(each).text);
        snprintf(below->text, sizeof below->text, "sw_windowed%s", copy.suffix);
        margin = "0.0";
    }
    if (copy.reads_below) {
        add_lenders(work, each->number);
        SW_ADD_LINE(work, origin, "#define SW_BELOW %s", below->text);
        SW_ADD_LINE(work, origin, "#define SW_BELOW_MARGIN (%s)", margin);
        sw_add_copy(work, &copy);
        SW_ADD_LINE(work, origin, "#undef SW_BELOW");
        SW_ADD_LINE(work, origin, "#undef SW_BELOW_MARGIN");
    }
    snprintf(below->text, sizeof below->text, "sw_layer_%d_%d", each->stack, each->index);
    SW_ADD_LINE(work, origin, "vec4 %s(Sprite s) { return sw_effect%s(%s); }", below->text,
                copy.suffix, sprite_of(each).text);
}

/* Defines sw_stack_N. */
static void add_stack(sw_assembler *work, int stack) {
    expression below = {"sw_frame_color"}, margin = {"0.0"};
    int texels = 0;
    if (stack == OVERALL) {
        below = (expression){"sw_own_layers"};
        /* The quad has the overall effect's margin too. */
        texels = -(int)sw_needs_stacked(SW_NO_NEEDS, stack_of(work, stack)->needs, true).margin;
    }
    for (int i = 0; i < layers_in(work, stack); i++) {
        layer each = layer_of(work, stack, i);
        const sw_needs needs = each.effect->needs;
        snprintf(margin.text, sizeof margin.text, "%d.0%s", texels,
                 stack == OVERALL ? " + sw_quad_margin(sw_own_number)" : "");
        if (needs.per_pixel || reads_below(&each))
            add_layer(work, &each, &below, margin.text);
        else if (sw_shades(needs))
            below = (expression){"sw_plain_color"};
        texels += needs.per_pixel ? (int)needs.margin : 0;
    }
    const sw_effect *top = stack_of(work, stack);
    SW_ADD_LINE(work, ((sw_origin){top->file, top->line}),
                "vec4 sw_stack_%d(Sprite s) { return %s(s); }", stack, below.text);
}

static void add_color(sw_assembler *work, int stack) {
    const sw_effect *effect = stack_of(work, stack);
    if (effect->needs.per_pixel)
        SW_ADD_LINE(work, ((sw_origin){effect->file, effect->line}), "sw_result = sw_stack_%d(s);",
                    stack);
}

static void add_colors(sw_assembler *work, sw_origin origin) {
    bool has_overall = layers_in(work, OVERALL) && sw_shades(stack_of(work, OVERALL)->needs);
    for (int stack = 0; stack < OVERALL; stack++)
        if (layers_in(work, stack) && stack_of(work, stack)->needs.per_pixel)
            add_stack(work, stack);
    SW_ADD_LINE(work, origin,
                "vec4 sw_own_layers(Sprite s) { int n = sw_own_number; vec4 sw_result = %s;",
                has_overall ? "sw_plain_color(s)" : "vec4(0.0)");
    add_search(work, origin, add_color);
    SW_ADD_LINE(work, origin, "return sw_result; }");
    if (has_overall)
        add_stack(work, OVERALL);
    SW_ADD_LINE(work, origin, "#undef discard");
    SW_ADD_LINE(work, origin,
                "vec4 sw_color(int n, Sprite s) { sw_own = s; sw_own_number = n; "
                "vec4 sw_result = %s(s); if (sw_discarded) discard; return sw_result; }",
                has_overall ? "sw_stack_256" : "sw_own_layers");
    _Static_assert(OVERALL == 256, "the name above");
}

void sw_add_generated(sw_assembler *work, sw_origin origin) {
    if (work->has_generated)
        return;
    work->has_generated = true;
    memcpy(work->ahead, work->included, (size_t)work->set->sources.count * sizeof(bool));
    add_lookup(work, origin, MARGIN, "sw_quad_margin");
    add_lookup(work, origin, HAS_WINDOW, "sw_has_window");
    add_lookup(work, origin, IS_LIT, "sw_is_lit");
    add_lookup(work, origin, ADDS, "sw_adds");
    add_lookup(work, origin, PER_PIXEL, "sw_runs_per_pixel");

    bool is_declared[PREPARED_SLOTS] = {true}; /* the first travels as the sprite's s.prepared */
    for (int stack = 0; stack <= OVERALL; stack++)
        for (int i = 0; i < layers_in(work, stack); i++) {
            layer each = layer_of(work, stack, i);
            work->has_layers |= work->stage == SW_FRAGMENT && reads_below(&each);
            if (!each.effect->needs.prepares || each.slot >= PREPARED_SLOTS ||
                is_declared[each.slot])
                continue;
            is_declared[each.slot] = true;
            SW_ADD_LINE(work, origin, "flat SW_VARYING vec4 sw_prepared_%d;", each.slot);
        }
    if (work->has_layers)
        SW_ADD_LINE(work, origin, "#define discard sw_discarded = true");
    add_lenders(work, SW_EFFECT_NONE);
    for (int stack = 0; stack <= OVERALL; stack++)
        for (int i = 0; i < layers_in(work, stack); i++) {
            layer each = layer_of(work, stack, i);
            if (needs_plain_copy(work, &each))
                add_plain_copy(work, each.number);
        }

    if (work->stage == SW_FRAGMENT) {
        add_colors(work, origin);
        return;
    }
    add_hook(work, origin, "sw_prepare", "vec4(0.0)", add_prepares);
    add_hook(work, origin, "sw_window", "vec4(1.0, 1.0, 0.0, 0.0)", add_window);
    add_hook(work, origin, "sw_displace", "vec2(0.0)", add_displaces);
    add_hook(work, origin, "sw_brightness", "vec3(1.0)", add_brightnesses);
}
