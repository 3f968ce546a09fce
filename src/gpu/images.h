/* The image of each sampler in a set of shaders: the one that its note names, and any that the
 * caller has given in its place. */
#ifndef SW_GPU_IMAGES_H
#define SW_GPU_IMAGES_H

#include "gpu/bitmap.h"
#include "gpu/program.h"

typedef struct sw_image_slot {
    sw_image image;
    sw_bitmap *own, *given; /* either may be NULL */
} sw_image_slot;

typedef struct sw_images {
    sw_image_slot *slots; /* one for each entry in the set's table of samplers */
    int count;
} sw_images;

/* Reads the images for a new set, and keeps what the renderer has been given for the samplers that
 * remain. A failure is blamed as in sw_shader_set_load. Free them whether or not this succeeds. */
bool sw_images_load(sw_images *images, const sw_renderer *renderer, sw_shader_set *set,
                    sw_error *error);
void sw_images_free(sw_images *images, const sw_gl *gl);

/* Makes the textures that a program reads. It may use unit 0. */
bool sw_images_upload(sw_renderer *renderer, const sw_program *program, sw_error *error);

/* After that, the texture for the sampler with this index in the table, or for -1. */
GLuint sw_images_texture(const sw_renderer *renderer, int index);

#endif
