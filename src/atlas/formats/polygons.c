#include "atlas/formats/polygons.h"
#include "atlas/formats/normals.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each triangle costs at most its bounds, a row of which counts as no fewer than these. */
#define MOST_TEXELS_COVERED (16.0 * SW_MAX_TEXELS)
enum { LEAST_TEXELS_A_ROW = 64 };

/* All that frames must share to share a box. It has no padding to spoil the hash. */
typedef struct shape {
    sw_rect box;
    int page, triangle_count;
    sw_vec2 corners[];
} shape;

typedef struct sw_mesh {
    int frame;
    int cell;
    const shape *shape;
} sw_mesh;

bool sw_push_number(sw_numbers *list, double value, sw_error *error) {
    if (!sw_reserve(&list->values, &list->capacity, list->count + 1, sizeof value, error))
        return false;
    list->values[list->count++] = value;
    return true;
}

static size_t size_of_shape(int triangle_count) {
    return sizeof(shape) + (size_t)triangle_count * 3 * sizeof(sw_vec2);
}

static bool is_mesh(const sw_numbers *vertices, const sw_numbers *triangles) {
    int vertex_count = vertices->count / 2;
    bool sound = triangles->count && triangles->count % 3 == 0 && vertices->count % 2 == 0;
    for (int i = 0; sound && i < vertices->count; i++)
        sound = fabs(vertices->values[i]) <= 2 * SW_MAX_IMAGE_SIDE;
    for (int i = 0; sound && i < triangles->count; i++)
        sound = triangles->values[i] >= 0 && triangles->values[i] < vertex_count;
    return sound;
}

static bool add_mesh(sw_loader *loader, sw_polygons *polygons, int index) {
    const sw_frame *frame = &loader->atlas->frames[index];
    int corner_count = polygons->triangles.count;
    shape *s = sw_arena_take(&polygons->arena, size_of_shape(corner_count / 3), loader->error);
    if (!s || !sw_reserve(&polygons->meshes, &polygons->capacity, polygons->count + 1,
                          sizeof(sw_mesh), loader->error))
        return false;
    *s = (shape){frame->stored, frame->page, corner_count / 3};
    for (int i = 0; i < corner_count; i++) {
        const double *vertex = polygons->vertices.values + 2 * (int)polygons->triangles.values[i];
        s->corners[i] = (sw_vec2){(float)(vertex[0] - s->box.x), (float)(vertex[1] - s->box.y)};
    }
    polygons->meshes[polygons->count++] = (sw_mesh){.frame = index, .shape = s};
    return true;
}

bool sw_end_polygon(sw_loader *loader, sw_polygons *polygons) {
    if (!polygons->vertices.count && !polygons->triangles.count)
        return true;
    int index = loader->atlas->info.frame_count - 1;
    const sw_frame *frame = &loader->atlas->frames[index];
    bool going = true;
    if (!is_mesh(&polygons->vertices, &polygons->triangles))
        sw_warn(loader,
                "frame \"%.200s\" has no sound verticesUV and triangles, so its whole box shows",
                frame->name);
    else if (frame->stored.width)
        going = add_mesh(loader, polygons, index);
    polygons->vertices.count = polygons->triangles.count = 0;
    return going;
}

/* The pixels, out of `length`, whose centres lie from `low` to `high`. */
typedef struct run {
    int first, count;
} run;

static run centres_between(double low, double high, int length) {
    double first = fmax(ceil(low - 0.5), 0), last = fmin(floor(high - 0.5), length - 1);
    return first <= last ? (run){(int)first, (int)(last - first) + 1} : (run){0, 0};
}

static run rows_of(const sw_vec2 *c, int height) {
    return centres_between(fminf(c[0].y, fminf(c[1].y, c[2].y)),
                           fmaxf(c[0].y, fmaxf(c[1].y, c[2].y)), height);
}

/* Each edge is measured from its upper end, so two triangles agree on the one that they share. */
static run row_of(const sw_vec2 *corners, int row, int width) {
    double y = row + 0.5, left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        sw_vec2 a = corners[i], b = corners[(i + 1) % 3];
        sw_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        if (top.y == bottom.y || y < top.y || y > bottom.y)
            continue;
        double x = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
        left = fmin(left, x);
        right = fmax(right, x);
    }
    return centres_between(left, right, width);
}

static double cost_of(const shape *s) {
    double texels = 0;
    for (const sw_vec2 *c = s->corners; c < s->corners + 3 * s->triangle_count; c += 3) {
        run across = centres_between(fminf(c[0].x, fminf(c[1].x, c[2].x)),
                                     fmaxf(c[0].x, fmaxf(c[1].x, c[2].x)), s->box.width);
        texels += (double)rows_of(c, s->box.height).count * (across.count + LEAST_TEXELS_A_ROW);
    }
    return texels;
}

static void cut_out(const sw_page *page, const shape *s, const sw_canvas *target) {
    sw_canvas box = {(uint8_t *)page->pixels, s->box.width, s->box.height, (size_t)page->width * 4};
    box.pixels = sw_pixel_at(&box, s->box.x, s->box.y);
    for (const sw_vec2 *c = s->corners; c < s->corners + 3 * s->triangle_count; c += 3) {
        run rows = rows_of(c, box.height);
        for (int y = rows.first; y < rows.first + rows.count; y++) {
            run row = row_of(c, y, box.width);
            sw_copy_area(target, &box, (sw_rect){row.first, y, row.count, 1});
        }
    }
}

static bool copy_normals(sw_loader *loader, const shape *s, const sw_cell *cell) {
    if (!loader->atlas->pages[s->page].normals)
        return true;
    const sw_rect size = {0, 0, s->box.width, s->box.height};
    const sw_canvas from = sw_normals_at(loader, s->page, s->box);
    const sw_canvas to =
        sw_normals_at(loader, cell->page, (sw_rect){cell->x, cell->y, size.width, size.height});
    if (to.pixels)
        sw_copy_area(&to, &from, size);
    return to.pixels != NULL;
}

static bool lay_out(sw_loader *loader, const sw_polygons *polygons, sw_cell *cells) {
    sw_index seen = {0};
    if (!sw_index_reserve(&seen, polygons->count, loader->error))
        return false;
    int count = 0;
    double cost = 0;
    for (sw_mesh *mesh = polygons->meshes; mesh < polygons->meshes + polygons->count; mesh++) {
        const shape *s = mesh->shape;
        mesh->cell = sw_index_add(&seen, s, size_of_shape(s->triangle_count), count);
        if (mesh->cell < count)
            continue;
        cells[count++].canvas = (sw_canvas){.width = s->box.width, .height = s->box.height};
        cost += cost_of(s);
    }
    free(seen.slots);
    if (cost > MOST_TEXELS_COVERED)
        return sw_over_limit(loader,
                             "its triangles span more than the limit of %.0f texels; pack it as "
                             "rectangles",
                             MOST_TEXELS_COVERED);
    return sw_lay_out_cells(loader, cells, count);
}

bool sw_cut_out_polygons(sw_loader *loader, const sw_polygons *polygons) {
    if (!polygons->count)
        return true;
    sw_atlas *atlas = loader->atlas;
    sw_cell *cells = sw_allocate((size_t)polygons->count, sizeof *cells, loader->error);
    bool going = cells && lay_out(loader, polygons, cells);
    for (int i = 0, cut = 0; going && i < polygons->count; i++) {
        const sw_mesh *mesh = &polygons->meshes[i];
        const sw_cell *cell = &cells[mesh->cell];
        going = sw_decode_page(loader, mesh->shape->page);
        if (going && mesh->cell == cut) {
            cut_out(&atlas->pages[mesh->shape->page], mesh->shape, &cell->canvas);
            going = copy_normals(loader, mesh->shape, cell);
            cut++;
        }
        sw_frame *frame = &atlas->frames[mesh->frame];
        frame->page = cell->page;
        frame->stored.x = cell->x;
        frame->stored.y = cell->y;
    }
    free(cells);
    return going;
}

void sw_free_polygons(sw_polygons *polygons) {
    free(polygons->vertices.values);
    free(polygons->triangles.values);
    free(polygons->meshes);
    sw_arena_free(&polygons->arena);
}

/* ---- Overlaps ---- */

static int top_first(const void *first, const void *second) {
    const sw_frame *a = *(const sw_frame *const *)first, *b = *(const sw_frame *const *)second;
    if (a->page != b->page)
        return a->page - b->page;
    return a->stored.y != b->stored.y ? a->stored.y - b->stored.y : a < b ? -1 : a > b;
}

/* Frames may repeat a box, as packers do for equal pictures. `b` starts within the rows of `a`. */
static bool overlap(sw_rect a, sw_rect b) {
    return b.width && a.x < b.x + b.width && b.x < a.x + a.width && memcmp(&a, &b, sizeof a) != 0;
}

static void find_overlap(sw_loader *loader, const sw_frame *const *frames, int count) {
    int tries_left = 256 * count; /* a packer's overlaps are many, so a long search is futile */
    for (int i = 0; i < count; i++) {
        const sw_frame *a = frames[i];
        for (int j = i + 1; j < count && tries_left-- > 0; j++) {
            const sw_frame *b = frames[j];
            if (b->page != a->page || b->stored.y >= a->stored.y + a->stored.height)
                break;
            if (!overlap(a->stored, b->stored))
                continue;
            sw_warn(loader,
                    "\"%.200s\" and \"%.200s\" overlap on their page, so each may show a part of "
                    "the other; if they were packed as polygons, pack them as rectangles",
                    a->name, b->name);
            return;
        }
    }
}

bool sw_warn_of_overlaps(sw_loader *loader) {
    int count = loader->atlas->info.frame_count;
    const sw_frame **frames = sw_allocate((size_t)count, sizeof(sw_frame *), loader->error);
    if (!frames)
        return false;
    for (int i = 0; i < count; i++)
        frames[i] = &loader->atlas->frames[i];
    qsort(frames, (size_t)count, sizeof(sw_frame *), top_first);
    find_overlap(loader, frames, count);
    free(frames);
    return true;
}
