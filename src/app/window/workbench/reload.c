#include "app/window/workbench/reload.h"

#include "app/stage/sheet.h"
#include "app/support/messages.h"
#include "app/support/system.h"

void reload_apply_settings(workbench *workbench, bool all_shaders_are_good) {
    text_list *settings = &workbench->asked.settings;
    int kept = 0;
    for (int i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        bool is_numbers = stage_sets_numbers(&workbench->stage, setting);
        sw_error error;
        bool applied =
            !workbench->awaits_shaders || stage_apply_setting(&workbench->stage, setting, &error);
        bool is_wrong = !applied && (is_numbers || all_shaders_are_good);
        if (is_wrong)
            workbench_show_error(workbench, &error);
        else if (!is_numbers)
            settings->items[kept++] = setting;
    }
    settings->count = kept;
}

/* --effect and --over may have named something in a file that was broken at the start. */
static void check_effects_asked_for(workbench *workbench) {
    sw_error error;
    int effect;
    if (!stage_find_effect(&workbench->asked, workbench->stage.renderer, &effect, &error) ||
        !stage_check_over(&workbench->stage, &error))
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
    if (error) {
        reload_apply_settings(workbench, false);
        return;
    }
    workbench->shader_error.code = SW_OK;
    const char *warning = sw_renderer_shader_warning(stage->renderer, 0);
    if (!IN_BROWSER) /* where the editor says so */
        workbench_notify(workbench, "reloaded the shaders%s", warning ? ", with a warning" : "");
    reload_apply_settings(workbench, true);
    if (workbench->awaits_shaders)
        check_effects_asked_for(workbench);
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
    workbench_warn_of_sheets(workbench);
}

void reload_poll(workbench *workbench) {
    sw_error error;
    sw_reloaded result = stage_reload(&workbench->stage, &error);
    if (result == SW_RELOAD_SHEETS || result == SW_RELOAD_SHEETS_FAILED) {
        scene_destroy(&workbench->preview);
        workbench_follow_map(workbench);
    }
    if (result == SW_RELOAD_SHEETS)
        follow_sheet(workbench);
    else if (result == SW_RELOAD_SHEETS_FAILED)
        report_failure(workbench, &workbench->sheet_error, &error);
    else if (result != SW_RELOAD_NOTHING) {
        follow_shaders(workbench, result == SW_RELOAD_SHADERS ? NULL : &error);
        workbench_tell(workbench, NEWS_SHADERS, "");
    }
}
