#include "gpu/renderer.h"

#include "base/memory.h"

#include <stdlib.h>

static sw_bitmap *shown_in(const sw_image_slot *slot) {
    return slot->given ? slot->given : slot->own;
}

static void describe(sw_image_slot *slot) {
    const sw_bitmap *bitmap = shown_in(slot);
    slot->image.path = bitmap ? bitmap->path : NULL;
    slot->image.width = bitmap ? bitmap->width : 0;
    slot->image.height = bitmap ? bitmap->height : 0;
}

static int64_t texels_of(const sw_bitmap *bitmap) {
    return bitmap ? (int64_t)bitmap->width * bitmap->height : 0;
}

static sw_room room_beside(const sw_images *images, const sw_gl *gl) {
    GLint side = SW_MAX_IMAGE_SIDE;
    if (gl)
        gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    sw_room room = {SW_MIN(side, SW_MAX_IMAGE_SIDE), SW_MAX_TEXELS};
    for (int i = 0; i < images->count; i++)
        room.texels -= texels_of(images->slots[i].own) + texels_of(images->slots[i].given);
    return room;
}

/* `old` is kept unless it must be read from `path`, which may be NULL. */
static bool refresh(sw_bitmap **bitmap, sw_bitmap *old, const char *path, sw_room room,
                    sw_error *error) {
    bool keeps = !path || sw_bitmap_is_current(old, path);
    *bitmap = keeps ? sw_bitmap_share(old) : sw_bitmap_read(path, room, error);
    return keeps || *bitmap;
}

static bool load_slot(sw_images *images, const sw_gl *gl, const sw_sampler_entry *entry,
                      sw_image_slot old, sw_error *error) {
    sw_image_slot *slot = &images->slots[images->count++];
    slot->image = (sw_image){.name = entry->name, .file = entry->file->name, .line = entry->line};
    if (entry->file->is_stale) {
        slot->own = sw_bitmap_share(old.own);
        slot->given = sw_bitmap_share(old.given);
        describe(slot);
        return true;
    }
    if (entry->builtin) {
        bool keeps = old.own && old.own->builtin == entry->builtin;
        slot->own = keeps ? sw_bitmap_share(old.own) : sw_bitmap_builtin(entry->builtin, error);
        if (!slot->own)
            return false;
    }
    const char *given_path = old.given ? old.given->path : NULL;
    if ((entry->path &&
         !refresh(&slot->own, old.own, entry->path, room_beside(images, gl), error)) ||
        !refresh(&slot->given, old.given, given_path, room_beside(images, gl), error))
        return false;
    describe(slot);
    return true;
}

bool sw_images_load(sw_images *images, const sw_renderer *renderer, sw_shader_set *set,
                    sw_error *error) {
    *images =
        (sw_images){sw_allocate((size_t)set->samplers.count, sizeof(sw_image_slot), error), 0};
    for (int i = 0; images->slots && i < set->samplers.count; i++) {
        const sw_sampler_entry *entry = &set->samplers.items[i];
        int before = renderer->shaders
                         ? sw_sampler_table_find(&renderer->shaders->samplers, entry->name)
                         : -1;
        sw_image_slot old = before < 0 ? (sw_image_slot){0} : renderer->images.slots[before];
        sw_error cause;
        if (!load_slot(images, renderer->gl, entry, old, &cause)) {
            set->sources.owner = entry->file->owner;
            sw_shader_error(entry->file, entry->line, error, "%s", cause.message);
            return false;
        }
    }
    return images->slots != NULL;
}

void sw_images_free(sw_images *images, const sw_gl *gl) {
    for (int i = 0; i < images->count; i++) {
        sw_bitmap_release(images->slots[i].own, gl);
        sw_bitmap_release(images->slots[i].given, gl);
    }
    free(images->slots);
    *images = (sw_images){.slots = NULL};
}

static bool upload(sw_renderer *renderer, int index, sw_error *error) {
    const sw_sampler_entry *entry = &renderer->shaders->samplers.items[index];
    sw_bitmap *bitmap = shown_in(&renderer->images.slots[index]);
    return !bitmap || sw_bitmap_upload(bitmap, renderer->gl, entry->nearest, entry->clamp, error);
}

bool sw_images_upload(sw_renderer *renderer, const sw_program *program, sw_error *error) {
    for (int i = 0; i < program->samplers.count; i++)
        if (program->samplers.images[i] >= 0 &&
            !upload(renderer, program->samplers.images[i], error))
            return false;
    return true;
}

GLuint sw_images_texture(const sw_renderer *renderer, int index) {
    const sw_bitmap *bitmap = index < 0 ? NULL : shown_in(&renderer->images.slots[index]);
    return bitmap ? bitmap->texture : renderer->white;
}

/* ---- The public calls ---- */

const sw_image *sw_renderer_image(const sw_renderer *renderer, int index) {
    const sw_images *images = &renderer->images;
    return index >= 0 && index < images->count ? &images->slots[index].image : NULL;
}

unsigned sw_renderer_image_texture(sw_renderer *renderer, int index) {
    const sw_gl *gl = renderer->gl;
    if (!gl || !sw_renderer_image(renderer, index))
        return 0;
    GLint unit = 0, bound = 0;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    bool made = upload(renderer, index, NULL);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)bound);
    gl->ActiveTexture((GLenum)unit);
    return made ? sw_images_texture(renderer, index) : 0;
}

/* `room` receives what an image in the place of the slot's given one may take. */
static sw_image_slot *find_slot(sw_renderer *renderer, const char *name, sw_room *room,
                                sw_error *error) {
    const sw_sampler_table *samplers = &renderer->shaders->samplers;
    int index = name ? sw_sampler_table_find(samplers, name) : -1;
    if (index < 0) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "no shader has a sampler2D \"%s\"; there are:%s",
                     name ? name : "", samplers->count ? "" : " none");
        for (int i = 0; i < samplers->count; i++)
            sw_add_to_error(error, "%s %s", i ? "," : "", samplers->items[i].name);
        return NULL;
    }
    *room = room_beside(&renderer->images, renderer->gl);
    room->texels += texels_of(renderer->images.slots[index].given);
    return &renderer->images.slots[index];
}

static bool give(sw_renderer *renderer, sw_image_slot *slot, sw_bitmap *bitmap) {
    if ((slot->given && slot->given->path) || (bitmap && bitmap->path))
        renderer->watches_shaders = false; /* the files to watch are others now */
    sw_bitmap_release(slot->given, renderer->gl);
    slot->given = bitmap;
    describe(slot);
    return true;
}

bool sw_renderer_load_image(sw_renderer *renderer, const char *name, const char *path,
                            sw_error *error) {
    sw_room room;
    sw_image_slot *slot = find_slot(renderer, name, &room, error);
    sw_bitmap *bitmap = slot && path ? sw_bitmap_read(path, room, error) : NULL;
    return slot && (bitmap || !path) && give(renderer, slot, bitmap);
}

bool sw_renderer_set_image(sw_renderer *renderer, const char *name, const uint8_t *pixels,
                           int width, int height, sw_error *error) {
    if (pixels && (width < 1 || height < 1))
        return sw_fail(error, SW_ERROR_ARGUMENT, "an image is at least 1 x 1");
    sw_room room;
    sw_image_slot *slot = find_slot(renderer, name, &room, error);
    sw_bitmap *bitmap = slot && pixels ? sw_bitmap_copy(pixels, width, height, room, error) : NULL;
    return slot && (bitmap || !pixels) && give(renderer, slot, bitmap);
}

bool sw_renderer_set_image_texture(sw_renderer *renderer, const char *name, unsigned texture,
                                   sw_error *error) {
    if (texture && renderer->gl && !renderer->gl->IsTexture(texture))
        return sw_fail(error, SW_ERROR_ARGUMENT, "%u is not a texture of this context", texture);
    sw_room room;
    sw_image_slot *slot = find_slot(renderer, name, &room, error);
    sw_bitmap *bitmap = slot && texture ? sw_bitmap_borrow(texture, error) : NULL;
    return slot && (bitmap || !texture) && give(renderer, slot, bitmap);
}
