/* The geometry of Tiled's grids, and what callers ask of a map's objects and properties. */
#include "atlas/map_data.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

sw_map_data *sw_map_data_hold(sw_map_data *map) {
    if (map)
        map->users++;
    return map;
}

void sw_map_data_let_go(sw_map_data *map) {
    if (!map || --map->users)
        return;
    for (int i = 0; i < map->layer_count; i++)
        free(map->layers[i].cells);
    free(map->tiles);
    free(map->layers);
    free(map->things);
    sw_arena_free(&map->arena);
    free(map);
}

sw_map_cell sw_cell_of(const sw_grid *grid, int column, int row) {
    if (grid->orientation == SW_ORTHOGONAL)
        return (sw_map_cell){grid->goes_up ? -row : row, grid->goes_left ? -column : column, 0};
    if (grid->orientation == SW_ISOMETRIC)
        return (sw_map_cell){column + row, column - row, 0};
    const int shift = ((grid->staggers_x ? column : row) & 1) != grid->staggers_even;
    return grid->staggers_x ? (sw_map_cell){2 * row + shift, column, 0}
                            : (sw_map_cell){row, 2 * column + shift, 0};
}

/* Where Tiled halves a whole number, it rounds down. */
sw_lattice sw_lattice_of(const sw_grid *grid) {
    const float width = (float)grid->width, height = (float)grid->height;
    if (grid->orientation == SW_ORTHOGONAL)
        return (sw_lattice){{0, height},
                            {grid->goes_left ? -width : width, grid->goes_up ? -height : height}};
    if (grid->orientation == SW_ISOMETRIC)
        return (sw_lattice){{floorf((float)grid->rows * width / 2) - floorf(width / 2), height},
                            {width / 2, height / 2}};
    const int even_width = grid->width & ~1, even_height = grid->height & ~1;
    const int side_x = grid->staggers_x ? grid->side : 0, side_y = grid->side - side_x;
    const int across = (even_width - side_x) / 2 + side_x,
              down = (even_height - side_y) / 2 + side_y;
    return (sw_lattice){{0, (float)even_height},
                        {(float)SW_MAX(across, 1), (float)SW_MAX(down, 1)}};
}

/* How far a point is from a cell's middle, in a measure whose nearest cell is the one that holds
 * it. */
static float distance_to(const sw_grid *grid, sw_vec2 point, int column, int row) {
    const sw_lattice lattice = sw_lattice_of(grid);
    const sw_map_cell cell = sw_cell_of(grid, column, row);
    const float x =
        lattice.origin.x + (float)cell.place * lattice.step.x + (float)grid->width / 2 - point.x;
    const float y =
        lattice.origin.y + (float)cell.line * lattice.step.y - (float)grid->height / 2 - point.y;
    return grid->orientation == SW_HEXAGONAL
               ? hypotf(x, y)
               : fabsf(x) / (float)grid->width + fabsf(y) / (float)grid->height;
}

void sw_cell_under(const sw_grid *grid, sw_vec2 point, int *column, int *row) {
    const sw_lattice lattice = sw_lattice_of(grid);
    float x = point.x / (float)grid->width, y = point.y / (float)grid->height;
    if (grid->orientation == SW_ISOMETRIC) {
        const float across = x - (float)grid->rows / 2;
        x = y + across;
        y -= across;
    } else if (grid->orientation != SW_ORTHOGONAL) {
        x = point.x / lattice.step.x / (grid->staggers_x ? 1.0F : 2);
        y = point.y / lattice.step.y / (grid->staggers_x ? 2.0F : 1);
    }
    const int near_column = *column = (int)floorf(x), near_row = *row = (int)floorf(y);
    for (int i = 0; grid->orientation >= SW_STAGGERED && i < 4; i++)
        if (distance_to(grid, point, near_column - i % 2, near_row - i / 2) <
            distance_to(grid, point, *column, *row)) {
            *column = near_column - i % 2;
            *row = near_row - i / 2;
        }
}

int sw_find_cell(const sw_layer *layer, sw_map_cell cell) {
    int low = 0, high = layer->cell_count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (sw_cell_precedes(layer->cells[middle], cell))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sw_pose sw_tile_pose(const sw_grid *grid, const sw_tile *tile, uint32_t flags, sw_vec2 corner,
                     sw_vec2 size) {
    sw_vec2 scale = {size.x / tile->size.x, size.y / tile->size.y};
    if (tile->keeps_shape)
        scale.x = scale.y = SW_MIN(scale.x, scale.y);
    sw_pose pose = {{corner.x + size.x / 2 + tile->offset.x * scale.x,
                     corner.y - size.y / 2 + tile->offset.y * scale.y},
                    {tile->size.x * scale.x, tile->size.y * scale.y},
                    .flip_x = flags & SW_TILE_FLIP_X,
                    .flip_y = flags & SW_TILE_FLIP_Y};
    if (grid->orientation == SW_HEXAGONAL) {
        pose.degrees =
            (flags & SW_TILE_DIAGONAL ? 60.0F : 0) + (flags & SW_TILE_TURNED ? 120.0F : 0);
    } else if (flags & SW_TILE_DIAGONAL) {
        pose.degrees = 90;
        pose.flip_x = flags & SW_TILE_FLIP_Y;
        pose.flip_y = !(flags & SW_TILE_FLIP_X);
        /* This keeps its left side, and takes it down as far as Tiled does. */
        pose.center.x += (size.y - size.x) / 2;
        pose.center.y += (size.y - size.x) / 2;
    }
    return pose;
}

sw_vec2 sw_turned(sw_vec2 point, double degrees) {
    if (degrees == 0)
        return point;
    const double angle = degrees * (acos(-1) / 180), c = cos(angle), s = sin(angle);
    return (sw_vec2){(float)(point.x * c - point.y * s), (float)(point.x * s + point.y * c)};
}

static float cross(sw_vec2 a, sw_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static sw_vec2 from_to(sw_vec2 from, sw_vec2 to) {
    return (sw_vec2){to.x - from.x, to.y - from.y};
}

bool sw_map_object_holds(const sw_map_object *object, sw_vec2 point) {
    if (!object || object->shape == SW_MAP_POINT || object->shape == SW_MAP_POLYLINE)
        return false;
    const sw_vec2 *points = object->points;
    if (object->shape == SW_MAP_ELLIPSE) {
        const sw_vec2 across = from_to(points[0], points[1]), down = from_to(points[0], points[3]);
        const sw_vec2 own = from_to(points[0], point);
        const float area = cross(across, down);
        return area != 0 &&
               hypotf(cross(own, down) / area - 0.5F, cross(across, own) / area - 0.5F) < 0.5F;
    }
    bool inside = false;
    for (int i = 0, last = object->point_count - 1; i < object->point_count; last = i++) {
        const sw_vec2 a = points[last], b = points[i];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

const sw_property *sw_property_find(sw_properties properties, const char *name) {
    for (int i = 0; name && i < properties.count; i++)
        if (!strcmp(properties.items[i].name, name))
            return &properties.items[i];
    return NULL;
}

double sw_property_number(sw_properties properties, const char *name, double otherwise) {
    const sw_property *found = sw_property_find(properties, name);
    return found && found->count ? found->numbers[0] : otherwise;
}
