#include "gpu/program.h"

#include "base/memory.h"
#include "gpu/interface.h"
#include "gpu/probe.h"
#include "gpu/streams.h"
#include "shading/driver_log.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_SIZE = 16384 };

static bool compile(const sw_gl *gl, GLuint shader, const sw_assembly *assembly) {
    GLint compiled = GL_FALSE;
    gl->ShaderSource(shader, 1, &(const GLchar *){assembly->text.chars}, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled;
}

static bool attach(const sw_gl *gl, sw_program *program, const sw_shader_set *set,
                   const sw_probe *probe, sw_stage stage, sw_error *error) {
    sw_assembly assembly;
    bool compiled = false;
    if (sw_dialect_of(gl)->glsl_es
            ? sw_assemble_es(&assembly, set, &program->variant, stage, probe, error)
            : sw_assemble(&assembly, set, &program->variant, stage, error)) {
        program->needs_probe |= assembly.needs_probe;
        GLuint shader =
            gl->CreateShader(stage == SW_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        compiled =
            compile(gl, shader, &assembly) ||
            (assembly.is_es && sw_es_add_conversions(&assembly) && compile(gl, shader, &assembly));
        if (compiled) {
            gl->AttachShader(program->name, shader);
        } else {
            char log[LOG_SIZE] = "";
            gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
            sw_log_explain(log, set, &program->variant, &assembly, error);
        }
        gl->DeleteShader(shader); /* it lasts as long as the program holds it */
    }
    sw_assembly_free(&assembly);
    return compiled;
}

static bool link(const sw_gl *gl, const sw_program *program, const sw_shader_set *set,
                 sw_error *error) {
    sw_streams_name_attributes(gl, program->name);
    gl->LinkProgram(program->name);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
        bool too_many_samplers = strstr(log, "Too many") && strstr(log, "sampler");
        if (!too_many_samplers || !sw_interface_blame_samplers(program, gl, set, error))
            sw_log_explain(log, set, &program->variant, NULL, error);
    }
    return linked;
}

bool sw_program_link(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                     const sw_variant *variant, const sw_probe *probe, sw_error *error) {
    *program = (sw_program){.name = gl->CreateProgram(), .variant = *variant};
    return attach(gl, program, set, probe, SW_FRAGMENT, error) &&
           attach(gl, program, set, probe, SW_VERTEX, error) && link(gl, program, set, error);
}

bool sw_program_build(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                      const sw_variant *variant, sw_error *error) {
    if (sw_program_link(program, gl, set, variant, NULL, error))
        program->locations = sw_allocate((size_t)set->uniforms.count, sizeof(GLint), error);
    if (!program->locations || !sw_interface_read(program, gl, set, error)) {
        sw_program_free(program, gl);
        return false;
    }
    return true;
}

void sw_program_free(sw_program *program, const sw_gl *gl) {
    if (program->name)
        gl->DeleteProgram(program->name);
    free(program->locations);
    *program = (sw_program){.name = 0};
}

bool sw_program_read_initials(const sw_program *program, const sw_gl *gl, sw_shader_set *set,
                              sw_error *error) {
    if (sw_dialect_of(gl)->glsl_es)
        return !program->needs_probe || sw_probe_initials(program, gl, set, error);
    for (int i = 0; i < set->uniforms.count; i++) {
        sw_uniform_entry *entry = &set->uniforms.items[i];
        sw_uniform *uniform = &entry->uniform;
        if (program->locations[i] < 0)
            continue;
        GLfloat floats[16] = {0};
        GLint ints[16] = {0};
        GLuint uints[16] = {0};
        if (uniform->scalar == SW_FLOAT)
            gl->GetUniformfv(program->name, program->locations[i], floats);
        else if (uniform->scalar == SW_UINT)
            gl->GetUniformuiv(program->name, program->locations[i], uints);
        else
            gl->GetUniformiv(program->name, program->locations[i], ints);
        double values[16];
        for (int n = 0; n < 16; n++)
            values[n] = (double)floats[n] + ints[n] + uints[n];
        sw_uniform_set_initial(entry, values);
    }
    return true;
}

void sw_program_set(const sw_gl *gl, GLint location, const sw_glsl_type *type,
                    const double *values) {
    GLfloat floats[16];
    GLuint whole[16];
    for (int n = 0; n < type->columns * type->rows; n++) {
        floats[n] = (GLfloat)values[n];
        whole[n] = type->scalar == SW_FLOAT ? 0 : (GLuint)(int64_t)values[n];
    }
    const PFNGLUNIFORMMATRIX2FVPROC set_matrix[3][3] = {
        {gl->UniformMatrix2fv, gl->UniformMatrix2x3fv, gl->UniformMatrix2x4fv},
        {gl->UniformMatrix3x2fv, gl->UniformMatrix3fv, gl->UniformMatrix3x4fv},
        {gl->UniformMatrix4x2fv, gl->UniformMatrix4x3fv, gl->UniformMatrix4fv}};
    const PFNGLUNIFORM1FVPROC set_floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                              gl->Uniform4fv};
    const PFNGLUNIFORM1IVPROC set_ints[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
    const PFNGLUNIFORM1UIVPROC set_uints[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv,
                                              gl->Uniform4uiv};
    if (type->columns > 1)
        set_matrix[type->columns - 2][type->rows - 2](location, 1, GL_FALSE, floats);
    else if (type->scalar == SW_FLOAT)
        set_floats[type->rows - 1](location, 1, floats);
    else if (type->scalar == SW_UINT)
        set_uints[type->rows - 1](location, 1, whole);
    else
        set_ints[type->rows - 1](location, 1, (const GLint *)whole);
}

void sw_program_apply(const sw_program *program, const sw_gl *gl,
                      const sw_uniform_table *uniforms) {
    for (int i = 0; i < uniforms->count; i++)
        if (program->locations[i] >= 0)
            sw_program_set(gl, program->locations[i], uniforms->items[i].declaration->type,
                           uniforms->items[i].uniform.value);
}
