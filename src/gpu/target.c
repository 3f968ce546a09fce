#include "gpu/target.h"

#include "base/error.h"
#include "base/memory.h"
#include "gpu/textures.h"

#include <string.h>

static void attach(sw_target *target, const sw_gl *gl, int index, GLenum attachment) {
    const sw_target_shape *shape = &target->shape;
    sw_texture_prepare(gl, GL_TEXTURE_2D, &target->textures[index], 1);
    if (attachment == GL_DEPTH_STENCIL_ATTACHMENT)
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, shape->width, shape->height, 0,
                       GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, NULL);
    else
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)shape->format, shape->width, shape->height, 0,
                       GL_RGBA, shape->format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT, NULL);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D,
                             target->textures[index], 0);
}

static bool explain(const sw_gl *gl, sw_target_shape shape, sw_error *error) {
    if (shape.format != GL_RGBA8 && sw_dialect_of(gl)->glsl_es)
        return sw_fail(error, SW_ERROR_GL,
                       "lights are drawn into a texture of floats, which this context cannot draw "
                       "into: it lacks EXT_color_buffer_float");
    return sw_fail(error, SW_ERROR_MEMORY, "the graphics driver has no room for a picture of %dx%d",
                   shape.width, shape.height);
}

bool sw_target_bind(sw_target *target, const sw_gl *gl, sw_target_shape shape, sw_error *error) {
    static const GLenum colors[SW_MOST_COLORS] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                                  GL_COLOR_ATTACHMENT2};
    if (!memcmp(&target->shape, &shape, sizeof shape)) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    GLint most = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (SW_MAX(shape.width, shape.height) > most)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "a picture of %dx%d is past the driver's limit of %d a side", shape.width,
                       shape.height, most);
    sw_target_free(target, gl);
    target->shape = shape;
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    const sw_unpack_state host = sw_gl_save_unpack_state(gl);
    for (int i = 0; i < shape.colors + shape.depths; i++)
        attach(target, gl, i,
               i < shape.colors ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_DEPTH_STENCIL_ATTACHMENT);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    sw_gl_restore_unpack_state(gl, &host);
    gl->DrawBuffers(shape.colors, colors);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    sw_target_free(target, gl);
    return explain(gl, shape, error);
}

void sw_target_free(sw_target *target, const sw_gl *gl) {
    if (target->framebuffer) {
        gl->DeleteFramebuffers(1, &target->framebuffer);
        gl->DeleteTextures(SW_COUNT_OF(target->textures), target->textures);
    }
    *target = (sw_target){.framebuffer = 0};
}

sw_destination sw_destination_leave(const sw_gl *gl) {
    sw_destination left = {.scissors = gl->IsEnabled(GL_SCISSOR_TEST)};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &left.framebuffer);
    gl->Disable(GL_SCISSOR_TEST);
    return left;
}

void sw_destination_return(const sw_gl *gl, sw_destination to) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)to.framebuffer);
    (to.scissors ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
}
