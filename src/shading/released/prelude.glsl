// Goes ahead of each stage of an earlier release, in the place of library/prelude.glsl.

#define SW_WHOLE_FRAMES true

#ifdef SW_VERTEX_STAGE
#define SW_VARYING out
#include "sw_tables.glsl"
#else
#define SW_VARYING in
#endif
