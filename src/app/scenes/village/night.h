/* What shines in the village by night: lamps, windows, torches, fireflies and stars on the water.
 */
#ifndef APP_SCENES_VILLAGE_NIGHT_H
#define APP_SCENES_VILLAGE_NIGHT_H

#include "app/scenes/scene.h"

bool night_add(scene *scene, const scene_setup *setup, int white, sw_error *error);

#endif
