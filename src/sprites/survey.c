/* Finds what holds for all sprites, which decides the shortcuts that a draw may take. */
#include "base/memory.h"
#include "sprites/store.h"

#include <math.h>
#include <string.h>

static void survey_scales(sw_survey *survey, const sw_vec2 *scales, int count) {
    float largest = 0;
    for (int i = 0; i < count; i++) {
        float scale = SW_MAX(fabsf(scales[i].x), fabsf(scales[i].y));
        largest = SW_MAX(scale, largest);
    }
    survey->largest_scale = largest;
}

static void survey_colors(sw_survey *survey, const sw_color *colors, int count) {
    int i = 0;
    while (i < count && colors[i].a == 255)
        i++;
    survey->opaque = i == count;
}

static void survey_traits(sw_survey *survey, const sw_traits *traits, int count) {
    int8_t lowest = INT8_MAX, highest = INT8_MIN;
    bool hidden = false;
    memset(survey->effects, 0, sizeof survey->effects);
    for (int i = 0; i < count; i++) {
        lowest = SW_MIN(lowest, traits[i].layer);
        highest = SW_MAX(highest, traits[i].layer);
        hidden |= traits[i].hidden;
        survey->effects[traits[i].effect] = true;
    }
    survey->lowest_layer = (int)lowest;
    survey->highest_layer = (int)highest;
    survey->any_hidden = hidden;
}

const sw_survey *sw_store_survey(sw_sprites *sprites) {
    sw_store_close_gaps(sprites);
    sw_survey *survey = &sprites->survey;
    for (int column = 0; column < SW_COLUMNS; column++) {
        if (survey->versions[column] == sprites->versions[column])
            continue;
        survey->versions[column] = sprites->versions[column];
        /* A column is constant if it equals itself moved on by one. Most differ at once. */
        const char *bytes = sprites->columns[column];
        size_t size = sw_column_sizes[column];
        survey->constant[column] =
            sprites->rows && !memcmp(bytes, bytes + size, (size_t)(sprites->rows - 1) * size);
        int count = survey->constant[column] ? 1 : sprites->rows;
        if (column == SW_COLUMN_SCALE)
            survey_scales(survey, sprites->scale, count);
        else if (column == SW_COLUMN_COLOR)
            survey_colors(survey, sprites->color, count);
        else if (column == SW_COLUMN_TRAITS)
            survey_traits(survey, sprites->traits, count);
    }
    return survey;
}
