/* The uniforms that the shader files declare, with the values that users gave them. They live
 * apart from any GL program, so they outlast reloads and can be set before an effect is in use. */
#ifndef SW_SHADING_UNIFORMS_H
#define SW_SHADING_UNIFORMS_H

#include "shading/source.h"

typedef struct sw_setting {
    sw_uniform uniform;
    char *name;
    const sw_declaration *declaration;
    bool changed; /* from its initialiser */
} sw_setting;

typedef struct sw_settings {
    sw_setting *items;
    int count, capacity;
} sw_settings;

/* The settings point into the sources. Initialisers that are not plain numbers read as 0. */
bool sw_settings_collect(sw_settings *settings, const sw_sources *sources, sw_error *error);
void sw_settings_free(sw_settings *settings);

/* Carries over the changed values whose type and initialiser are as they were. */
void sw_settings_inherit(sw_settings *settings, const sw_settings *earlier);

/* For an unknown name, the error lists the known ones. */
sw_setting *sw_settings_find(const sw_settings *settings, const char *name, sw_error *error);

bool sw_setting_assign(sw_setting *setting, const double *values, int count, sw_error *error);

/* Rewrites the initialiser in each file that declares it. See write_back.c. */
bool sw_setting_write_back(const sw_settings *settings, const sw_setting *setting,
                           const sw_sources *sources, sw_error *error);

#endif
