/* Refuses code that is known to crash a driver's compiler, which runs in our process. Macros are
 * not expanded, so this stops accidents and not attacks. */
#ifndef SW_SHADING_DRIVER_LIMITS_H
#define SW_SHADING_DRIVER_LIMITS_H

#include "shading/file.h"

bool sw_check_driver_limits(const sw_shader_file *file, sw_error *error);

#endif
