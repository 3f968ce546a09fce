/* An atlas as the GPU holds it: one array texture, and tables that the vertex shader reads. */
#ifndef SW_GPU_TEXTURES_H
#define SW_GPU_TEXTURES_H

#include "gpu/state.h"
#include "sprites/instances.h"
#include "texture/layout.h"

typedef struct sw_textures {
    const sw_atlas *atlas;
    sw_layout layout;
    GLuint pixels, frames;

    /* For the timeline of the store being drawn: */
    sw_uv_rect *rects;
    GLuint steps;
} sw_textures;

/* `gl` is NULL in a dry run. Free the textures whether or not this succeeds. */
bool sw_textures_create(sw_textures *textures, const sw_gl *gl, const sw_atlas *atlas,
                        const sw_renderer_desc *desc, sw_error *error);
bool sw_textures_follow(sw_textures *textures, const sw_gl *gl, const sw_sprites *sprites,
                        sw_error *error);
void sw_textures_bind(const sw_textures *textures, const sw_gl *gl);
void sw_textures_free(sw_textures *textures, const sw_gl *gl);

#endif
