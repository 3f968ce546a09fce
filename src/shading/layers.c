/* Writes a stack as one effect: prepare_N, displace_N and effect_N, which call its layers' own.
 * The lowest layer that colours has the sprite's colour. Those above it have white, and read the
 * one below through shaders/sw_stack.glsl. */
#include "shading/assembler.h"

#include "base/memory.h"
#include "shading/globals.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct layer {
    const sw_effect *effect;
    int stack, index, number;
    sw_origin origin;
    bool is_upper; /* something below it colours */
    int first_param;
    char prepared[32]; /* where its s.prepared is kept; empty for the sprite's own varying */
} layer;

static const sw_effect *stack_of(const sw_assembler *work, int number) {
    return &work->set->effects[number == SW_OVERALL ? work->variant->overall : number];
}

static layer layer_of(const sw_assembler *work, int stack, int index) {
    const sw_effect *effects = work->set->effects;
    const uint8_t *numbers = stack_of(work, stack)->layers;
    const sw_effect *effect = &effects[numbers[index]];
    layer made = {effect,
                  stack,
                  index,
                  numbers[index],
                  {effect->file, effect->line},
                  .is_upper = stack == SW_OVERALL};
    for (int below = 0; below < index; below++) {
        made.is_upper |= effects[numbers[below]].colors;
        made.first_param += effect->params ? effects[numbers[below]].params : 0;
    }
    if (!effect->prepares)
        snprintf(made.prepared, sizeof made.prepared, "vec4(0.0)");
    else if (index || stack == SW_OVERALL)
        snprintf(made.prepared, sizeof made.prepared, "sw_prepared_%d",
                 index + (stack == SW_OVERALL ? SW_MAX_STACK : 0));
    return made;
}

void sw_declare_layer_varyings(sw_assembler *work, sw_origin origin) {
    bool declared[2][SW_MAX_STACK] = {{true}}; /* the first is v_prepared */
    for (int stack = 0; stack <= SW_OVERALL; stack++) {
        const sw_effect *effect = stack_of(work, stack);
        bool is_used = stack == SW_OVERALL || work->variant->effects[stack];
        for (int i = 0; is_used && sw_effect_exists(effect) && i < effect->layer_count; i++) {
            layer each = layer_of(work, stack, i);
            if (!each.effect->prepares || declared[stack == SW_OVERALL][i])
                continue;
            declared[stack == SW_OVERALL][i] = true;
            SW_ADD_LINE(work, origin, "flat %s vec4 %s;", work->stage == SW_VERTEX ? "out" : "in",
                        each.prepared);
        }
    }
}

/* Makes `s` what this layer is given. `prepared` is NULL where it has not been worked out yet. */
static void add_inputs(sw_assembler *work, const layer *each, const char *prepared) {
    SW_ADD_LINE(work, each->origin, "s.params = sw_params_from(%d);", each->first_param);
    SW_ADD_LINE(work, each->origin, "s.color = %s; s.prepared = %s;",
                each->is_upper && each->effect->colors ? "vec4(1.0)" : "sw_own_color",
                !prepared ? "vec4(0.0)" : (*prepared ? prepared : "sw_own_prepared"));
}

static void add_prepare(sw_assembler *work, int stack, sw_origin origin) {
    SW_ADD_LINE(work, origin, "#define SW_HAS_prepare_%d", stack);
    SW_ADD_LINE(work, origin,
                "vec4 prepare_%d(Sprite s) { vec4 sw_result = vec4(0.0); sw_own_color = s.color; "
                "sw_sprite_params = s.params;",
                stack);
    for (int i = 0; i < stack_of(work, stack)->layer_count; i++) {
        layer each = layer_of(work, stack, i);
        if (!each.effect->prepares)
            continue;
        const char *target = *each.prepared ? each.prepared : "sw_result";
        add_inputs(work, &each, NULL);
        SW_ADD_LINE(work, each.origin, "%s = vec4(0.0);", target);
        SW_ADD_LINE(work, each.origin, "#ifdef SW_HAS_prepare_%d", each.number);
        SW_ADD_LINE(work, each.origin, "%s = prepare_%d(s);", target, each.number);
        SW_ADD_LINE(work, each.origin, "#endif");
    }
    SW_ADD_LINE(work, origin, "return sw_result; }");
}

static void add_displace(sw_assembler *work, int stack, sw_origin origin) {
    SW_ADD_LINE(work, origin, "#define SW_HAS_displace_%d", stack);
    SW_ADD_LINE(work, origin,
                "vec2 displace_%d(Sprite s) { vec2 sw_result = vec2(0.0); sw_own_color = s.color; "
                "sw_own_prepared = s.prepared; sw_sprite_params = s.params;",
                stack);
    for (int i = 0; i < stack_of(work, stack)->layer_count; i++) {
        layer each = layer_of(work, stack, i);
        SW_ADD_LINE(work, each.origin, "#ifdef SW_HAS_displace_%d", each.number);
        add_inputs(work, &each, each.prepared);
        SW_ADD_LINE(work, each.origin, "sw_result += displace_%d(s);", each.number);
        SW_ADD_LINE(work, each.origin, "#endif");
    }
    SW_ADD_LINE(work, origin, "return sw_result; }");
}

/* Names that lead to the layer below: functions, which are copied, and macros, which need not be.
 */
typedef struct search {
    sw_names *functions;
    sw_names macros;
    bool failed;
} search;

static void add_name(search *found, sw_names *names, sw_token name) {
    if (sw_reserve(&names->items, &names->capacity, names->count + 1, sizeof name, NULL))
        names->items[names->count++] = name;
    else
        found->failed = true;
}

static bool leads_below(const search *found, sw_token code) {
    for (sw_token token = sw_word(code.start);
         token.length && token.start < code.start + code.length; token = sw_token_after(token))
        if (sw_names_hold(found->functions, token) || sw_names_hold(&found->macros, token))
            return true;
    return false;
}

static void search_file(search *found, const sw_shader_file *file) {
    for (int i = 0; i < file->declared.count; i++) {
        const sw_declaration *item = &file->declared.items[i];
        bool is_macro = item->kind == SW_DECLARES_MACRO;
        bool is_function = item->kind == SW_DECLARES_CODE && item->statement.length &&
                           sw_token_is(sw_token_after(item->name), "(");
        sw_names *names = is_macro ? &found->macros : found->functions;
        if ((is_macro || is_function) && !sw_names_hold(names, item->name) &&
            leads_below(found, is_macro ? sw_rest_of_directive(item->name) : item->statement))
            add_name(found, names, item->name);
    }
}

static bool is_part(const sw_shader_set *set, int file) {
    return file == set->parts[SW_PART_STACK] || file == set->parts[SW_PART_SHADERTOY];
}

/* The renderer's own files are searched only `with_parts`. */
static void search_files(search *found, const sw_shader_set *set, const bool *files,
                         bool with_parts) {
    for (int before = 0;
         !found->failed && before != found->functions->count + found->macros.count;) {
        before = found->functions->count + found->macros.count;
        for (int file = 0; file < set->sources.count; file++)
            if (files[file] && (with_parts || !is_part(set, file)))
                search_file(found, &set->sources.files[file]);
    }
}

static void add_globals(search *found, const sw_shader_files *sources, const sw_shader_file *file) {
    for (int i = 0; i < file->declared.count; i++)
        if (sw_global_type(sources, &file->declared.items[i]).length)
            add_name(found, found->functions, file->declared.items[i].name);
}

static bool list_functions(sw_copy *copy, const sw_shader_set *set, const sw_effect *effect,
                           const bool *files) {
    sw_names *functions = &copy->functions;
    search found = {.functions = functions};
    add_name(&found, &found.macros, sw_word("SW_BELOW"));
    add_name(&found, &found.macros, sw_word("iChannel0"));
    add_name(&found, functions, sw_word(effect->is_shadertoy ? "mainImage" : "effect"));
    search_files(&found, set, files, true);
    copy->leading_below = functions->count;
    for (int file = 0; file < set->sources.count; file++)
        if (files[file] && !is_part(set, file))
            add_globals(&found, &set->sources, &set->sources.files[file]);
    search_files(&found, set, files, false);
    free(found.macros.items);
    return !found.failed;
}

/* `files` are those to copy. Their macros are forgotten first, or include guards would hide them.
 */
static void write_copy(const sw_assembler *work, const layer *each, const sw_copy *copy,
                       bool *files) {
    sw_assembler copier = *work;
    copier.copy = copy;
    copier.included = files;
    for (int file = 0; file < work->set->sources.count; file++) {
        if (files[file])
            sw_undefine_macros(&copier, file);
        files[file] = !files[file];
    }
    sw_add_file(&copier, work->set->parts[SW_PART_STACK]);
    sw_add_effect_file(&copier, each->number);
}

static void add_copy(sw_assembler *work, const layer *each, sw_copy *copy) {
    const sw_shader_set *set = work->set;
    bool *files = sw_shader_files_tree(&set->sources, each->effect->file);
    if (files) {
        for (int file = 0; file < set->sources.count; file++)
            files[file] &= !work->ahead[file];
        files[set->parts[SW_PART_STACK]] = true;
        files[set->parts[SW_PART_SHADERTOY]] = each->effect->is_shadertoy;
    }
    if (files && list_functions(copy, set, each->effect, files))
        write_copy(work, each, copy, files);
    else
        work->out->text.failed = true;
    free(copy->functions.items);
    free(files);
}

/* `below` is a function, which draws as far as `margin` from the frame. */
static void add_layer_color(sw_assembler *work, const layer *each, const char *below, int margin) {
    sw_copy copy = {.suffix = ""};
    sw_origin origin = each->origin;
    if (each->is_upper) {
        snprintf(copy.suffix, sizeof copy.suffix, "_in%d_%d", each->stack, each->index);
        SW_ADD_LINE(work, origin, "#define SW_BELOW %s", below);
        SW_ADD_LINE(work, origin, "#define SW_BELOW_MARGIN (%d.0%s)", margin,
                    each->stack == SW_OVERALL ? " + sw_margin_of(sw_own_effect)" : "");
        add_copy(work, each, &copy);
        SW_ADD_LINE(work, origin, "#undef SW_BELOW");
        SW_ADD_LINE(work, origin, "#undef SW_BELOW_MARGIN");
    }
    SW_ADD_LINE(work, origin, "vec4 sw_layer_%d_%d(Sprite s) {", each->stack, each->index);
    add_inputs(work, each, each->prepared);
    SW_ADD_LINE(work, origin, "#ifdef SW_HAS_effect_%d", each->number);
    if (!each->effect->is_shadertoy)
        sw_add_resets(work, each->number, copy.suffix);
    SW_ADD_LINE(work, origin, "return effect_%d%s(s);", each->number, copy.suffix);
    SW_ADD_LINE(work, origin, "#else");
    SW_ADD_LINE(work, origin, "return sprite_texel%s(s, s.uv) * s.color;", copy.suffix);
    SW_ADD_LINE(work, origin, "#endif");
    SW_ADD_LINE(work, origin, "}");
}

static void add_color(sw_assembler *work, int stack, sw_origin origin) {
    char below[32] = "sw_own_layers";
    int margin = 0;
    if (stack == SW_OVERALL)
        SW_ADD_LINE(work, origin,
                    "vec4 %s(Sprite s) { s.params = sw_sprite_params; s.color = sw_own_color; "
                    "s.prepared = sw_own_prepared; "
                    "return sw_color_of(sw_own_effect, s); }",
                    below);
    for (int i = 0; i < stack_of(work, stack)->layer_count; i++) {
        layer each = layer_of(work, stack, i);
        if (!each.effect->colors)
            continue;
        add_layer_color(work, &each, below, margin);
        snprintf(below, sizeof below, "sw_layer_%d_%d", stack, i);
        margin += (int)each.effect->margin;
    }
    SW_ADD_LINE(work, origin, "#define SW_HAS_effect_%d", stack);
    SW_ADD_LINE(work, origin, "vec4 effect_%d(Sprite s) { return %s(s); }", stack, below);
}

void sw_add_stack(sw_assembler *work, int number) {
    const sw_effect *stack = stack_of(work, number);
    sw_origin origin = {stack->file, stack->line};
    if (work->stage == SW_VERTEX) {
        add_prepare(work, number, origin);
        add_displace(work, number, origin);
    } else if (stack->colors) {
        add_color(work, number, origin);
    }
}
