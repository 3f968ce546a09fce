/* An atlas as the GPU holds it: one array texture, and tables that the vertex shader reads. */
#ifndef SW_GPU_TEXTURES_H
#define SW_GPU_TEXTURES_H

#include "gpu/state.h"
#include "sprites/kernels.h"
#include "sprites/timeline.h"
#include "texture/layout.h"

typedef struct sw_textures {
    const sw_atlas *atlas;
    sw_layout layout;
    GLuint pixels, frames;
    bool has_normals; /* as further layers of `pixels`, one for each page */
    bool has_floats;

    /* For the timeline of the store being drawn: */
    sw_uv_rect *rects; /* one for each keyframe */
    GLuint keyframes;  /* where the shader plays the clips */
} sw_textures;

/* `gl` is NULL in a dry run. Free the textures whether or not this succeeds. */
bool sw_textures_create(sw_textures *textures, const sw_gl *gl, const sw_atlas *atlas,
                        const sw_renderer_desc *desc, sw_error *error);
void sw_textures_free(sw_textures *textures, const sw_gl *gl);

/* Uploads only the frames that the atlas has gained. False if they do not fit, or memory ran out:
 * the textures must then be made anew, and this may be called again meanwhile. */
bool sw_textures_extend(sw_textures *textures, const sw_gl *gl);

/* Both have done the keyframes before `first` already. */
bool sw_textures_list_rects(sw_textures *textures, const sw_timeline *timeline, int first,
                            sw_error *error);
bool sw_textures_send_keyframes(sw_textures *textures, const sw_gl *gl, const sw_timeline *timeline,
                                int first, sw_error *error);

/* Entries to a row of any table, as the shaders have it too. */
enum { SW_TABLE_WIDTH = 2048 };

/* The rows that hold so many entries. It is never a power of two: llvmpipe compiles a shader anew
 * when a texture's side becomes one or stops being one, and a growing store would pause for that.
 */
static inline int sw_table_rows(size_t entries) {
    return (int)(entries / SW_TABLE_WIDTH + 2) | 1;
}

/* Binds a texture on unit 0, ready for an upload. It is made first if its name is 0. */
void sw_texture_prepare(const sw_gl *gl, GLenum target, GLuint *texture, int levels);

#endif
