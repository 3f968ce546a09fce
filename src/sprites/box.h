/* What the library asks of boxes. */
#ifndef SW_SPRITES_BOX_H
#define SW_SPRITES_BOX_H

#include <spriteswarm.h>

#include <math.h>

/* With & and not &&, so that it compiles to no branch. */
static inline bool sw_box_holds(sw_box box, sw_vec2 p) {
    return (p.x >= box.low.x) & (p.x <= box.high.x) & (p.y >= box.low.y) & (p.y <= box.high.y);
}

static inline float sw_larger_part(sw_vec2 v) {
    return fabsf(v.x) > fabsf(v.y) ? fabsf(v.x) : fabsf(v.y);
}

static inline float sw_box_area(sw_box box) {
    return (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

static inline sw_box sw_endless_box(void) {
    return (sw_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

static inline sw_box sw_box_widened(sw_box box, float by) {
    return (sw_box){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline sw_box sw_box_round(sw_box a, sw_box b) {
    return (sw_box){{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y)},
                    {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y)}};
}

#endif
