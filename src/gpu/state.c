#include "gpu/state.h"

#include "base/memory.h"

#include <string.h>

bool sw_gl_is_software(const sw_gl *gl) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    for (int i = 0; renderer && i < SW_COUNT_OF(marks); i++)
        if (strstr(renderer, marks[i]))
            return true;
    return false;
}

bool sw_gl_has_fine_depth(const sw_gl *gl) {
    GLint framebuffer = 0, type = GL_NONE, bits = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    GLenum attachment = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                                GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, &bits);
    return bits >= 24;
}

sw_unpack_state sw_gl_save_unpack_state(const sw_gl *gl) {
    sw_unpack_state state = {.buffer = 0};
    for (int i = 0; i < sw_dialect_of(gl)->unpack_settings; i++)
        gl->GetIntegerv(sw_gl_unpack_settings[i], &state.settings[i]);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state.buffer);
    return state;
}

void sw_gl_restore_unpack_state(const sw_gl *gl, const sw_unpack_state *state) {
    for (int i = 0; i < sw_dialect_of(gl)->unpack_settings; i++)
        gl->PixelStorei(sw_gl_unpack_settings[i], state->settings[i]);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->buffer);
}

void sw_gl_prepare_to_upload(const sw_gl *gl) {
    const sw_unpack_state initial = {.settings = {4}}; /* the alignment; the rest are 0 */
    sw_gl_restore_unpack_state(gl, &initial);
    gl->ActiveTexture(GL_TEXTURE0);
}

void sw_gl_prepare_to_draw(const sw_gl *gl, const sw_view *view, GLenum depth_test) {
    for (int i = 0; i < sw_dialect_of(gl)->switches; i++)
        gl->Disable(sw_gl_switches[i]);
    for (GLuint unit = 0; unit < SW_OWN_UNITS; unit++)
        gl->BindSampler(unit, 0);
    sw_gl_fill_polygons(gl);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->Viewport(view->x, view->y, view->width, view->height);
    if (depth_test != GL_NONE) {
        gl->Disable(GL_BLEND);
        gl->Enable(GL_DEPTH_TEST);
        gl->DepthFunc(depth_test);
        gl->DepthMask(GL_TRUE);
        sw_gl_use_whole_depth_range(gl);
        if (view->width)
            gl->ClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    } else {
        gl->Enable(GL_BLEND);
        gl->BlendEquation(GL_FUNC_ADD);
        gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

/* ---- The host's state ---- */

/* Puts the blending, the depth test and all bindings to GL's initial values. */
static void tidy(const sw_gl *gl) {
    gl->Disable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ZERO);
    gl->Disable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LESS);
    gl->UseProgram(0);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    for (int unit = SW_OWN_UNITS - 1; unit >= 0; unit--) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->BindTexture(GL_TEXTURE_2D, 0);
    }
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, 0);
}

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

sw_host sw_host_save(const sw_gl *gl) {
    sw_host host = {.gl = gl, .is_saved = true, .rest = sw_gl_save_dialect_state(gl)};
    save_bindings(&host, gl);
    save_blending(&host, gl);
    save_rasteriser(&host, gl);
    return host;
}

void sw_host_restore(const sw_host *host) {
    if (host->gl && !host->is_saved)
        tidy(host->gl);
    if (!host->gl || !host->is_saved)
        return;
    restore_bindings(host, host->gl);
    restore_blending(host, host->gl);
    restore_rasteriser(host, host->gl);
    sw_gl_restore_dialect_state(host->gl, &host->rest);
}

/* ---- Texture units ---- */

/* The linker refuses a vertex shader that reads too many. */
int sw_samplers_limit(const sw_gl *gl) {
    enum { OWN_IN_FRAGMENT_SHADER = 2 };
    GLint fragment_units = 0, all_units = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &fragment_units);
    gl->GetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &all_units);
    return SW_MIN(SW_MIN(fragment_units - OWN_IN_FRAGMENT_SHADER, all_units - SW_OWN_SAMPLERS),
                  SW_MAX_SAMPLERS);
}

GLuint sw_white_texture_create(const sw_gl *gl) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    sw_gl_prepare_to_upload(gl);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    /* One texel is a whole chain of mipmaps, so the default filters serve. */
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

void sw_units_bind_atlas(sw_units *units, const sw_gl *gl, GLint location, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl->Uniform1i(location, 0);
    units->count = 1;
}

void sw_units_bind(sw_units *units, const sw_gl *gl, GLint location, GLuint texture) {
    if (location < 0)
        return;
    int unit = units->count++;
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (unit >= SW_OWN_UNITS && units->keeps_hosts) {
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &units->host_textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &units->host_samplers[unit]);
    }
    if (unit >= SW_OWN_UNITS)
        gl->BindSampler((GLuint)unit, 0);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->Uniform1i(location, unit);
}

void sw_units_give_back(const sw_units *units, const sw_gl *gl) {
    for (int unit = SW_OWN_UNITS; units->keeps_hosts && unit < units->count; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)units->host_textures[unit]);
        gl->BindSampler((GLuint)unit, (GLuint)units->host_samplers[unit]);
    }
}
