/* What the two JSON formats share: parsing, and the list of frames, which Aseprite writes as
 * TexturePacker does. cJSON is the parser because it keeps keys in order, repeated ones too. */
#ifndef SW_ATLAS_FORMATS_JSON_H
#define SW_ATLAS_FORMATS_JSON_H

#include "atlas/formats/polygons.h"

#include <cJSON.h>

/* For the caller to pass to cJSON_Delete. */
cJSON *sw_json_parse(sw_loader *loader, const char *text);

/* NULL if `object` is no object, or the member is missing or null. */
cJSON *sw_json_member(const cJSON *object, const char *key);

/* A number, or a string that holds one; otherwise NAN. */
double sw_json_value(const cJSON *member);
double sw_json_number(const cJSON *object, const char *key);
double sw_json_number_or(const cJSON *object, const char *key, double otherwise);

/* NULL unless it is a string. */
const char *sw_json_string(const cJSON *object, const char *key);

/* Adds the page that `page` describes, with `image` and `size`, and then the frames on it.
 * `amend`, if not NULL, may change each frame before it is added. */
typedef void sw_json_amend(const cJSON *entry, sw_stated_frame *frame);
bool sw_json_add_frames(sw_loader *loader, const cJSON *page, const cJSON *frames,
                        sw_json_amend *amend, sw_polygons *polygons);

#endif
