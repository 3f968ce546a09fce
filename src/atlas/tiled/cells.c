/* A tile layer's numbers: as CSV or base64, compressed or not, whole or in chunks. */
#include "atlas/images/decoder.h"
#include "atlas/images/image.h"
#include "atlas/tiled/reader.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifndef SW_WITHOUT_ZSTD
#include <zstd.h>
#endif

static bool parse_csv(const char *text, uint32_t *numbers, size_t count) {
    size_t read = 0;
    while (*(text += strspn(text, SW_BLANKS ","))) {
        uint64_t number = 0;
        const char *start = text;
        for (; *text >= '0' && *text <= '9' && number <= UINT32_MAX; text++)
            number = number * 10 + (uint64_t)(*text - '0');
        if (text == start || number > UINT32_MAX || read == count)
            return false;
        numbers[read++] = (uint32_t)number;
    }
    return read == count;
}

/* gzip and zlib wrap the same stream (RFC 1952 and 1950), so zlib's head is put in place of gzip's.
 */
static bool gunzip(uint8_t *out, size_t size, uint8_t *bytes, size_t length) {
    enum { HEAD = 10, HAS_CHECK = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16 };
    if (length < HEAD + 2 || bytes[0] != 0x1f || bytes[1] != 0x8b)
        return false;
    const int flags = bytes[3];
    size_t start = HEAD + (flags & HAS_EXTRA ? 2 + bytes[HEAD] + 256U * bytes[HEAD + 1] : 0);
    for (int texts = !!(flags & HAS_NAME) + !!(flags & HAS_COMMENT); texts && start < length;)
        texts -= !bytes[start++];
    start += flags & HAS_CHECK ? 2 : 0;
    if (start >= length)
        return false;
    bytes[start - 2] = 0x78;
    bytes[start - 1] = 0x9c;
    return sw_inflate(out, size, bytes + start - 2, length - start + 2);
}

/* False unless that gives just `size` bytes. */
static bool unpack(sw_tiled *in, const char *compression, uint8_t *out, size_t size, uint8_t *bytes,
                   size_t length) {
    if (!compression || !*compression)
        return length == size && memcpy(out, bytes, size);
    if (!strcmp(compression, "zlib"))
        return sw_inflate(out, size, bytes, length);
    if (!strcmp(compression, "gzip"))
        return gunzip(out, size, bytes, length);
#ifndef SW_WITHOUT_ZSTD
    if (!strcmp(compression, "zstd"))
        return ZSTD_decompress(out, size, bytes, length) == size;
#endif
    sw_tiled_refuse(in, SW_ERROR_FORMAT,
                    "this build cannot undo \"%.20s\" compression%s; choose another Tile Layer "
                    "Format in the map's properties",
                    compression, strcmp(compression, "zstd") ? "" : " without libzstd-dev");
    return false;
}

static bool parse_base64(sw_tiled *in, const char *compression, char *text, uint32_t *numbers,
                         size_t count) {
    size_t length = strlen(text);
    uint8_t *bytes = (uint8_t *)numbers;
    if (!sw_undo_base64((uint8_t *)text, &length) ||
        !unpack(in, compression, bytes, 4 * count, (uint8_t *)text, length))
        return false;
    for (size_t i = 0; i < count; i++, bytes += 4)
        numbers[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return true;
}

static void take_measure(sw_layer *layer, const sw_grid *grid, const sw_tile *tile,
                         uint32_t flags) {
    const sw_vec2 cell = {(float)grid->width, (float)grid->height},
                  size = tile->fits_grid ? cell : tile->size;
    const float scale = SW_MAX(size.x / tile->size.x, size.y / tile->size.y);
    const float offset = (fabsf(tile->offset.x) + fabsf(tile->offset.y)) * scale;
    const float reach = 2 * SW_MAX(size.x, size.y) + offset + tile->look.light;
    layer->reach = SW_MAX(layer->reach, reach);
    layer->overlaps |= size.x > cell.x || size.y > cell.y || offset > 0 ||
                       (flags & SW_TILE_DIAGONAL && size.x != size.y);
}

static void add_cells(sw_tiled *in, sw_layer *layer, int *capacity, sw_rect area,
                      const uint32_t *numbers) {
    const sw_grid *grid = &in->map->grid;
    uint32_t last = 0;
    int tile = 0;
    for (int row = area.y; row < area.y + area.height; row++)
        for (int column = area.x; column < area.x + area.width; column++) {
            const uint32_t number = *numbers++;
            if (!(number & ~SW_TILE_FLAGS))
                continue;
            if (number != last &&
                (tile = sw_find_tile(in, in->numberings, in->numbering_count, number)) < 0) {
                sw_add_to_error(in->loader->error, " at %d, %d", column, row);
                return;
            }
            if (layer->cell_count == *capacity &&
                !sw_tiled_check(in, sw_reserve(&layer->cells, capacity, layer->cell_count + 1,
                                               sizeof(sw_map_cell), in->loader->error)))
                return;
            if (number != last)
                take_measure(layer, grid, &in->map->tiles[tile], number);
            last = number;
            sw_map_cell *cell = &layer->cells[layer->cell_count++];
            *cell = sw_cell_of(grid, column, row);
            cell->tile = (uint32_t)tile | (number & SW_TILE_FLAGS);
            layer->first_place = SW_MIN(layer->first_place, cell->place);
            layer->last_place = SW_MAX(layer->last_place, cell->place);
            in->left = SW_MIN(in->left, column);
            in->right = SW_MAX(in->right, column);
            in->top = SW_MIN(in->top, row);
            in->bottom = SW_MAX(in->bottom, row);
        }
}

static int count_of(sw_tiled *in, const cJSON *holder, const char *key, int otherwise, int least) {
    return (int)sw_tiled_number(in, holder, key, otherwise, least, SW_FARTHEST_CELL);
}

/* `part` is the layer itself, or one of its chunks. */
static void read_part(sw_tiled *in, const cJSON *source, const cJSON *part, sw_layer *layer,
                      int *capacity) {
    const sw_map_info *info = &in->map->info;
    const sw_rect area = {count_of(in, part, "x", 0, -SW_FARTHEST_CELL),
                          count_of(in, part, "y", 0, -SW_FARTHEST_CELL),
                          count_of(in, part, "width", info->columns, 0),
                          count_of(in, part, "height", info->rows, 0)};
    const int64_t count = (int64_t)area.width * area.height;
    char *text = cJSON_GetStringValue(sw_json_member(part, "data"));
    if (text && !text[strspn(text, SW_BLANKS)]) /* as an infinite map's empty layer is */
        return;
    if ((in->cells += count) > SW_MOST_CELLS)
        sw_tiled_refuse(in, SW_ERROR_LIMIT,
                        "with it, the layers pass the limit of %d cells; split the map",
                        SW_MOST_CELLS);
    uint32_t *numbers =
        in->failed ? NULL : sw_allocate((size_t)count, sizeof *numbers, in->loader->error);
    if (!sw_tiled_check(in, numbers != NULL))
        return;
    if (text &&
        (sw_tiled_says(source, "encoding", "base64")
             ? parse_base64(in, sw_json_string(source, "compression"), text, numbers, (size_t)count)
             : parse_csv(text, numbers, (size_t)count)))
        add_cells(in, layer, capacity, area, numbers);
    else
        sw_tiled_refuse(
            in, SW_ERROR_FORMAT,
            "its data is damaged, or is not %d x %d tile numbers; save the map again from Tiled",
            area.width, area.height);
    free(numbers);
}

static int in_drawing_order(const void *a, const void *b) {
    const sw_map_cell *first = a, *second = b;
    return sw_cell_precedes(*second, *first) - sw_cell_precedes(*first, *second);
}

void sw_read_cells(sw_tiled *in, const cJSON *source, sw_layer *layer) {
    const cJSON *chunks = sw_json_member(source, "chunks");
    int capacity = 0;
    layer->first_place = INT32_MAX;
    layer->last_place = INT32_MIN;
    layer->overlaps = in->map->grid.orientation != SW_ORTHOGONAL;
    if (!chunks && sw_json_member(source, "data"))
        read_part(in, source, source, layer, &capacity);
    SW_EACH_IN (chunk, chunks) {
        read_part(in, source, chunk, layer, &capacity);
    }
    int sorted = 1;
    while (sorted < layer->cell_count &&
           sw_cell_precedes(layer->cells[sorted - 1], layer->cells[sorted]))
        sorted++;
    if (sorted < layer->cell_count && !in->failed)
        qsort(layer->cells, (size_t)layer->cell_count, sizeof(sw_map_cell), in_drawing_order);
}
