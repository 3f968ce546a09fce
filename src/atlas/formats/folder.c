/* A folder of frames: each image in it, or in a folder below it, is one frame, and each animation a
 * clip. Every image's header is read before any image's pixels are. The folders count among the
 * files that were read, since a folder changes when it gains or loses a frame. */
#include "atlas/formats/cells.h"
#include "atlas/formats/formats.h"
#include "atlas/formats/names.h"
#include "atlas/formats/normals.h"
#include "atlas/images/image.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 65536, DEEPEST_FOLDER = 32 };

typedef struct walk {
    sw_loader *loader;
    const char *root; /* with a slash at its end */
    const char **paths;
    int count, capacity, folder_count;
    sw_file_status above[DEEPEST_FOLDER]; /* the folders that are being listed */
    int depth;
    const char *folder; /* the innermost of them, with a slash at its end */
    sw_arena arena;
} walk;

/* ---- Listing ---- */

static char *join(walk *w, const char *head, const char *tail) {
    size_t head_length = strlen(head), tail_size = strlen(tail) + 1;
    char *joined = sw_arena_take(&w->arena, head_length + tail_size, w->loader->error);
    if (joined)
        snprintf(joined, head_length + tail_size, "%s%s", head, tail);
    return joined;
}

static const char *with_slash(walk *w, const char *path) {
    return *sw_path_name(path) ? join(w, path, "/") : path;
}

static bool too_many(const walk *w) {
    return sw_over_limit(w->loader,
                         "holds more than the limit of %d files; give the folder that holds only "
                         "the frames",
                         MOST_FILES);
}

static bool add_path(walk *w, const char *path) {
    if (w->count == MOST_FILES)
        return too_many(w);
    if (!sw_reserve(&w->paths, &w->capacity, w->count + 1, sizeof *w->paths, w->loader->error))
        return false;
    w->paths[w->count++] = path;
    return true;
}

static bool visit_name(void *context, const char *name);

static bool list_folder(walk *w, const char *path, sw_file_status status) {
    for (int i = 0; i < w->depth; i++) /* a link back up would never end */
        if (status.inode && w->above[i].inode == status.inode &&
            w->above[i].device == status.device)
            return true;
    if (w->depth == DEEPEST_FOLDER)
        return sw_over_limit(w->loader, "its folders are nested past the limit of %d deep",
                             DEEPEST_FOLDER);
    if (w->folder_count++ == MOST_FILES)
        return too_many(w);
    const char *outer = w->folder;
    w->folder = with_slash(w, path);
    w->above[w->depth++] = status;
    bool listed = w->folder && sw_note_file(w->loader, path) && sw_list_folder(path, visit_name, w);
    w->depth--;
    w->folder = outer;
    return listed;
}

static bool visit_name(void *context, const char *name) {
    walk *w = context;
    if (*name == '.')
        return true;
    const char *path = join(w, w->folder, name);
    if (!path)
        return false;
    sw_file_status status = sw_stat(path);
    if (status.kind == SW_PATH_FOLDER)
        return list_folder(w, path, status);
    /* A link that leads nowhere is kept, so that a frame is not lost in silence. */
    return status.kind == SW_PATH_OTHER || add_path(w, path);
}

static bool list_memory(walk *w) {
    const sw_sheet_desc *sheet = w->loader->sheet;
    size_t length = strlen(w->root);
    for (const sw_file *file = sheet->files; file < sheet->files + sheet->file_count; file++) {
        if (strncmp(file->name, w->root, length) != 0)
            continue;
        const char *inside = file->name + length;
        bool hidden = *inside == '.' || strstr(inside, "/.");
        if (!hidden && *sw_base_name(inside) && !add_path(w, file->name))
            return false;
    }
    return true;
}

/* The end comes first, then a slash, then a number, and then all else by its byte. */
static int rank(char c) {
    return !c ? 0 : c == '/' ? 1 : c >= '0' && c <= '9' ? 2 : 3 + (uint8_t)c;
}

/* Moves past both numbers. */
static int compare_numbers(const char **a, const char **b) {
    const char *first = *a + strspn(*a, "0"), *second = *b + strspn(*b, "0");
    size_t first_length = strspn(first, "0123456789"), length = strspn(second, "0123456789");
    *a = first + first_length;
    *b = second + length;
    return first_length == length ? memcmp(first, second, length) : first_length < length ? -1 : 1;
}

static int natural_order(const void *first, const void *second) {
    const char *const *paths[] = {first, second};
    for (const char *a = *paths[0], *b = *paths[1]; *a || *b;) {
        int order = rank(*a) - rank(*b);
        if (!order && rank(*a) == rank('0'))
            order = compare_numbers(&a, &b);
        else
            a++, b++;
        if (order)
            return order;
    }
    return strcmp(*paths[0], *paths[1]);
}

/* ---- Choosing the images ---- */

static bool ends_with_any(const char *path, const char *const *suffixes) {
    while (*suffixes && !sw_path_ends_with(path, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}

/* The name decides, where it has an extension: a damaged run3.png is an error and not a gap, and
 * an editor's run3.png~ is no frame. */
static bool is_frame(const walk *w, const char *path) {
    static const char *const readable[] = {".png", ".apng", ".jpg",  ".jpeg", ".bmp",
                                           ".tga", ".gif",  ".webp", NULL};
    static const char *const unreadable[] = {".avif", ".tif",  ".tiff", ".dds",
                                             ".ktx",  ".ktx2", ".pvr",  NULL};
    if (ends_with_any(path, unreadable))
        sw_warn(w->loader, "%.200s is an image of a kind that is not read; export it as PNG",
                path + strlen(w->root));
    if (strchr(sw_base_name(path), '.'))
        return ends_with_any(path, readable);
    sw_reader input;
    if (!sw_finder_open(w->loader->finder, path, &input, NULL))
        return false;
    bool image = sw_is_image(&input);
    sw_reader_close(&input);
    return image;
}

static bool is_normal_map(const walk *w, const char *path) {
    const char *mark = strrchr(path, '_'), *dot = strrchr(path, '.');
    char image[SW_LONGEST_PATH], found[SW_LONGEST_PATH];
    if (!mark || !dot || dot < mark || mark[1] != 'n')
        return false;
    snprintf(image, sizeof image, "%.*s%s", (int)(mark - path), path, dot);
    return sw_finder_has(w->loader->finder, image) && sw_find_normals(w->loader, image, found) &&
           !strcmp(found, path);
}

static bool keep_frames(walk *w) {
    int kept = 0;
    if (w->count)
        qsort(w->paths, (size_t)w->count, sizeof *w->paths, natural_order);
    for (int i = 0; i < w->count; i++)
        if (is_frame(w, w->paths[i]) && !is_normal_map(w, w->paths[i]))
            w->paths[kept++] = w->paths[i];
        else if (!sw_hint_if_descriptor(w->loader, w->paths[i]))
            return false;
    w->count = kept;
    return true;
}

/* ---- Reading them ---- */

/* One for each path. */
typedef struct picture {
    sw_atlas *animation; /* with straight alpha; NULL for an image */
    int width, height, first_frame, frame_count;
} picture;

/* It is loaded as a sheet of its own, which hands on its warnings. */
static bool load_animation(sw_loader *loader, sw_animation_reader *load, sw_reader *input,
                           picture *into) {
    sw_loader inner = {.atlas = into->animation = sw_allocate(1, sizeof(sw_atlas), loader->error),
                       .sheet = loader->sheet,
                       .finder = loader->finder,
                       .error = loader->error,
                       .path = input->path};
    if (!inner.atlas)
        return false;
    inner.atlas->default_ms = loader->atlas->default_ms;
    if (!load(&inner, input) || !sw_add_frame_normals(&inner, NULL) || !sw_finish_warnings(&inner))
        return false;
    for (int i = 0; i < inner.atlas->info.file_count; i++)
        if (!sw_note_file(loader, inner.atlas->files[i]))
            return false;
    for (int i = 0; i < inner.atlas->info.page_count; i++)
        if (!sw_decode_page(&inner, i))
            return false;
    for (int i = 0; i < inner.atlas->info.warning_count; i++)
        sw_warn(loader, "%s", inner.atlas->warnings[i]);
    inner.atlas->info.frames = inner.atlas->frames;
    into->frame_count = inner.atlas->info.frame_count;
    into->width = inner.atlas->frames->width;
    into->height = inner.atlas->frames->height;
    return true;
}

static bool measure_all(const walk *w, picture *pictures) {
    sw_loader *loader = w->loader;
    int64_t texels = 0;
    for (int i = 0, frames = 0; i < w->count; frames += pictures[i++].frame_count) {
        picture *next = &pictures[i];
        sw_reader input;
        const char *path = sw_note_file(loader, w->paths[i]);
        if (!path || !sw_finder_open(loader->finder, path, &input, loader->error))
            return false;
        sw_animation_reader *load = sw_animation_reader_for(&input);
        *next = (picture){.first_frame = frames, .frame_count = 1};
        bool measured = load ? load_animation(loader, load, &input, next)
                             : sw_image_measure(&input, &next->width, &next->height, loader->error);
        sw_reader_close(&input);
        texels += (int64_t)next->width * next->height * next->frame_count;
        if (!measured || !sw_check_frame_texels(loader, texels) ||
            !sw_check_frame_count(loader, frames + next->frame_count))
            return false;
    }
    return true;
}

static bool draw(const walk *w, const char *path, const picture *picture, const sw_cell *cells) {
    sw_loader *loader = w->loader;
    const sw_rect whole = {0, 0, picture->width, picture->height};
    for (int i = 0; picture->animation && i < picture->frame_count; i++)
        sw_atlas_read(picture->animation, i, whole, cells[i].canvas.pixels,
                      (ptrdiff_t)cells[i].canvas.stride);
    sw_reader input;
    if (picture->animation || !sw_finder_open(loader->finder, path, &input, loader->error))
        return picture->animation != NULL;
    sw_canvas image = {sw_image_decode(&input, whole.width, whole.height, loader->error),
                       whole.width, whole.height, (size_t)whole.width * 4};
    sw_reader_close(&input);
    if (image.pixels)
        sw_copy_area(&cells->canvas, &image, whole);
    free(image.pixels);
    return image.pixels != NULL;
}

static bool draw_normals(const walk *w, const char *path, const picture *picture,
                         const sw_cell *cells) {
    const sw_rect whole = {0, 0, picture->width, picture->height};
    char beside[SW_LONGEST_PATH];
    if (!sw_find_normals(w->loader, path, beside))
        return true;
    sw_canvas image = {picture->animation ? NULL : sw_read_normals(w->loader, beside, path, whole),
                       whole.width, whole.height, (size_t)whole.width * 4};
    bool going = picture->animation || image.pixels;
    for (int i = 0; going && i < picture->frame_count; i++) {
        const sw_canvas to = sw_normals_at(
            w->loader, cells[i].page, (sw_rect){cells[i].x, cells[i].y, whole.width, whole.height});
        if ((going = to.pixels != NULL) && image.pixels)
            sw_copy_area(&to, &image, whole);
        else if (going)
            sw_atlas_read_as(picture->animation, i, whole, to.pixels, (ptrdiff_t)to.stride,
                             SW_READ_NORMALS);
    }
    free(image.pixels);
    return going;
}

/* An animation's frames are all called as its file is, and have places in a clip of that name. */
static bool add_picture(walk *w, int index, const picture *picture, const sw_cell *cells,
                        double *places) {
    char *name = join(w, w->paths[index] + strlen(w->root), "");
    if (name && picture->frame_count > 1)
        name[sw_length_without_extension(name)] = '\0';
    for (int i = picture->first_frame; i < picture->first_frame + picture->frame_count; i++) {
        places[i] = picture->frame_count > 1 ? i : -1;
        if (!name || !sw_add_cell_frame(w->loader, &cells[i], name))
            return false;
    }
    return draw(w, w->paths[index], picture, cells + picture->first_frame) &&
           draw_normals(w, w->paths[index], picture, cells + picture->first_frame);
}

/* Clips come in the order of their first frames. */
static void keep_timing(sw_atlas *atlas, const picture *pictures, int count) {
    sw_clip *clip = atlas->clips;
    for (const picture *next = pictures; next < pictures + count; next++) {
        if (next->frame_count == 1)
            continue;
        sw_clip *own = clip;
        while (own < atlas->clips + atlas->info.clip_count && *own->frames != next->first_frame)
            own++;
        if (own == atlas->clips + atlas->info.clip_count)
            continue;
        clip = own;
        own->repeat = next->animation->clips->repeat;
        memcpy((double *)own->durations_ms, next->animation->clips->durations_ms,
               (size_t)next->frame_count * sizeof(double));
    }
}

/* The folder's own name; a path such as "." does not tell it. */
static const char *own_name(walk *w) {
    char *path = join(w, w->root, "");
    for (size_t end = path ? strlen(path) : 0; end && !*sw_base_name(path);)
        path[--end] = '\0';
    const char *name = path ? sw_base_name(path) : NULL;
    return name && !name[strspn(name, ".")] ? "default" : name;
}

static bool add_frames(walk *w, const picture *pictures) {
    sw_loader *loader = w->loader;
    const int count = pictures[w->count - 1].first_frame + pictures[w->count - 1].frame_count;
    sw_cell *cells = sw_allocate((size_t)count, sizeof *cells, loader->error);
    double *places = cells ? sw_allocate((size_t)count, sizeof *places, loader->error) : NULL;
    for (const picture *next = pictures; places && next < pictures + w->count; next++)
        for (int i = 0; i < next->frame_count; i++)
            cells[next->first_frame + i].canvas =
                (sw_canvas){.width = next->width, .height = next->height};
    bool going = places && sw_lay_out_cells(loader, cells, count);
    for (int i = 0; going && i < w->count; i++)
        going = add_picture(w, i, &pictures[i], cells, places);
    const char *name = going ? own_name(w) : NULL;
    going = name && sw_add_clips_from_names(loader, places, name);
    if (going)
        keep_timing(loader->atlas, pictures, w->count);
    free(cells);
    free(places);
    return going;
}

static bool read_pictures(walk *w) {
    if (!w->count)
        return sw_malformed(w->loader,
                            "is a folder with no PNG, JPEG, BMP, TGA, GIF or WebP images in it");
    picture *pictures = sw_allocate((size_t)w->count, sizeof *pictures, w->loader->error);
    bool read = pictures && measure_all(w, pictures) && add_frames(w, pictures);
    for (int i = 0; pictures && i < w->count; i++)
        sw_atlas_destroy(pictures[i].animation);
    free(pictures);
    return read;
}

bool sw_is_folder(const sw_loader *loader) {
    const sw_file *first = loader->sheet->files;
    if (first)
        return !first->size && *first->name && first->name[strlen(first->name) - 1] == '/';
    return !loader->finder->files && sw_path_kind_of(loader->path) == SW_PATH_FOLDER;
}

bool sw_load_folder(sw_loader *loader) {
    loader->atlas->info.format = "folder";
    walk w = {.loader = loader};
    w.root = with_slash(&w, loader->path);
    bool listed =
        w.root && (loader->sheet->files ? list_memory(&w)
                                        : list_folder(&w, loader->path, sw_stat(loader->path)));
    bool loaded = listed && keep_frames(&w) && read_pictures(&w);
    free(w.paths);
    sw_arena_free(&w.arena);
    return loaded;
}
