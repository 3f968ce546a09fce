/* What every program is given, whether it draws sprites, lights or a pass. */
#include "gpu/renderer.h"

#include <string.h>

void sw_renderer_feed(sw_renderer *renderer, const sw_program *program, sw_units *units,
                      const float pointer[3], sw_rect picture) {
    const sw_gl *gl = renderer->gl;
    const GLint *at = program->inputs;
    const sw_ticks time = renderer->passes.time;
    gl->Uniform1f(at[SW_INPUT_TIME], (float)((double)time / SW_TICKS_PER_SECOND));
    gl->Uniform2ui(at[SW_INPUT_CLOCK], (GLuint)(time / SW_TICKS_PER_SECOND),
                   (GLuint)(time % SW_TICKS_PER_SECOND));
    gl->Uniform3fv(at[SW_INPUT_POINTER], 1, pointer);
    gl->Uniform1i(at[SW_INPUT_DEMO], renderer->demo);

    sw_uniform_table *uniforms = &renderer->shaders->uniforms;
    const float resolution[3] = {(float)picture.width, (float)picture.height, 1};
    for (int i = uniforms->settable; i < uniforms->count; i++) {
        sw_uniform_entry *entry = &uniforms->items[i];
        for (int n = 0; n < 3; n++)
            entry->uniform.value[n] = entry->feed == SW_FEED_POINTER ? pointer[n] : resolution[n];
    }
    sw_program_apply(program, gl, uniforms);
    for (int i = 0; i < program->samplers.count; i++)
        sw_units_bind(units, gl, program->samplers.locations[i],
                      sw_images_texture(renderer, program->samplers.images[i]));
}

void sw_renderer_forget_use(sw_renderer *renderer) {
    for (int i = 0; i < renderer->shaders->uniforms.count; i++)
        renderer->shaders->uniforms.items[i].uniform.in_use = false;
    for (int i = 0; i < renderer->images.count; i++)
        renderer->images.slots[i].image.in_use = false;
}

void sw_renderer_note_use(sw_renderer *renderer, const sw_program *program, const bool *effects) {
    sw_shader_set *set = renderer->shaders;
    sw_shader_file *files = set->sources.files;
    sw_variant shown = program->variant;
    bool owners[SW_MAX_EFFECTS];
    memcpy(shown.effects, effects, sizeof shown.effects);
    sw_variant_owners(set, &shown, owners);
    /* Unedited, the main shaders have no uniforms but the light's. */
    owners[SW_EFFECT_NONE] = shown.lit || set->is_custom[SW_VERTEX] || set->is_custom[SW_FRAGMENT];
    for (int number = 1; number < SW_MAX_EFFECTS; number++)
        owners[SW_EFFECT_NONE] |= owners[number] && set->effects[number].uses_light;
    for (int i = 0; i < set->sources.count; i++) {
        files[i].in_use = false;
        files[files[i].original].in_use |= owners[files[i].owner];
    }
    for (int i = 0; i < set->uniforms.count; i++) {
        sw_uniform_entry *entry = &set->uniforms.items[i];
        entry->uniform.in_use |= program->locations[i] >= 0 && files[entry->file->original].in_use;
    }
    for (int i = 0; i < program->samplers.count; i++) {
        int index = program->samplers.images[i];
        if (index >= 0)
            renderer->images.slots[index].image.in_use |=
                files[set->samplers.items[index].file->original].in_use;
    }
}
