#include "shading/assembler.h"

#include "base/memory.h"
#include "shading/es.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Files that both stages include may use what only a fragment shader has. */
static const struct {
    const char *name, *rest;
} vertex_stand_ins[] = {{"discard", ""},
                        {"dFdx", "(v) ((v) * 0.0)"},
                        {"dFdy", "(v) ((v) * 0.0)"},
                        {"fwidth", "(v) ((v) * 0.0)"},
                        {"gl_FragCoord", " vec4(0.0)"},
                        {"gl_FrontFacing", " true"}};

sw_needs sw_needs_as_drawn(const sw_shader_set *set, const sw_variant *variant, int number) {
    sw_needs drawn =
        sw_needs_stacked(sw_needs_of(set, number), sw_needs_of(set, variant->overall), true);
    drawn.margin =
        set->needs.margin < 0 ? drawn.margin : fmaxf(drawn.margin, 0) + set->needs.margin;
    drawn.reach += set->needs.reach;
    return drawn;
}

bool sw_passes_sprite(const sw_shader_set *set, const sw_variant *variant) {
    bool passes = set->asks_for_sprite || sw_shades(sw_needs_of(set, variant->overall));
    for (int number = 0; number < SW_MAX_EFFECTS && !passes; number++)
        passes = variant->effects[number] && sw_needs_of(set, number).per_pixel;
    return passes;
}

void sw_variant_owners(const sw_shader_set *set, const sw_variant *variant,
                       bool owners[SW_MAX_EFFECTS]) {
    memset(owners, false, SW_MAX_EFFECTS);
    owners[SW_EFFECT_NONE] = owners[variant->pass] = true;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const sw_effect *effect = &set->effects[number];
        bool is_used = variant->effects[number] || number == variant->overall;
        for (int i = 0; is_used && sw_effect_exists(effect) && i < effect->layer_count; i++)
            owners[effect->layers[i]] = true;
    }
}

/* The stage's own, unless it has none or names GLSL ES, which desktop GL need not take. */
static void add_version(sw_assembler *work, int root) {
    const char *code = work->set->sources.files[root].code;
    for (sw_token line = sw_token_before(code); (line = sw_directive_after(line)).length;) {
        sw_token keyword = sw_directive_keyword(line), number = sw_token_after(keyword);
        if (!sw_token_is(keyword, "version"))
            continue;
        if (sw_token_is(number, "100") || sw_token_is(sw_token_after(number), "es"))
            break;
        SW_ADD_LINE(work, ((sw_origin){root, keyword.line}), "%.*s", (int)strcspn(line.start, "\n"),
                    line.start);
        return;
    }
    SW_ADD_LINE(work, ((sw_origin){root, 1}), "#version 330 core");
}

/* They must come before all code. None is required: code from WebGL asks for extensions that are
 * core here, and code that needs a missing one fails at the line that uses it. */
static void add_extensions(sw_assembler *work, int file) {
    const sw_shader_file *source = &work->set->sources.files[file];
    int directives = 0;
    /* GLSL ES 3.00 has packHalf2x16 and its like, so a shader from the page may call them. */
    if (!work->out->is_es && strstr(source->code, "2x16"))
        SW_ADD_LINE(work, ((sw_origin){file, 1}),
                    "#extension GL_ARB_shading_language_packing : enable");
    for (sw_token line = sw_token_before(source->code); (line = sw_directive_after(line)).length;) {
        sw_token keyword = sw_directive_keyword(line), name = sw_token_after(keyword);
        if (source->liveness[directives++] != SW_DEAD && sw_token_is(keyword, "extension") &&
            !strncmp(name.start, "GL_", 3) &&
            !sw_token_is(sw_token_after(sw_token_after(name)), "disable"))
            SW_ADD_LINE(work, ((sw_origin){file, keyword.line}), "#extension %.*s : enable",
                        name.length, name.start);
    }
}

static bool is_mentioned(const sw_shader_files *sources, const char *name) {
    for (int i = 0; i < sources->count; i++)
        if (strstr(sources->files[i].code, name))
            return true;
    return false;
}

static void add_switches(sw_assembler *work, sw_origin origin) {
    const sw_variant *variant = work->variant;
    SW_ADD_LINE(work, origin, "#define SW_%s_STAGE",
                work->stage == SW_VERTEX ? "VERTEX" : "FRAGMENT");
    sw_add_effect_switches(work, origin);
    const struct {
        const char *name;
        bool on;
    } switches[] = {{"LINEAR", variant->linear},
                    {"SHADER_PLAYBACK", variant->shader_playback},
                    {"DEPTH_ORDER", variant->depth_order},
                    {"ROTATES", variant->rotates},
                    {"PAGES", variant->pages},
                    {"PIXEL_ALIGNED", variant->pixel_aligned}};
    for (int i = 0; i < SW_COUNT_OF(switches); i++)
        SW_ADD_LINE(work, origin, "#define SW_%s %s", switches[i].name,
                    switches[i].on ? "true" : "false");
    const bool is_lit = sw_lights_pixels(variant);
    SW_ADD_LINE(work, origin, "#define SW_LIT %d", is_lit);
    SW_ADD_LINE(work, origin, "#define SW_LIT_FRAME %d", variant->lit || variant->draws_lights);
    SW_ADD_LINE(work, origin, "#define SW_NORMALS %d", is_lit && variant->normals);
    SW_ADD_LINE(work, origin, "#define SW_HAS_LIGHTS %d", variant->has_lights);
    SW_ADD_LINE(work, origin, "#define SW_DRAWS_LIGHTS %d", variant->draws_lights);
    SW_ADD_LINE(work, origin, "#define SW_DIRECTIONS %d", variant->directions);
    for (int i = 0; work->stage == SW_VERTEX && i < SW_COUNT_OF(vertex_stand_ins); i++)
        if (is_mentioned(&work->set->sources, vertex_stand_ins[i].name))
            SW_ADD_LINE(work, origin, "#define %s%s", vertex_stand_ins[i].name,
                        vertex_stand_ins[i].rest);
}

const sw_declaration *sw_output_of(const sw_shader_file *file) {
    for (int i = 0; i < file->declared.count; i++) {
        const sw_declaration *item = &file->declared.items[i];
        if (item->kind == SW_DECLARES_IN_OUT && sw_liveness_of(file, item) != SW_DEAD &&
            sw_has_word(item->statement, "out") && sw_has_word(item->statement, "vec4"))
            return item;
    }
    return NULL;
}

/* Returns whether it has defined sw_blend(). */
static bool add_blend(sw_assembler *work, sw_origin origin) {
    if (work->stage == SW_VERTEX) {
        sw_add_blend_lookup(work, origin);
    } else {
        const sw_declaration *output = sw_output_of(&work->set->sources.files[origin.file]);
        if (!output)
            return false;
        SW_ADD_LINE(work, origin, "#define SW_PIXEL %.*s%s", output->name.length,
                    output->name.start,
                    output->renamed && work->has_generated ? SW_STAGE_SUFFIX : "");
    }
    sw_add_file(work, work->set->parts[SW_PART_BLEND]);
    return true;
}

/* What must follow the stage's main(), however that has been edited. */
static void add_outer_main(sw_assembler *work, sw_origin origin) {
    SW_ADD_LINE(work, origin, "#undef main");
    bool blends = work->variant->additive && add_blend(work, origin);
    SW_ADD_LINE(work, origin, "void main() { sw_edited_main(); %s}", blends ? "sw_blend(); " : "");
}

static void add_main_shader(sw_assembler *work, sw_origin origin) {
    sw_add_file(work, work->set->parts[SW_PART_PRELUDE]);
    bool has_outer_main = work->variant->additive || work->out->is_es;
    if (has_outer_main)
        SW_ADD_LINE(work, origin, "#define main sw_edited_main");
    sw_add_file(work, origin.file);
    if (has_outer_main)
        add_outer_main(work, origin);
}

static void add_pass(sw_assembler *work, sw_origin origin) {
    const sw_shader_files *sources = &work->set->sources;
    const char *body =
        work->stage == SW_VERTEX ? "" : "sw_pixel = textureLod(sw_picture, sw_uv, 0.0);";
    sw_add_file(work, work->set->parts[SW_PART_PASS]);
    memcpy(work->ahead, work->included, (size_t)sources->count * sizeof(bool));
    for (int i = 0; i < sources->count; i++) /* it has all of that which it can use */
        work->included[i] |= !strcmp(sources->files[i].name, "<spriteswarm>");
    if (work->stage == SW_FRAGMENT && work->variant->pass) {
        sw_copy copy = {.effect = work->variant->pass};
        snprintf(copy.suffix, sizeof copy.suffix, "_%d", copy.effect);
        sw_add_copy(work, &copy);
        body = "sw_pixel = sw_step();";
    }
    SW_ADD_LINE(work, origin, "void main() { sw_begin(); %s }", body);
}

static void add_stage(sw_assembler *work) {
    sw_origin origin = {work->set->roots[work->stage], 1};
    bool is_es = work->out->is_es;
    if (is_es || work->variant->is_pass)
        SW_ADD_LINE(work, origin, "#version %s", is_es ? "300 es" : "330 core");
    else
        add_version(work, origin.file);
    bool owners[SW_MAX_EFFECTS];
    sw_variant_owners(work->set, work->variant, owners);
    for (int file = 0; file < work->set->sources.count; file++)
        if (owners[work->set->sources.files[file].owner])
            add_extensions(work, file);
    if (is_es)
        sw_es_add_prologue(work, origin);
    add_switches(work, origin);
    SW_ADD_LINE(work, origin, "uniform sampler2D sw_no_image;");
    (work->variant->is_pass ? add_pass : add_main_shader)(work, origin);
    sw_end_line(work, work->out->lines ? work->out->origins[work->out->lines - 1] : origin);
}

static bool assemble(sw_assembly *assembly, const sw_shader_set *set, const sw_variant *variant,
                     sw_stage stage, const sw_probe *probe, sw_error *error) {
    sw_assembler work = {.out = assembly, .set = set, .variant = variant, .stage = stage};
    work.included = sw_allocate((size_t)set->sources.count, 3 * sizeof(bool), error);
    if (!work.included)
        return false;
    work.guarded = work.included + set->sources.count;
    work.ahead = work.guarded + set->sources.count;
    add_stage(&work);
    free(work.included);
    if (assembly->text.length > SW_MAX_ASSEMBLED_BYTES)
        return sw_fail(error, SW_ERROR_SHADER,
                       "%s:1: error: stacks and includes under #if repeat files, and the shader "
                       "passes the limit of 8 MiB",
                       set->sources.files[set->roots[stage]].path);
    if (assembly->is_es && !assembly->text.failed)
        sw_es_rewrite(&work, probe);
    return !assembly->text.failed ||
           sw_fail(error, SW_ERROR_MEMORY, "out of memory while joining the shaders");
}

bool sw_assemble(sw_assembly *assembly, const sw_shader_set *set, const sw_variant *variant,
                 sw_stage stage, sw_error *error) {
    *assembly = (sw_assembly){.is_es = false};
    return assemble(assembly, set, variant, stage, NULL, error);
}

bool sw_assemble_es(sw_assembly *assembly, const sw_shader_set *set, const sw_variant *variant,
                    sw_stage stage, const sw_probe *probe, sw_error *error) {
    *assembly = (sw_assembly){.is_es = true};
    return assemble(assembly, set, variant, stage, probe, error);
}

void sw_assembly_free(sw_assembly *assembly) {
    free(assembly->text.chars);
    free(assembly->origins);
}
