/* The village is one district, repeated without end in both directions. Its plan comes from the
 * sheet: two frames with a pixel for each cell, which say who may walk there and what stands there
 * (assets/art/district.py writes them). The world's origin is the middle of a district. */
#ifndef APP_SCENES_VILLAGE_PLAN_H
#define APP_SCENES_VILLAGE_PLAN_H

#include <spriteswarm.h>

enum {
    DISTRICT_WIDTH = 1600,
    DISTRICT_HEIGHT = 900,
    CELL = 4,
    PLAN_COLUMNS = DISTRICT_WIDTH / CELL,
    PLAN_ROWS = DISTRICT_HEIGHT / CELL
};

/* The ground is a clip whose frames are the district's chunks, row by row. */
enum { CHUNKS_ACROSS = 5, CHUNK_WIDTH = 320, CHUNK_HEIGHT = 180 };

enum { LAYER_WATER = -2, LAYER_GROUND, LAYER_STANDING, LAYER_SKY };

typedef enum zone {
    ZONE_CLOSED,
    ZONE_ROAD,
    ZONE_SQUARE,
    ZONE_GREEN,
    ZONE_FIELD,
    ZONE_PASTURE,
    ZONE_POND,
    ZONE_MEADOW,
    ZONE_COUNT
} zone;

typedef struct village_plan {
    int half_width, half_height; /* of the part of the world that is lived in */
    uint8_t zones[PLAN_ROWS][PLAN_COLUMNS];
    uint8_t things[PLAN_ROWS][PLAN_COLUMNS]; /* 0, or 1 + the index of a clip */
} village_plan;

/* Reads the plan, and settles enough of the world for `count` characters. */
bool plan_read(village_plan *plan, const sw_atlas *atlas, int count, sw_error *error);

/* The index of a clip that the village needs, or SW_NO_CLIP with the error filled. */
int village_clip(const sw_atlas *atlas, const char *name, sw_error *error);

/* Adding 64 whole districts makes any place in the largest world positive. */
static inline unsigned plan_column(double x) {
    return (unsigned)(64.5 * DISTRICT_WIDTH + x) / CELL % PLAN_COLUMNS;
}

static inline unsigned plan_row(double y) {
    return (unsigned)(64.5 * DISTRICT_HEIGHT - y) / CELL % PLAN_ROWS;
}

static inline zone plan_zone(const village_plan *plan, sw_vec2 at) {
    if (at.x <= -plan->half_width || at.x >= plan->half_width || at.y <= -plan->half_height ||
        at.y >= plan->half_height)
        return ZONE_CLOSED;
    return (zone)plan->zones[plan_row(at.y)][plan_column(at.x)];
}

#endif
