/* Changes to the two stacks of effects and to the passes, one layer at a time. */
#ifndef APP_WINDOW_WORKBENCH_STACKS_H
#define APP_WINDOW_WORKBENCH_STACKS_H

#include "app/support/stack_names.h"
#include "app/window/workbench/workbench.h"

typedef enum which_stack { STACK_OWN, STACK_OVERALL, STACK_PASSES } which_stack;

/* The one that is drawn now. */
const char *stack_on_show(const workbench *workbench, which_stack which);

/* Replaces a layer, or adds one if `layer` is past the last. NULL takes it out. */
void stacks_set_layer(workbench *workbench, which_stack which, int layer, const char *name);

/* Puts `night` on top of the overall stack, or takes it out. */
void stacks_toggle_night(workbench *workbench);

#endif
