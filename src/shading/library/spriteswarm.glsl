// What `#include <spriteswarm>` brings in. docs/shaders.md lists the public names; the rest begin
// sw_. The SW_ switches are constants of each program, so what they turn off costs nothing.

#include <time>
#include <color>
#include <light>
#include "lighting.glsl"
#include <sprite>
#include <world>
#include <layers>
#include <generated>
#include <varyings>

#ifdef SW_VERTEX_STAGE
#include <vertex>
#else
#include <fragment>
#endif
