/* One linked variant of the shaders, and its uniforms. */
#ifndef SW_GPU_PROGRAM_H
#define SW_GPU_PROGRAM_H

#include "gpu/state.h"
#include "shading/assemble.h"

/* The uniforms that the renderer sets itself. interface.c has their names and types. */
typedef enum sw_input_uniform {
    SW_INPUT_MATRIX,
    SW_INPUT_ANCHOR,
    SW_INPUT_VIEW,
    SW_INPUT_ZOOM,
    SW_INPUT_ANCHOR_PIXEL,
    SW_INPUT_VIEWPORT,
    SW_INPUT_FROM_PIXEL,
    SW_INPUT_WORLD_ORIGIN,
    SW_INPUT_POINTER,
    SW_INPUT_DEMO,
    SW_INPUT_UP,
    SW_INPUT_KEY_Y,
    SW_INPUT_KEY_LAYER,
    SW_INPUT_TEXEL,
    SW_INPUT_TIME,
    SW_INPUT_CLOCK,
    SW_INPUT_ELAPSED,
    SW_INPUT_ATLAS,
    SW_INPUT_FRAMES,
    SW_INPUT_STEPS,
    SW_INPUT_SHAPES,
    SW_INPUT_PARAMS,
    SW_INPUT_IDS,
    SW_INPUT_PLAYHEADS,
    SW_INPUT_LIGHT_Z, /* these three are in the order of the lights' target */
    SW_INPUT_LIGHT_X,
    SW_INPUT_LIGHT_Y,
    SW_INPUT_PICTURE,
    SW_INPUT_FIRST_PICTURE,
    SW_INPUT_SIZE,
    SW_INPUTS
} sw_input_uniform;

typedef struct sw_program {
    GLuint name;
    sw_variant variant;
    GLint inputs[SW_INPUTS];
    GLint *locations; /* of each entry in the uniform table */
    sw_samplers samplers;
    bool needs_probe; /* as its assemblies do */
} sw_program;

/* On failure the program is left empty. */
bool sw_program_build(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                      const sw_variant *variant, sw_error *error);

/* Only the compiling and linking, for a probe. Free the program whether or not this succeeds. */
bool sw_program_link(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                     const sw_variant *variant, const sw_probe *probe, sw_error *error);
void sw_program_free(sw_program *program, const sw_gl *gl);

/* Takes the initial values from a program just built: the compiler has worked out expressions. */
bool sw_program_read_initials(const sw_program *program, const sw_gl *gl, sw_shader_set *set,
                              sw_error *error);

/* For these two the program must be in use. */
void sw_program_set(const sw_gl *gl, GLint location, const sw_glsl_type *type,
                    const double *values);
void sw_program_apply(const sw_program *program, const sw_gl *gl, const sw_uniform_table *uniforms);

#endif
