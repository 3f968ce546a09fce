/* What a draw list keeps of a sprite: all that is streamed, and what places it in the order. */
#ifndef SW_SPRITES_INSTANCE_H
#define SW_SPRITES_INSTANCE_H

#include "sprites/sort_key.h"

_Static_assert(sizeof(sw_traits) == sizeof(uint32_t), "the kernels load traits as words");

typedef struct sw_instance {
    sw_vec2 position;
    uint32_t keyframe;
    sw_color color;
    uint32_t slot;
    uint32_t row_and_layer;
} sw_instance;

/* The store's columns that instances are made from. */
typedef struct sw_instance_sources {
    const sw_vec2 *position;
    const uint32_t *keyframe;
    const sw_color *color;
    const uint32_t *slot;
    const sw_traits *traits;
} sw_instance_sources;

/* Many instances, with an array for each field. */
typedef struct sw_instances {
    sw_vec2 *position;
    uint32_t *keyframe;
    sw_color *color;
    uint32_t *slot;
    uint32_t *row_and_layer;
} sw_instances;

static inline sw_instance sw_instance_at(const sw_instance_sources *from, uint32_t row) {
    return (sw_instance){from->position[row], from->keyframe[row], from->color[row],
                         from->slot[row],
                         row | (uint32_t)(uint8_t)from->traits[row].layer << SW_ROW_BITS};
}

static inline sw_instance sw_instances_get(const sw_instances *instances, int place) {
    return (sw_instance){instances->position[place], instances->keyframe[place],
                         instances->color[place], instances->slot[place],
                         instances->row_and_layer[place]};
}

static inline void sw_instances_set(const sw_instances *instances, int place, sw_instance value) {
    instances->position[place] = value.position;
    instances->keyframe[place] = value.keyframe;
    instances->color[place] = value.color;
    instances->slot[place] = value.slot;
    instances->row_and_layer[place] = value.row_and_layer;
}

static inline uint32_t sw_row_of(uint32_t row_and_layer) {
    return row_and_layer & ((1U << SW_ROW_BITS) - 1);
}

static inline int sw_layer_of(uint32_t row_and_layer) {
    return (int8_t)(row_and_layer >> SW_ROW_BITS);
}

#endif
