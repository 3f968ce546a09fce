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

void sw_gl_tidy(const sw_gl *gl) {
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
