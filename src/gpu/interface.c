#include "gpu/interface.h"

#include "base/memory.h"
#include "gpu/streams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *type;
} inputs[SW_INPUTS] = {
    [SW_INPUT_MATRIX] = {"sw_matrix", "mat4"},
    [SW_INPUT_ANCHOR] = {"sw_anchor", "vec2"},
    [SW_INPUT_VIEW] = {"sw_view", "mat4"},
    [SW_INPUT_ZOOM] = {"sw_zoom", "mat2"},
    [SW_INPUT_ANCHOR_PIXEL] = {"sw_anchor_pixel", "vec4"},
    [SW_INPUT_VIEWPORT] = {"sw_viewport", "vec2"},
    [SW_INPUT_FROM_PIXEL] = {"sw_from_pixel", "mat3"},
    [SW_INPUT_WORLD_ORIGIN] = {"sw_world_origin", "vec2"},
    [SW_INPUT_POINTER] = {"sw_pointer", "vec3"},
    [SW_INPUT_DEMO] = {"sw_demo", "bool"},
    [SW_INPUT_UP] = {"sw_up", "float"},
    [SW_INPUT_KEY_Y] = {"sw_key_y", "vec3"},
    [SW_INPUT_KEY_LAYER] = {"sw_key_layer", "ivec2"},
    [SW_INPUT_TEXEL] = {"sw_texel", "vec2"},
    [SW_INPUT_TIME] = {"time", "float"},
    [SW_INPUT_CLOCK] = {"sw_clock", "uvec2"},
    [SW_INPUT_ELAPSED] = {"sw_elapsed", "uvec2"},
    [SW_INPUT_ATLAS] = {"sw_atlas", "sampler2DArray"},
    [SW_INPUT_FRAMES] = {"sw_frames", "sampler2D"},
    [SW_INPUT_STEPS] = {"sw_steps", "usampler2D"},
    [SW_INPUT_SHAPES] = {"sw_shapes", "usampler2D"},
    [SW_INPUT_PARAMS] = {"sw_params", "usampler2D"},
    [SW_INPUT_IDS] = {"sw_ids", "usampler2D"},
    [SW_INPUT_PLAYHEADS] = {"sw_playheads", "usampler2D"},
    [SW_INPUT_LIGHT_Z] = {"sw_light_z", "sampler2D"},
    [SW_INPUT_LIGHT_X] = {"sw_light_x", "sampler2D"},
    [SW_INPUT_LIGHT_Y] = {"sw_light_y", "sampler2D"},
    [SW_INPUT_PICTURE] = {"sw_picture", "sampler2D"},
    [SW_INPUT_FIRST_PICTURE] = {"sw_first_picture", "sampler2D"},
    [SW_INPUT_SIZE] = {"sw_size", "vec2"},
};

static const struct {
    GLenum type;
    sw_glsl_type glsl;
} types[] = {
    {GL_FLOAT, {"float", SW_FLOAT, 1, 1}},
    {GL_FLOAT_VEC2, {"vec2", SW_FLOAT, 1, 2}},
    {GL_FLOAT_VEC3, {"vec3", SW_FLOAT, 1, 3}},
    {GL_FLOAT_VEC4, {"vec4", SW_FLOAT, 1, 4}},
    {GL_INT, {"int", SW_INT, 1, 1}},
    {GL_INT_VEC2, {"ivec2", SW_INT, 1, 2}},
    {GL_INT_VEC3, {"ivec3", SW_INT, 1, 3}},
    {GL_INT_VEC4, {"ivec4", SW_INT, 1, 4}},
    {GL_UNSIGNED_INT, {"uint", SW_UINT, 1, 1}},
    {GL_UNSIGNED_INT_VEC2, {"uvec2", SW_UINT, 1, 2}},
    {GL_UNSIGNED_INT_VEC3, {"uvec3", SW_UINT, 1, 3}},
    {GL_UNSIGNED_INT_VEC4, {"uvec4", SW_UINT, 1, 4}},
    {GL_BOOL, {"bool", SW_BOOL, 1, 1}},
    {GL_BOOL_VEC2, {"bvec2", SW_BOOL, 1, 2}},
    {GL_BOOL_VEC3, {"bvec3", SW_BOOL, 1, 3}},
    {GL_BOOL_VEC4, {"bvec4", SW_BOOL, 1, 4}},
    {GL_FLOAT_MAT2, {"mat2", SW_FLOAT, 2, 2}},
    {GL_FLOAT_MAT3, {"mat3", SW_FLOAT, 3, 3}},
    {GL_FLOAT_MAT4, {"mat4", SW_FLOAT, 4, 4}},
    {GL_FLOAT_MAT2x3, {"mat2x3", SW_FLOAT, 2, 3}},
    {GL_FLOAT_MAT2x4, {"mat2x4", SW_FLOAT, 2, 4}},
    {GL_FLOAT_MAT3x2, {"mat3x2", SW_FLOAT, 3, 2}},
    {GL_FLOAT_MAT3x4, {"mat3x4", SW_FLOAT, 3, 4}},
    {GL_FLOAT_MAT4x2, {"mat4x2", SW_FLOAT, 4, 2}},
    {GL_FLOAT_MAT4x3, {"mat4x3", SW_FLOAT, 4, 3}},
    {GL_SAMPLER_2D, {.name = "sampler2D"}},
    {GL_SAMPLER_2D_ARRAY, {.name = "sampler2DArray"}},
    {GL_UNSIGNED_INT_SAMPLER_2D, {.name = "usampler2D"}},
};

/* One uniform, block or attribute of a linked program. */
typedef struct active {
    char name[SW_ACTIVE_NAME_SIZE]; /* "maps[0]" for an array, "paint.map" for a member */
    GLint elements;
    GLenum type;
} active;

const sw_glsl_type *sw_interface_type(GLenum type) {
    for (int i = 0; i < SW_COUNT_OF(types); i++)
        if (types[i].type == type)
            return &types[i].glsl;
    return NULL;
}

/* From GL 4.0, which our loader's header predates: the scalar, matrices, then vectors. */
static bool is_double(GLenum type) {
    enum {
        DOUBLE_MAT2 = 0x8F46,
        DOUBLE_MAT4X3 = 0x8F4E,
        DOUBLE_VEC2 = 0x8FFC,
        DOUBLE_VEC4 = 0x8FFE
    };
    return type == GL_DOUBLE || (type >= DOUBLE_MAT2 && type <= DOUBLE_MAT4X3) ||
           (type >= DOUBLE_VEC2 && type <= DOUBLE_VEC4);
}

/* The name that its declaration has: no index, and no member. */
static sw_token declared_name(const char *name) {
    return sw_token_after(sw_token_before(name));
}

static bool refuse(const sw_program *program, const sw_shader_set *set, sw_token name,
                   const char *why, const char *detail, sw_error *error) {
    bool owners[SW_MAX_EFFECTS];
    sw_variant_owners(set, &program->variant, owners);
    sw_origin origin = sw_shader_files_locate(&set->sources, name, owners);
    sw_shader_error(&set->sources.files[origin.file], origin.line, error, "%.*s %s%s", name.length,
                    name.start, why, detail);
    return false;
}

static bool refuse_sampler_past(int limit, const sw_program *program, const sw_shader_set *set,
                                sw_token name, sw_error *error) {
    char most[16];
    snprintf(most, sizeof most, "%d", limit);
    return refuse(program, set, name, "makes too many samplers: the most for one draw is ", most,
                  error);
}

static bool add_samplers(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                         const active *uniform, sw_error *error) {
    sw_samplers *samplers = &program->samplers;
    int limit = sw_samplers_limit(gl), length = (int)strlen(uniform->name);
    if (uniform->elements > limit - samplers->count)
        return !sw_interface_blame_samplers(program, gl, set, error) &&
               refuse_sampler_past(limit, program, set, declared_name(uniform->name), error);
    if (length > 3 && !strcmp(uniform->name + length - 3, "[0]"))
        length -= 3;
    for (int i = 0; i < uniform->elements; i++) {
        char element[SW_ACTIVE_NAME_SIZE + 16];
        snprintf(element, sizeof element, "%.*s[%d]", length, uniform->name, i);
        GLint location = gl->GetUniformLocation(program->name, i ? element : uniform->name);
        if (location < 0 && !i) /* it would stay on unit 0, with the atlas */
            return refuse(program, set, declared_name(uniform->name),
                          "holds a sampler whose name is too long", "", error);
        samplers->images[samplers->count] = sw_sampler_table_find(&set->samplers, uniform->name);
        samplers->locations[samplers->count++] = location;
    }
    return true;
}

/* The type with which the renderer will set it, or NULL if it sets none of that name. */
static const char *expected_type(const sw_shader_set *set, const active *uniform) {
    for (int i = 0; i < SW_INPUTS; i++)
        if (sw_token_is(declared_name(uniform->name), inputs[i].name))
            return inputs[i].type;
    const sw_uniform_entry *entry = sw_uniform_table_lookup(&set->uniforms, uniform->name);
    return entry ? entry->declaration->type->name : NULL;
}

static bool check_uniform(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                          const active *uniform, sw_error *error) {
    sw_token name = declared_name(uniform->name);
    const sw_glsl_type *glsl = sw_interface_type(uniform->type);
    const char *type = glsl ? glsl->name : "", *expected = expected_type(set, uniform);
    if (expected && strcmp(type, expected) != 0)
        return refuse(program, set, name, "is set by the renderer, and must have the type ",
                      expected, error);
    if (expected && strstr(type, "sampler") && uniform->elements > 1)
        return refuse(program, set, name, "is set by the renderer, and cannot be an array", "",
                      error);
    if (expected)
        return true;
    if (uniform->type == GL_SAMPLER_2D)
        return add_samplers(program, gl, set, uniform, error);
    return (glsl && glsl->rows) || is_double(uniform->type) ||
           refuse(program, set, name, "has a type that nothing feeds: ",
                  "a uniform may hold floats, ints, bools or a sampler2D", error);
}

static int count_of(const sw_gl *gl, GLuint program, GLenum what) {
    GLint count = 0;
    gl->GetProgramiv(program, what, &count);
    return count;
}

bool sw_interface_read(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                       sw_error *error) {
    active item = {.name = ""};
    if (count_of(gl, program->name, GL_ACTIVE_UNIFORM_BLOCKS)) {
        gl->GetActiveUniformBlockName(program->name, 0, SW_ACTIVE_NAME_SIZE, NULL, item.name);
        return refuse(program, set, declared_name(item.name),
                      "is a uniform block, which nothing feeds: ",
                      "declare its members as plain uniforms", error);
    }
    for (int i = 0, count = count_of(gl, program->name, GL_ACTIVE_ATTRIBUTES); i < count; i++) {
        gl->GetActiveAttrib(program->name, (GLuint)i, SW_ACTIVE_NAME_SIZE, NULL, &item.elements,
                            &item.type, item.name);
        if (*item.name && strncmp(item.name, "gl_", 3) != 0 && !sw_streams_feed(item.name))
            return refuse(program, set, declared_name(item.name),
                          "is an attribute that nothing feeds: ",
                          "a sprite's own numbers are in its params", error);
    }
    for (int i = 0, count = count_of(gl, program->name, GL_ACTIVE_UNIFORMS); i < count; i++) {
        gl->GetActiveUniform(program->name, (GLuint)i, SW_ACTIVE_NAME_SIZE, NULL, &item.elements,
                             &item.type, item.name);
        if (!check_uniform(program, gl, set, &item, error))
            return false;
    }
    for (int i = 0; i < SW_INPUTS; i++)
        program->inputs[i] = gl->GetUniformLocation(program->name, inputs[i].name);
    for (int i = 0; i < set->uniforms.count; i++)
        program->locations[i] = gl->GetUniformLocation(program->name, set->uniforms.items[i].name);
    return true;
}

bool sw_interface_blame_samplers(const sw_program *program, const sw_gl *gl,
                                 const sw_shader_set *set, sw_error *error) {
    int limit = sw_samplers_limit(gl), count = 0;
    const sw_declaration *last = NULL;
    bool owners[SW_MAX_EFFECTS];
    sw_variant_owners(set, &program->variant, owners);
    /* Edited files are counted in a second round, so that the blame falls on one of them. */
    for (int turn = 0, files = set->sources.count; turn < 2 * files; turn++) {
        const sw_shader_file *source = &set->sources.files[turn % files];
        if (source->edited != (turn >= files) || !owners[source->owner])
            continue;
        for (int i = 0; i < source->declared.count && count <= limit; i++) {
            const sw_declaration *item = &source->declared.items[i];
            if (item->kind != SW_DECLARES_OTHER_UNIFORM || sw_is_renderers_uniform(item->name) ||
                sw_liveness_of(source, item) == SW_DEAD)
                continue;
            sw_token bracket = sw_token_after(item->name);
            long elements = sw_token_is(bracket, "[") ? strtol(bracket.start + 1, NULL, 0) : 1;
            count += (int)SW_MIN(SW_MAX(elements, 1), limit + 1);
            last = item;
        }
    }
    return last && !refuse_sampler_past(limit, program, set, last->name, error);
}
