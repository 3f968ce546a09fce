#include "app/platform/target.h"

#include "base/error.h"

#include <glad/gl.h>

bool target_create(target *target, int width, int height, bool floats, sw_error *error) {
    const GLenum formats[] = {floats ? GL_RGBA16F : GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    *target = (struct target){.framebuffer = 0};
    GLint most = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
    most = most < SW_MAX_IMAGE_SIDE ? most : SW_MAX_IMAGE_SIDE;
    if (width > most || height > most)
        return sw_fail(
            error, SW_ERROR_LIMIT,
            "a picture of %dx%d is too large: its sides can be %d; give a smaller --size", width,
            height, most);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glGenRenderbuffers(2, target->buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->buffers[i]);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    return sw_fail(error, SW_ERROR_MEMORY,
                   "the graphics driver has no room for %dx%d pixels; give a smaller --size", width,
                   height);
}

void target_destroy(target *target) {
    if (!target->framebuffer)
        return;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(2, target->buffers);
    *target = (struct target){.framebuffer = 0};
}
