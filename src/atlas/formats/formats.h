/* The formats, one file each. Each takes the opened file, or its text as UTF-8, which it may
 * change, and states what it finds through loader.h. To add one, write such a function and teach
 * load.c to recognise its files. */
#ifndef SW_ATLAS_FORMATS_FORMATS_H
#define SW_ATLAS_FORMATS_FORMATS_H

#include "atlas/loader.h"

struct cJSON;

/* Opens the loader's path, and runs the format that it holds. */
bool sw_load_file(sw_loader *loader);

/* Cuts the latest page as the loader's descriptor says. */
bool sw_load_grid(sw_loader *loader);

/* In memory, a folder is a first file whose name ends in a slash, and those named below it. */
bool sw_is_folder(const sw_loader *loader);
bool sw_load_folder(sw_loader *loader);

/* NULL unless the file is a GIF, or a PNG or WebP that is animated. */
typedef bool sw_animation_reader(sw_loader *loader, sw_reader *input);
sw_animation_reader *sw_animation_reader_for(sw_reader *input);
sw_animation_reader sw_load_gif, sw_load_apng, sw_load_webp;
bool sw_is_apng(sw_reader *input);

bool sw_is_ase(sw_reader *input);
bool sw_load_ase(sw_loader *loader, sw_reader *input);

bool sw_load_sparrow(sw_loader *loader, const char *text);
bool sw_load_cocos(sw_loader *loader, const char *text);
bool sw_load_unity(sw_loader *loader, const char *text);
bool sw_load_godot(sw_loader *loader, const char *text);

/* These two are in src/atlas/tiled. */
bool sw_is_tiled(const char *text);
bool sw_load_tiled(sw_loader *loader, char *text);

bool sw_is_libgdx(const char *text);
bool sw_load_libgdx(sw_loader *loader, char *text);

bool sw_is_aseprite(const struct cJSON *root);
bool sw_load_aseprite(sw_loader *loader, const struct cJSON *root);
bool sw_load_texturepacker(sw_loader *loader, struct cJSON *root);

/* Rewords the loader's error, if the text that it refused is another tool's. */
void sw_name_foreign_format(sw_loader *loader, const char *text);

/* Warns if the image of the descriptor's own name is not one of its pages. */
bool sw_check_namesake(sw_loader *loader);

/* Fills the hints of an atlas that is one plain image. */
void sw_guess_grid(sw_atlas *atlas);
bool sw_find_descriptor_beside(sw_loader *loader);

/* Makes the file the atlas's `descriptor_beside`, if it seems to be one and is the first. */
bool sw_hint_if_descriptor(sw_loader *loader, const char *path);

#endif
