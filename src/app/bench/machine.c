#include "app/bench/machine.h"

#include "app/report.h"

#include <glad/gl.h>

#include <string.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

static void name_cpu(char *name, size_t size) {
    unsigned words[13] = {0};
    for (unsigned i = 0; i < 12; i += 4)
        __get_cpuid(0x80000002 + i / 4, &words[i], &words[i + 1], &words[i + 2], &words[i + 3]);
    const char *brand = (const char *)words;
    snprintf(name, size, "%s", brand + strspn(brand, " "));
}
#else
static void name_cpu(char *name, size_t size) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    for (char line[256]; file && !*name && fgets(line, sizeof line, file);) {
        const char *colon = strstr(line, ": ");
        if (colon && (!strncmp(line, "model name", 10) || !strncmp(line, "Model", 5)))
            snprintf(name, size, "%.*s", (int)strcspn(colon + 2, "\n"), colon + 2);
    }
    if (file)
        fclose(file);
}
#endif

static bool is_software(const char *renderer) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strstr(renderer, marks[i]))
            return true;
    return false;
}

bool machine_describe(machine *machine, const options *options, sw_error *error) {
    *machine = (struct machine){.cores = 0};
    name_cpu(machine->cpu, sizeof machine->cpu);
    for (size_t end = strlen(machine->cpu); end && machine->cpu[end - 1] == ' ';)
        machine->cpu[--end] = '\0';
    if (!*machine->cpu)
        snprintf(machine->cpu, sizeof machine->cpu, "unknown processor");
    if (!options->no_draw) {
        snprintf(machine->renderer, sizeof machine->renderer, "%s", glGetString(GL_RENDERER));
        snprintf(machine->gl_version, sizeof machine->gl_version, "%s", glGetString(GL_VERSION));
        machine->software = is_software(machine->renderer);
    }
    /* An empty store tells which kernel and how many threads the library picks here. */
    sw_atlas *atlas = sw_atlas_from_pixels((const uint8_t[4]){0}, 1, 1, NULL, error);
    sw_sprites *sprites =
        atlas ? sw_sprites_create(atlas, &(sw_sprites_desc){.kernel = options->kernel}, error)
              : NULL;
    if (sprites) {
        machine->cores = sw_sprites_describe(sprites).threads;
        machine->kernel = sw_sprites_describe(sprites).kernel;
    }
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return machine->cores > 0;
}
