/* Puts a driver's message in the user's terms. */
#ifndef SW_SHADING_MESSAGES_H
#define SW_SHADING_MESSAGES_H

#include "base/text.h"
#include "shading/shader_set.h"

/* Copies a message with its names as the user wrote them, which makes it no longer. */
void sw_restore_names(char *restored, const char *message, const sw_shader_files *sources);

/* Appends what to do about it, if that is known. */
void sw_advise(sw_text *text, const char *message, const sw_shader_set *set, sw_origin origin);

#endif
