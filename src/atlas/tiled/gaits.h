/* Finds how a sheet's figures walk, from the names of its clips: "lad_walk_down" has the siblings
 * "lad_walk_side" and "lad_idle_down". */
#ifndef SW_ATLAS_TILED_GAITS_H
#define SW_ATLAS_TILED_GAITS_H

#include "atlas/atlas.h"
#include "atlas/map_data.h"

/* There is one for the clip of that name or, failing that, for each walk whose name begins so.
 * Returns their number. `name` and `gaits` may be NULL, and `first_clip` is added to every clip. */
int sw_find_gaits(const sw_atlas *atlas, const char *name, int first_clip, sw_gait *gaits);

#endif
