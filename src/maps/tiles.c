/* Keeps as sprites the tiles that are near what is seen. */
#include "maps/map.h"

#include "base/memory.h"
#include "sprites/box.h"

#include <math.h>

enum {
    SLACK = 8,      /* a new span is wider than it need be, by one part in this many on each side */
    MOST_WASTE = 4, /* and is kept until it is this many times too large */
    MOST_REPEATS = 1 << 18 /* of an image */
};

/* Both ends of the steps from `origin` that lie between two coordinates. */
static void steps_between(float low, float high, float origin, float step, int32_t *first,
                          int32_t *last) {
    const double far = 1 << 26, a = ((double)low - origin) / step,
                 b = ((double)high - origin) / step;
    *first = (int32_t)fmin(fmax(ceil(fmin(a, b)), -far), far);
    *last = (int32_t)fmin(fmax(floor(fmax(a, b)), -far), far);
}

static sw_span span_of(const sw_layer *layer, sw_box seen, sw_vec2 shift) {
    const sw_lattice *lattice = &layer->lattice;
    const sw_vec2 origin = {lattice->origin.x + layer->offset.x + shift.x,
                            lattice->origin.y + layer->offset.y - shift.y};
    sw_span span;
    steps_between(seen.low.x - layer->reach, seen.high.x + layer->reach, origin.x, lattice->step.x,
                  &span.first_place, &span.last_place);
    steps_between(-seen.high.y - layer->reach, -seen.low.y + layer->reach, origin.y,
                  lattice->step.y, &span.first_line, &span.last_line);
    return span;
}

/* An image that repeats is kept to `most` copies, in the middle. */
static void confine(int32_t *first, int32_t *last, int32_t low, int32_t high, int32_t most) {
    if (most) {
        low = (*first + *last - most) / 2;
        high = low + most;
    }
    *first = SW_MAX(*first, low);
    *last = SW_MIN(*last, high);
}

static sw_span confined(const sw_layer *layer, sw_span span) {
    const int32_t most =
        layer->repeats_x && layer->repeats_y ? (int32_t)sqrt(MOST_REPEATS) : MOST_REPEATS;
    confine(&span.first_line, &span.last_line, layer->cells[0].line,
            layer->cells[layer->cell_count - 1].line, layer->repeats_y ? most : 0);
    confine(&span.first_place, &span.last_place, layer->first_place, layer->last_place,
            layer->repeats_x ? most : 0);
    return span;
}

static sw_span widened(sw_span span) {
    const int32_t lines = (span.last_line - span.first_line) / SLACK + 1,
                  places = (span.last_place - span.first_place) / SLACK + 1;
    return (sw_span){span.first_line - lines, span.last_line + lines, span.first_place - places,
                     span.last_place + places};
}

static int64_t cells_in(sw_span span) {
    return (int64_t)SW_MAX(span.last_line - span.first_line + 1, 0) *
           SW_MAX(span.last_place - span.first_place + 1, 0);
}

static bool holds(sw_span outer, sw_span inner) {
    return !cells_in(inner) ||
           (outer.first_line <= inner.first_line && inner.last_line <= outer.last_line &&
            outer.first_place <= inner.first_place && inner.last_place <= outer.last_place);
}

void sw_map_remove_tiles(sw_map *map, sw_near_tiles *tiles) {
    for (int i = 0; i < tiles->count; i++)
        sw_sprite_remove(map->sprites, tiles->items[i].placed.sprite);
    tiles->count = 0;
}

/* A walk through the new span, beside the tiles of the old one. */
typedef struct exchange {
    sw_map *map;
    const sw_layer *layer;
    sw_live_layer *live;
    int passed;  /* of the old tiles */
    float front; /* the y at which the latest is ordered */
    sw_error *error;
} exchange;

static bool add_sprite(exchange *work, sw_near_tile *near) {
    sw_map *map = work->map;
    const sw_layer *layer = work->layer;
    const sw_grid *grid = &map->data->grid;
    const sw_tile *tile = &map->data->tiles[near->cell.tile & ~SW_TILE_FLAGS];
    const sw_lattice *lattice = &layer->lattice;
    const sw_vec2 cell = {(float)grid->width, (float)grid->height};
    const sw_vec2 corner = {
        lattice->origin.x + (float)near->cell.place * lattice->step.x + layer->offset.x,
        lattice->origin.y + (float)near->cell.line * lattice->step.y + layer->offset.y};
    const int clip = sw_tile_clip(tile);
    const sw_pose pose =
        sw_tile_pose(grid, tile, near->cell.tile, corner, tile->fits_grid ? cell : tile->size);
    sw_sprite_desc desc = sw_map_look(map, layer, &tile->look, clip);
    sw_map_pose(map, &desc, clip, pose);
    const sw_vec2 light = {pose.center.x - desc.x, -pose.center.y - desc.y};
    work->front = fminf(work->front, desc.y);
    if (layer->sorts_by_y) /* a slanting cell's ground is round its middle */
        sw_map_order_at(map, &desc,
                        -corner.y + (grid->orientation == SW_ORTHOGONAL ? 0 : cell.y / 2));
    else if (layer->overlaps)
        sw_map_order_at(map, &desc, work->front);
    near->placed.position = (sw_vec2){desc.x, desc.y};
    desc.x += work->live->shift.x;
    desc.y += work->live->shift.y;
    near->placed.sprite = sw_sprite_add(map->sprites, &desc, work->error);
    return near->placed.sprite.generation &&
           sw_map_add_light(map, &tile->look, &near->placed.sprite, light, work->error);
}

/* Tiles that overlap are all made anew, to keep their order. Each takes the id that it has just
 * given up, so effects see no change in s.random. */
static bool take_cell(exchange *work, sw_map_cell cell) {
    sw_map *map = work->map;
    sw_near_tiles *old = &work->live->tiles, *fresh = &map->spare;
    if (fresh->count == fresh->capacity &&
        !sw_reserve(&fresh->items, &fresh->capacity, fresh->count + 1, sizeof(sw_near_tile),
                    work->error))
        return false;
    for (; work->passed < old->count && sw_cell_precedes(old->items[work->passed].cell, cell);
         work->passed++)
        sw_sprite_remove(map->sprites, old->items[work->passed].placed.sprite);
    const bool was_near =
        work->passed < old->count && !sw_cell_precedes(cell, old->items[work->passed].cell);
    sw_near_tile *near = &fresh->items[fresh->count++];
    *near = was_near ? old->items[work->passed++] : (sw_near_tile){.cell = cell};
    if (was_near && !work->layer->overlaps)
        return true;
    sw_sprite_remove(map->sprites, near->placed.sprite);
    return add_sprite(work, near);
}

static bool take_cells(exchange *work, sw_span span) {
    const sw_layer *layer = work->layer;
    bool going = true;
    if (layer->repeats_x || layer->repeats_y) {
        for (int32_t line = span.first_line; line <= span.last_line; line++)
            for (int32_t place = span.first_place; going && place <= span.last_place; place++)
                going = take_cell(work, (sw_map_cell){line, place, layer->cells->tile});
        return going;
    }
    int index = sw_find_cell(layer, (sw_map_cell){span.first_line, span.first_place, 0});
    while (going && index < layer->cell_count && layer->cells[index].line <= span.last_line) {
        const sw_map_cell cell = layer->cells[index++];
        if (cell.place >= span.first_place && cell.place <= span.last_place)
            going = take_cell(work, cell);
        else
            index = sw_find_cell(layer, (sw_map_cell){cell.line + (cell.place >= span.first_place),
                                                      span.first_place, 0});
    }
    return going;
}

bool sw_map_keep_tiles(sw_map *map, int index, const sw_box *seen, sw_error *error) {
    const sw_layer *layer = &map->data->layers[index];
    sw_live_layer *live = &map->layers[index];
    if (!layer->cell_count || layer->shown.hidden)
        return true;
    const sw_box all =
        layer->repeats_x || layer->repeats_y ? map->data->info.picture : sw_endless_box();
    const sw_span near = span_of(layer, seen ? *seen : all, live->shift),
                  roomy = confined(layer, widened(near));
    if (live->has_span && holds(live->span, confined(layer, near)) &&
        cells_in(live->span) <= MOST_WASTE * cells_in(roomy))
        return true;
    exchange work = {map, layer, live, .front = INFINITY, .error = error};
    live->has_span = !cells_in(roomy) || take_cells(&work, roomy);
    live->span = roomy;
    const sw_near_tiles old = live->tiles;
    for (int i = work.passed; i < old.count; i++)
        sw_sprite_remove(map->sprites, old.items[i].placed.sprite);
    live->tiles = map->spare;
    map->spare = (sw_near_tiles){old.items, 0, old.capacity};
    return live->has_span;
}
