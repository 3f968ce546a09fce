/* Who lives in the village, and where each starts: townsfolk on the roads, squares and greens,
 * farmers in the fields, herds in the pastures and ducks on the pond. */
#ifndef APP_SCENES_VILLAGE_PEOPLE_H
#define APP_SCENES_VILLAGE_PEOPLE_H

#include "app/scenes/scene.h"
#include "app/scenes/village/walk.h"

/* Adds characters at the end of the store, up to setup->count, for which the village's arrays must
 * have room. They start as near `at` as they may walk, or anywhere if it is NULL. */
bool people_add(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error);

/* Whether a character of that kind has a hand for a torch. */
bool people_can_carry(int kind);

#endif
