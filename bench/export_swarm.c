/* Writes the workload to standard output for the LÖVE peer: four counts, then the sprites, frames
 * and pixels as they lie in memory. */
#include "workload.h"

int main(int argc, char **argv) {
    options options;
    plain_scene plain = load_workload(argc, argv, &options);
    const int counts[] = {plain.count, plain.frame_count, plain.image_width, plain.image_height};
    fwrite(counts, sizeof counts, 1, stdout);
    fwrite(plain.sprites, sizeof *plain.sprites, (size_t)plain.count, stdout);
    fwrite(plain.frames, sizeof *plain.frames, (size_t)plain.frame_count, stdout);
    fwrite(plain.pixels, 4, (size_t)plain.image_width * plain.image_height, stdout);
    plain_scene_free(&plain);
    return fflush(stdout) != 0 || ferror(stdout);
}
