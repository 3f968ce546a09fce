/* For formats whose frames may be stored as their mirror images. */
#ifndef SW_ATLAS_FORMATS_MIRROR_H
#define SW_ATLAS_FORMATS_MIRROR_H

#include "atlas/loader.h"

/* `flips` has SW_FLIP_ bits for each frame. Those that have any get a mirrored copy on a new page.
 */
bool sw_mirror_frames(sw_loader *loader, const uint8_t *flips);

#endif
