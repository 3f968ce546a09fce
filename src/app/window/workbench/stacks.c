#include "app/window/workbench/stacks.h"

#include "base/text.h"

#include <stdlib.h>

const char *stack_on_show(const workbench *workbench, which_stack which) {
    const stage *stage = &workbench->stage;
    if (which == STACK_PASSES)
        return stage_passes(stage);
    const char *stack = which == STACK_OWN ? stage->options.effect : stage->options.over;
    return sw_renderer_effect(stage->renderer, stack) > SW_EFFECT_NONE ? stack : NULL;
}

static void add_layer(sw_text *stack, const char *name) {
    if (name)
        sw_text_print(stack, "%s%s", stack->length ? "+" : "", name);
}

void stacks_set_layer(workbench *workbench, which_stack which, int layer, const char *name) {
    const char *old = stack_on_show(workbench, which);
    sw_text stack = {0};
    char each[SW_LONGEST_PATH];
    int count = 0;
    for (; stack_layer(old, count, each); count++)
        add_layer(&stack, count == layer ? name : each);
    if (layer >= count)
        add_layer(&stack, name);
    if (which == STACK_PASSES && !stack.failed)
        workbench_set_pass(workbench, stack.chars);
    else if (stack.chars && sw_renderer_effect(workbench->stage.renderer, stack.chars) < 0)
        workbench_notify(workbench, "no room for %s: at most %d layers, and %d effects and stacks",
                         stack.chars, SW_MAX_STACK, SW_MAX_EFFECTS);
    else if (!stack.failed)
        (which == STACK_OWN ? workbench_set_effect : workbench_set_over)(workbench, stack.chars);
    free(stack.chars);
}

void stacks_toggle_night(workbench *workbench) {
    int layer = stack_find(stack_on_show(workbench, STACK_OVERALL), "night");
    if (layer < 0)
        stacks_set_layer(workbench, STACK_OVERALL, SW_MAX_STACK, "night");
    else
        stacks_set_layer(workbench, STACK_OVERALL, layer, NULL);
}
