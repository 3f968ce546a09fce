/* Fills a layout's pages with premultiplied RGBA or with normals, bottom row first, and makes their
 * mipmaps. */
#ifndef SW_TEXTURE_PAINT_H
#define SW_TEXTURE_PAINT_H

#include "texture/layout.h"

void sw_paint_page(const sw_layout *layout, const sw_atlas *atlas, int page, bool normals,
                   uint8_t *pixels);

/* One frame that has ink, into `pixels`, which hold that area of its page. */
void sw_paint_frame(const sw_layout *layout, const sw_atlas *atlas, int frame, sw_rect area,
                    bool normals, uint8_t *pixels);

/* The kept part of a frame whose page has its straight colours, as premultiplied floats. */
bool sw_paint_precisely(const sw_layout *layout, const sw_atlas *atlas, int frame, float *texels,
                        sw_error *error);

/* Replaces an image whose sides are even with its next mipmap. */
void sw_paint_halve(uint8_t *pixels, int width, int height);

#endif
