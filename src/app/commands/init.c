/* `init`: writes the built-in shaders to a folder, to be edited. It overwrites nothing. */
#include "app/commands/commands.h"
#include "app/platform/interrupts.h"
#include "app/support/messages.h"
#include "base/error.h"
#include "base/file.h"

bool run_init(const options *options, sw_error *error) {
    if (!*options->sheet)
        return sw_fail(error, SW_ERROR_ARGUMENT, "init needs a DIR to write the shaders to");
    int written = 0;
    const sw_file *file;
    for (int i = 0; (file = sw_builtin_shader(i)); i++) {
        char path[SW_LONGEST_PATH];
        if (!sw_path_join(path, options->sheet, file->name))
            return sw_fail(error, SW_ERROR_FILE, "%.200s...: the path is too long", path);
        if (sw_path_is_taken(path)) {
            say("%s exists, and is left as it is", path);
            continue;
        }
        if (!sw_make_folders_for(path, error) || !save_file(path, file->bytes, file->size, error))
            return false;
        puts(path);
        written++;
    }
    say("wrote %d files; to see your edits live, run with --shaders and that folder", written);
    return true;
}
