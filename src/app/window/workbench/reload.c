#include "app/window/workbench/reload.h"

#include "app/stage/sheet.h"
#include "app/support/messages.h"

/* --effect and --set may have named something in the file that was broken at the start. */
static void catch_up_with_options(workbench *workbench) {
    stage *stage = &workbench->stage;
    sw_error error;
    int effect;
    if (!stage_find_effect(&workbench->asked, stage->renderer, &effect, &error))
        workbench_show_error(workbench, &error);
    if (!stage_apply_settings(stage, &error))
        workbench_show_error(workbench, &error);
}

static void report_failure(workbench *workbench, sw_error *standing, const sw_error *error) {
    *standing = *error;
    report_error(error);
    workbench->notice.until = 0; /* it may still tell of the last reload's success */
}

/* `error` is NULL if every file was good. */
static void follow_shaders(workbench *workbench, const sw_error *error) {
    stage *stage = &workbench->stage;
    const options *asked = &workbench->asked;
    if (error)
        report_failure(workbench, &workbench->shader_error, error);
    if (!stage_has_shaders(stage))
        return;
    workbench->on_fallback_shaders = false;
    if (!stage->options.effect && sw_renderer_effect(stage->renderer, asked->effect) >= 0)
        workbench_set_effect(workbench, asked->effect);
    stage_warn_of_shaders(stage);
    if (error)
        return;
    workbench->shader_error.code = SW_OK;
    const char *warning = sw_renderer_shader_warning(stage->renderer, 0);
    workbench_notify(workbench, "reloaded the shaders%s", warning ? ", with a warning" : "");
    if (workbench->awaits_shaders)
        catch_up_with_options(workbench);
    workbench->awaits_shaders = false;
}

void reload_note_sheet(workbench *workbench) {
    const stage *stage = &workbench->stage;
    workbench->sheet_error.code = SW_OK;
    sheet_advice(&stage->options, stage->atlas, workbench->hint, sizeof workbench->hint);
}

static void follow_sheet(workbench *workbench) {
    const stage *stage = &workbench->stage;
    reload_note_sheet(workbench);
    char title[SW_LONGEST_PATH];
    workbench_notify(workbench, "reloaded %s", options_sheet_title(&stage->options, title));
    sheet_warn(&stage->options, stage->atlas);
}

void reload_poll(workbench *workbench) {
    sw_error error;
    sw_reloaded result = stage_reload(&workbench->stage, &error);
    if (result == SW_RELOAD_SHEETS || result == SW_RELOAD_SHEETS_FAILED)
        scene_destroy(&workbench->preview);
    if (result == SW_RELOAD_SHEETS)
        follow_sheet(workbench);
    else if (result == SW_RELOAD_SHEETS_FAILED)
        report_failure(workbench, &workbench->sheet_error, &error);
    else if (result != SW_RELOAD_NOTHING) {
        follow_shaders(workbench, result == SW_RELOAD_SHADERS ? NULL : &error);
        workbench_tell(workbench, NEWS_SHADERS, "");
    }
}
