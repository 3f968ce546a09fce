/* The input is an effect's file. It goes through includes, declarations, #ifs, notes and assembly,
 * and then doubles as a driver's log. */
#include "fuzz/fuzz.h"

#include "shading/driver_log.h"

#include <string.h>

static void assemble_and_explain(sw_shader_set *set, const char *log) {
    int stack = sw_shader_set_find(set, "fuzz+fuzz");
    sw_variant variant = {.additive = true, .overall = (uint8_t)(stack < 0 ? 0 : stack)};
    variant.effects[sw_shader_set_find(set, "fuzz") & 255] = variant.effects[SW_EFFECT_SHEET] =
        true;
    for (int turn = 0; turn < 2 * SW_STAGES; turn++) {
        const sw_stage stage = turn % SW_STAGES;
        sw_assembly assembly;
        sw_error error = {SW_OK, ""};
        REQUIRE(turn < SW_STAGES ? sw_assemble(&assembly, set, &variant, stage, &error)
                                 : sw_assemble_es(&assembly, set, &variant, stage, NULL, &error));
        int lines = 0;
        for (const char *c = assembly.text.chars; (c = strchr(c, '\n')); c++)
            lines++;
        REQUIRE(lines == assembly.lines);
        if (assembly.is_es)
            sw_es_add_conversions(&assembly);
        sw_log_explain(log, set, &variant, &assembly, &error);
        REQUIRE(strstr(error.message, ": error: "));
        sw_assembly_free(&assembly);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static sw_shader_set set;
    static sw_load_report report;
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    if (size)
        memcpy(text, bytes, size);
    sw_error error = {SW_OK, ""};
    if (sw_shader_set_load(&set, &(sw_shader_request){.new_effect = "fuzz", .new_source = text},
                           &report, &error)) {
        assemble_and_explain(&set, text);
        for (int i = 0; i < set.uniforms.count; i++) {
            sw_uniform_entry *entry = &set.uniforms.items[i];
            REQUIRE(entry->declaration->value <= entry->declaration->end);
            REQUIRE(entry->declaration->end <= entry->declaration->semicolon);
            REQUIRE(sw_uniform_assign(entry, 1, NULL, 0, NULL));
        }
    } else {
        REQUIRE(error.code != SW_OK && *error.message);
    }
    sw_shader_set_free(&set);
    sw_report_free(&report);
    free(text);
    return 0;
}
