/* Writes the functions by which sprite.vert and sprite.frag reach a sprite's effect. */
#include "shading/assembler.h"

#include <stdio.h>
#include <string.h>

/* What a dispatcher returns for each effect. */
typedef enum answer { MARGIN, FORM, ADDS, RUNS_PER_PIXEL, PREPARE, DISPLACE, COLOR } answer;

static const struct {
    const char *type, *parameters;
    const char *hook; /* without which an effect has no answer, or NULL */
    const char *otherwise;
} answers[] = {
    [MARGIN] = {"float", "int n", NULL, "-1.0"},
    [FORM] = {"bvec3", "int n", NULL, "bvec3(false)"},
    [ADDS] = {"bool", "int n", NULL, "false"},
    [RUNS_PER_PIXEL] = {"bool", "int n", "effect", "false"},
    [PREPARE] = {"vec4", "int n, Sprite s", "prepare", "vec4(0.0)"},
    [DISPLACE] = {"vec2", "int n, Sprite s", "displace", "vec2(0.0)"},
    [COLOR] = {"vec4", "int n, Sprite s", "effect", "vec4(0.0)"},
};

static bool uses(const sw_assembler *work, int number) {
    return work->variant->effects[number] && sw_effect_exists(&work->set->effects[number]);
}

/* NULL if there is none. */
static const sw_effect *overall_of(const sw_assembler *work) {
    const sw_effect *overall = &work->set->effects[work->variant->overall];
    return sw_effect_exists(overall) ? overall : NULL;
}

static bool has_answer(const sw_assembler *work, answer kind, int number) {
    const sw_effect *own = &work->set->effects[number];
    sw_effect drawn = sw_fetches_under_overall(work)
                          ? *own
                          : sw_effect_as_drawn(work->set, work->variant, number);
    bool per_pixel = sw_runs_per_pixel(&drawn, work->variant);
    const bool has[] = {[MARGIN] = true,
                        [FORM] = !per_pixel && sw_form_is_simple(drawn.form),
                        [ADDS] = own->adds,
                        [RUNS_PER_PIXEL] = per_pixel,
                        [PREPARE] = own->prepares,
                        [DISPLACE] = own->displaces,
                        [COLOR] = per_pixel && own->colors};
    return has[kind];
}

static void add_case(sw_assembler *work, answer kind, int number) {
    const sw_effect *effect = &work->set->effects[number];
    sw_origin origin = {effect->file, effect->line};
    const char *hook = kind == RUNS_PER_PIXEL && !effect->colors ? NULL : answers[kind].hook;
    if (hook)
        SW_ADD_LINE(work, origin, "#ifdef SW_HAS_%s_%d", hook, number);
    bool resets = kind == COLOR && work->has_layers && !effect->is_stack && !effect->is_shadertoy;
    if (resets) {
        SW_ADD_LINE(work, origin, "if (n == %d) {", number);
        sw_add_resets(work, number, "");
        SW_ADD_LINE(work, origin, "}");
    }
    sw_text_print(&work->out->text, "if (n == %d) sw_result = ", number);
    if (kind == MARGIN)
        SW_ADD_LINE(work, origin, "%d.0;", (int)effect->margin);
    else if (kind == FORM)
        SW_ADD_LINE(work, origin, "bvec3(%d, %d, %d);", effect->form.wraps, effect->form.picks_cell,
                    effect->form.lit);
    else if (kind == ADDS || kind == RUNS_PER_PIXEL)
        SW_ADD_LINE(work, origin, "true;");
    else
        SW_ADD_LINE(work, origin, "%s_%d(s);", answers[kind].hook, number);
    if (hook)
        SW_ADD_LINE(work, origin, "#endif");
}

/* A binary search, at most 9 ifs deep. A chain of "if (n == k) return" would be as deep as it is
 * long, since compilers turn what follows a return into an else, and llvmpipe silently ignores
 * conditions past a depth of 80 (LP_MAX_TGSI_NESTING). */
static void add_cases(sw_assembler *work, sw_origin origin, answer kind, const int *numbers,
                      int count) {
    if (count == 1)
        add_case(work, kind, numbers[0]);
    if (count <= 1)
        return;
    int half = count / 2;
    SW_ADD_LINE(work, origin, "if (n < %d) {", numbers[half]);
    add_cases(work, origin, kind, numbers, half);
    SW_ADD_LINE(work, origin, "} else {");
    add_cases(work, origin, kind, numbers + half, count - half);
    SW_ADD_LINE(work, origin, "}");
}

/* Declares sw_result, and gives it the answer for the sprite's own effect. */
static void add_search(sw_assembler *work, sw_origin origin, answer kind, const char *otherwise) {
    int numbers[SW_MAX_EFFECTS], count = 0;
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if (uses(work, number) && has_answer(work, kind, number))
            numbers[count++] = number;
    SW_ADD_LINE(work, origin, "%s sw_result = %s;", answers[kind].type, otherwise);
    add_cases(work, origin, kind, numbers, count);
}

/* Edited shaders of release 1.0.0 do not fill in s.world. */
static void fill_in_world(sw_assembler *work, sw_origin origin) {
    const sw_shader_set *set = work->set;
    if (!set->sources.keep_old_copies &&
        !strstr(set->sources.files[set->roots[work->stage]].code, ".world"))
        SW_ADD_LINE(work, origin, "s.world = %s;",
                    work->stage == SW_VERTEX ? "s.position" : "sw_pixel_in_world()");
}

static void begin(sw_assembler *work, sw_origin origin, answer kind, const char *name) {
    SW_ADD_LINE(work, origin, "%s %s(%s) {", answers[kind].type, name, answers[kind].parameters);
}

/* `result` may use sw_result. */
static void add_dispatcher(sw_assembler *work, sw_origin origin, answer kind, const char *name,
                           const char *result) {
    begin(work, origin, kind, name);
    if (kind == PREPARE || kind == DISPLACE)
        fill_in_world(work, origin);
    add_search(work, origin, kind, answers[kind].otherwise);
    SW_ADD_LINE(work, origin, "return %s; }", result);
}

void sw_add_blend_dispatcher(sw_assembler *work, sw_origin origin) {
    const sw_effect *overall = overall_of(work);
    add_dispatcher(work, origin, ADDS, "sw_effect_adds",
                   overall && overall->adds ? "true" : "sw_result");
}

static void add_vertex_dispatchers(sw_assembler *work, sw_origin origin) {
    const sw_effect *overall = overall_of(work);
    char margin[48] = "sw_result", prepared[48] = "sw_result", moved[48] = "sw_result";
    if (overall) {
        sw_add_stack(work, SW_OVERALL);
        snprintf(margin, sizeof margin, "max(sw_result, 0.0) + %d.0",
                 overall->colors ? (int)overall->margin : 0);
        snprintf(prepared, sizeof prepared, "(prepare_%d(s), sw_result)", SW_OVERALL);
        snprintf(moved, sizeof moved, "sw_result + displace_%d(s)", SW_OVERALL);
    }
    add_dispatcher(work, origin, MARGIN, "effect_margin", margin);
    add_dispatcher(work, origin, FORM, "sw_effect_form", "sw_result");
    add_dispatcher(work, origin, PREPARE, "effect_prepare", prepared);
    add_dispatcher(work, origin, DISPLACE, "effect_displace", moved);
}

/* The colour of a sprite that runs no effect() of its own, where that can be asked for. */
static const char *plain_color(const sw_assembler *work) {
    const sw_effect *overall = overall_of(work);
    if (sw_fetches_under_overall(work))
        return "straight(sw_plain_pixel)";
    if (work->variant->whole_frames || (overall && overall->colors))
        return "sprite_texel(s, s.uv) * s.color";
    return answers[COLOR].otherwise;
}

static void add_fragment_dispatchers(sw_assembler *work, sw_origin origin) {
    sw_effect plain = sw_effect_as_drawn(work->set, work->variant, SW_EFFECT_NONE);
    bool always = work->variant->all_per_pixel || sw_runs_per_pixel(&plain, work->variant);
    add_dispatcher(work, origin, RUNS_PER_PIXEL, "has_effect", always ? "true" : "sw_result");

    begin(work, origin, COLOR, "sw_color_of");
    add_search(work, origin, COLOR, plain_color(work));
    SW_ADD_LINE(work, origin, "return sw_result; }");
    if (plain.colors) {
        add_dispatcher(work, origin, MARGIN, "sw_margin_of", "max(sw_result, 0.0)");
        sw_add_stack(work, SW_OVERALL);
    }

    SW_ADD_LINE(work, origin, "#undef discard");
    begin(work, origin, COLOR, "effect_color");
    fill_in_world(work, origin);
    SW_ADD_LINE(work, origin,
                "sw_own_effect = n; sw_own_color = s.color; sw_own_prepared = s.prepared; "
                "sw_sprite_params = s.params;");
    if (plain.colors)
        SW_ADD_LINE(work, origin, "vec4 sw_result = effect_%d(s);", SW_OVERALL);
    else
        SW_ADD_LINE(work, origin, "vec4 sw_result = sw_color_of(n, s);");
    SW_ADD_LINE(work, origin, "if (sw_discarded) discard; return sw_result; }");
}

/* Marks the files that are in use, alone or as layers. Returns whether any is a layer. */
static bool list_files(const sw_assembler *work, bool wanted[SW_MAX_EFFECTS]) {
    bool has_layers = overall_of(work);
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const sw_effect *effect = &work->set->effects[number];
        if (!uses(work, number) && effect != overall_of(work))
            continue;
        has_layers |= effect->is_stack;
        for (int layer = 0; layer < effect->layer_count; layer++)
            wanted[effect->layers[layer]] = true;
    }
    return has_layers;
}

void sw_add_effects(sw_assembler *work, sw_origin origin) {
    const sw_shader_set *set = work->set;
    if (work->has_effects)
        return;
    work->has_effects = true;
    sw_add_file(work, set->parts[SW_PART_EFFECTS]);
    memcpy(work->ahead, work->included, (size_t)set->sources.count * sizeof(bool));
    bool wanted[SW_MAX_EFFECTS] = {false};
    work->has_layers = list_files(work, wanted) && work->stage == SW_FRAGMENT;
    if (work->has_layers)
        SW_ADD_LINE(work, origin, "#define discard sw_discarded = true");
    sw_declare_layer_varyings(work, origin);
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if (wanted[number] && sw_effect_runs_in(&set->effects[number], work->stage))
            sw_add_effect_file(work, number);
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if (uses(work, number) && set->effects[number].is_stack)
            sw_add_stack(work, number);
    if (work->stage == SW_VERTEX)
        add_vertex_dispatchers(work, origin);
    else
        add_fragment_dispatchers(work, origin);
}
