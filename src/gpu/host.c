#include "gpu/host.h"

#include "gpu/renderer.h"

static void save_program(sw_host *host, const sw_gl *gl) {
    GLint deleted = GL_FALSE, linked = GL_FALSE;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    if (!host->program)
        return;
    gl->GetProgramiv((GLuint)host->program, GL_DELETE_STATUS, &deleted);
    gl->GetProgramiv((GLuint)host->program, GL_LINK_STATUS, &linked);
    host->program_is_usable = linked && !deleted;
}

static void save_bindings(sw_host *host, const sw_gl *gl) {
    save_program(host, gl);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_unit);
    for (int unit = SW_OWN_UNITS - 1; unit >= 0; unit--) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &host->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
    }
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &host->array_texture);
    host->unpack = sw_gl_save_unpack_state(gl);
}

/* A program stays current after it is deleted or fails to link again, but cannot be made so anew.
 */
static void restore_program(const sw_host *host, const sw_gl *gl) {
    GLint current = 0;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &current);
    if (current != host->program)
        gl->UseProgram(host->program_is_usable ? (GLuint)host->program : 0);
}

static void restore_bindings(const sw_host *host, const sw_gl *gl) {
    restore_program(host, gl);
    gl->BindVertexArray((GLuint)host->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)host->array_buffer);
    for (int unit = SW_OWN_UNITS - 1; unit >= 0; unit--) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)host->textures[unit]);
        gl->BindSampler((GLuint)unit, (GLuint)host->samplers[unit]);
    }
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)host->array_texture);
    gl->ActiveTexture((GLenum)host->active_unit);
    sw_gl_restore_unpack_state(gl, &host->unpack);
}

static void save_blending(sw_host *host, const sw_gl *gl) {
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &host->blend_factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &host->blend_factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &host->blend_factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &host->blend_factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &host->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &host->blend_equations[1]);
}

static void restore_blending(const sw_host *host, const sw_gl *gl) {
    const GLint *factors = host->blend_factors, *equations = host->blend_equations;
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                          (GLenum)factors[3]);
    gl->BlendEquationSeparate((GLenum)equations[0], (GLenum)equations[1]);
}

static void save_rasteriser(sw_host *host, const sw_gl *gl) {
    for (int i = 0; i < sw_dialect_of(gl)->switches; i++)
        host->switches[i] = gl->IsEnabled(sw_gl_switches[i]);
    gl->GetIntegerv(GL_VIEWPORT, host->viewport);
    gl->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &host->depth_mask);
}

static void restore_rasteriser(const sw_host *host, const sw_gl *gl) {
    for (int i = 0; i < sw_dialect_of(gl)->switches; i++)
        (host->switches[i] ? gl->Enable : gl->Disable)(sw_gl_switches[i]);
    gl->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    gl->DepthFunc((GLenum)host->depth_function);
    gl->DepthMask(host->depth_mask);
}

sw_host sw_host_save_all(const sw_gl *gl) {
    sw_host host = {.gl = gl, .is_saved = true, .rest = sw_gl_save_dialect_state(gl)};
    save_bindings(&host, gl);
    save_blending(&host, gl);
    save_rasteriser(&host, gl);
    return host;
}

sw_host sw_host_save(const sw_renderer *renderer) {
    bool saves = renderer->gl && !renderer->desc.clobber_gl_state;
    return saves ? sw_host_save_all(renderer->gl) : (sw_host){.gl = renderer->gl};
}

void sw_host_restore(const sw_host *host) {
    if (host->gl && !host->is_saved)
        sw_gl_tidy(host->gl);
    if (!host->is_saved)
        return;
    restore_bindings(host, host->gl);
    restore_blending(host, host->gl);
    restore_rasteriser(host, host->gl);
    sw_gl_restore_dialect_state(host->gl, &host->rest);
}
