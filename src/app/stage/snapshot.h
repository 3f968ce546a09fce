/* Draws a stage into the bound framebuffer, and reads the picture back. */
#ifndef APP_STAGE_SNAPSHOT_H
#define APP_STAGE_SNAPSHOT_H

#include "app/export/picture.h"
#include "app/stage/stage.h"

bool snapshot_take(stage *stage, int width, int height, picture *picture, sw_error *error);

/* As a PNG. */
bool snapshot_save(stage *stage, int width, int height, const char *path, sw_error *error);

/* Whether the framebuffer should hold floats, to keep the colours of faint pixels. */
bool snapshot_needs_floats(const stage *stage);

#endif
