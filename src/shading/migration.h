/* Reads the shader folders of earlier releases, in memory: nothing on disk changes. released/ holds
 * what each release's `init` wrote, by the folder's format.
 *
 *  - A copy that is still as a release wrote it is dropped, and the built-in file serves.
 *  - Effects, the ports and lighting.glsl compile as they are. An edit of an earlier lighting.glsl
 *    was given each texel of the ports, so they gain an effect() for it.
 *    Its lambert() gains the lights.
 *  - A folder that has its own images for the painted night, or the earlier main shaders, keeps
 *    that night.
 *  - If sprite.vert, sprite.frag or a file behind them is an edit of an earlier release's, the main
 *    shaders are those of format 2, under the user's edits. released/effects.glsl joins them to
 *    today's effects, and a few substitutions bring a file of format 1 up to format 2. */
#ifndef SW_SHADING_MIGRATION_H
#define SW_SHADING_MIGRATION_H

#include "base/text.h"
#include "shading/file.h"
#include "shading/report.h"

typedef struct sw_migration {
    const char *old_edit; /* the name of a file that needs the earlier main shaders, or NULL */
    bool edits_vertices;  /* some such file may be part of the vertex stage */
    bool lights_texels;   /* lighting.glsl is an edit of an earlier one */
    bool paints_night;
} sw_migration;

/* `folder` may be NULL. Fails if it mixes edits that cannot go together. */
bool sw_migration_plan(sw_migration *migration, const char *folder, sw_load_report *report,
                       sw_error *error);

/* Appends a warning, if the folder would gain by being brought up to date. */
void sw_migration_advise(const sw_migration *migration, const char *folder, sw_text *warning);

/* The name to read in place of that one, which is most often the same. */
const char *sw_migration_name(const sw_migration *migration, const char *name);

/* The text that serves where the folder has no file of that name, if that is not today's. */
const sw_file *sw_migration_builtin(const sw_migration *migration, const char *name);

/* Whether a file from the folder is an unedited copy, for which the built-in text should serve. */
bool sw_migration_drops(const sw_migration *migration, const sw_shader_file *file);

/* Makes the substitutions, if the file needs any. No line moves. */
bool sw_migration_mend(const sw_migration *migration, sw_shader_file *file, sw_error *error);

#endif
