/* A sheet's normal maps. All that take a loader set its error if they fail. */
#ifndef SW_ATLAS_FORMATS_NORMALS_H
#define SW_ATLAS_FORMATS_NORMALS_H

#include "atlas/formats/cells.h"
#include "base/path.h"

/* Whether there is a NAME_n or NAME_normal beside the image. */
bool sw_find_normals(const sw_loader *loader, const char *image, char path[SW_LONGEST_PATH]);

/* Notes what the descriptor calls the latest page's. The name may be NULL. */
bool sw_name_normals(sw_loader *loader, const char *name);

/* Pixels for the caller to free. It must have the size of its image. */
uint8_t *sw_read_normals(sw_loader *loader, const char *path, const char *image, sw_rect size);

/* For an animation, an Aseprite file or a folder, whose normal map is another such. With no `path`
 * it is looked for. */
bool sw_add_frame_normals(sw_loader *loader, const char *path);

/* Part of a page's normals, to be written. Its pixels are NULL if memory ran out. */
sw_canvas sw_normals_at(sw_loader *loader, int index, sw_rect area);

#endif
