/* Opens the input as a sheet, beside a page and a sibling for it to name. It must be refused with
 * a message, or else keep every promise that spriteswarm.h makes of an atlas. FUZZ_TARGET names
 * the loader; input for another is passed over, so that each gets all of its run. For
 * `folder`, the input is a series of files. */
#include "fuzz/fuzz.h"

#include "atlas/formats/formats.h"
#include "atlas/images/image.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { PAGE_SIDE = 32, MOST_PIXELS = 1 << 16 };

static const char *loader_for(const uint8_t *bytes, size_t size) {
    if (size >= 10 && !memcmp(bytes, "GIF8", 4))
        return "gif";
    sw_reader input = {.bytes = bytes, .size = size};
    if (size >= 12 && sw_is_ase(&input))
        return "ase";
    if (size >= 12 && !memcmp(bytes + 8, "WEBP", 4))
        return "webp";
    if (size >= 8 && (!memcmp(bytes, "fileForm", 8) || !memcmp(bytes, "[gd_", 4)))
        return *bytes == 'f' ? "unity" : "godot";
    if (size >= 6 && !memcmp(bytes, "<plist", 6))
        return "cocos";
    if (sw_is_image(&input))
        return sw_is_apng(&input) ? "apng" : "image";
    for (size_t i = 0; i < size && i < 8; i++)
        if (bytes[i] == '{' || bytes[i] == '<')
            return bytes[i] == '{' ? "json" : "xml";
    return "libgdx";
}

/* Pictures that are large but within the limits find nothing new, and take long to. */
static bool is_slow(const uint8_t *bytes, size_t size) {
    const char *loader = loader_for(bytes, size);
    int width = 0, height = 0, frames = !strcmp(loader, "apng") || *loader == 'w' ? 16 : 1;
    if (!strcmp(loader, "gif")) {
        width = bytes[6] | bytes[7] << 8;
        height = bytes[8] | bytes[9] << 8;
        /* The screen grows to hold the first image, whose descriptor begins with a comma. */
        const uint8_t *image = memchr(bytes, ',', size - 9);
        width = image ? SW_MAX(width, (image[2] + image[6]) << 8) : width;
        height = image ? SW_MAX(height, (image[4] + image[8]) << 8) : height;
    } else if (!strcmp(loader, "ase")) {
        frames = bytes[6] | bytes[7] << 8;
        width = bytes[8] | bytes[9] << 8;
        height = bytes[10] | bytes[11] << 8;
    } else {
        sw_image_measure(&(sw_reader){"", NULL, bytes, size, 0}, &width, &height, NULL);
    }
    return width <= SW_MAX_IMAGE_SIDE && height <= SW_MAX_IMAGE_SIDE &&
           (int64_t)width * height * frames > MOST_PIXELS;
}

static bool lies_within(sw_rect inner, sw_rect outer) {
    return inner.width >= 0 && inner.height >= 0 && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

static void check_frame(const sw_atlas *atlas, int index) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    const sw_frame *f = &info->frames[index];
    REQUIRE(f->name && f->page >= 0 && f->page < info->page_count);
    const sw_page *page = &info->pages[f->page];
    REQUIRE(f->width <= SW_MAX_IMAGE_SIDE && f->height <= SW_MAX_IMAGE_SIDE);
    REQUIRE(lies_within(f->patch, (sw_rect){0, 0, f->width, f->height}));
    REQUIRE(lies_within(f->stored, (sw_rect){0, 0, page->width, page->height}));
    REQUIRE(!f->ink.width || lies_within(f->ink, f->patch));
    REQUIRE(f->turns >= 0 && f->turns < 4);
    REQUIRE(f->patch.width == (f->turns % 2 ? f->stored.height : f->stored.width));
    REQUIRE(f->patch.height == (f->turns % 2 ? f->stored.width : f->stored.height));
    REQUIRE(f->twin >= 0 && f->twin <= index && isfinite(f->pivot_x) && isfinite(f->pivot_y));

    uint8_t corner[4][4][4];
    sw_rect area = {f->patch.x + f->patch.width - 3, f->patch.y + f->patch.height - 3, 4, 4};
    sw_atlas_read(atlas, index, area, (uint8_t *)corner, sizeof *corner);
    REQUIRE(corner[3][3][3] == 0 && corner[2][2][0] <= corner[2][2][3]);
}

static void check_atlas(const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    REQUIRE(info->frame_count > 0 && info->clip_count > 0);
    for (int i = 0; i < info->frame_count; i++)
        check_frame(atlas, i);
    for (int i = 0; i < info->clip_count; i++) {
        const sw_clip *clip = &info->clips[i];
        int first = sw_atlas_clip(atlas, clip->name);
        REQUIRE(first >= 0 && first <= i && clip->frame_count > 0 && clip->repeat >= 0);
        for (int j = 0; j < clip->frame_count; j++) {
            REQUIRE(clip->frames[j] >= 0 && clip->frames[j] < info->frame_count);
            REQUIRE(clip->durations_ms[j] >= 0.01 && isfinite(clip->durations_ms[j]));
        }
    }
}

static void open_files(const sw_file *files, int count) {
    sw_error error = {0};
    sw_atlas *atlas = sw_atlas_load_memory(files, count, NULL, &error);
    if (atlas)
        check_atlas(atlas);
    else
        REQUIRE(*error.message && (error.code == SW_ERROR_FILE || error.code == SW_ERROR_FORMAT ||
                                   error.code == SW_ERROR_LIMIT));
    sw_atlas_destroy(atlas);
}

static const uint8_t page[18 + PAGE_SIDE * PAGE_SIDE] = {
    [2] = 3, [12] = PAGE_SIDE, [14] = PAGE_SIDE, [16] = 8}; /* a black, greyscale TGA */

static void open_sheet(const uint8_t *bytes, size_t size) {
    static const char sibling[] = "{\"frames\": {\"b1\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2,"
                                  "\"h\": 2}}}, \"meta\": {\"image\": \"b.png\"}}";
    const sw_file files[] = {{"a.png.meta", bytes, size},
                             {"a.png", page, sizeof page},
                             {"b.png", page, sizeof page},
                             {"b.json", sibling, sizeof sibling - 1}};
    open_files(files, SW_COUNT_OF(files));
}

/* Each file is its name, a NUL, two bytes of size, and its bytes. Size 0 stands for the page. */
static void open_folder(const uint8_t *bytes, size_t size) {
    sw_file files[64] = {{"f/", NULL, 0}};
    int count = 1;
    while (count < SW_COUNT_OF(files) && size > 2) {
        const uint8_t *nul = memchr(bytes, 0, size - 2);
        if (!nul)
            break;
        size_t head = (size_t)(nul - bytes) + 3;
        size_t length = SW_MIN((size_t)(nul[1] | nul[2] << 8), size - head);
        if (is_slow(bytes + head, length))
            return;
        files[count++] = (sw_file){(const char *)bytes, length ? bytes + head : page,
                                   length ? length : sizeof page};
        bytes += head + length;
        size -= head + length;
    }
    open_files(files, count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!strcmp(FUZZ_TARGET, "folder"))
        open_folder(bytes, size);
    else if (!strcmp(loader_for(bytes, size), FUZZ_TARGET) && !is_slow(bytes, size))
        open_sheet(bytes, size);
    return 0;
}
