/* Times each loader, for docs/performance.md. It is a measurement, not a test. */
#include "atlas/heap.h"
#include "atlas/sheets.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16, COLUMNS = 250, CLIP_LENGTH = 10, RUNS = 9 };
enum { GRID, ASEPRITE, TEXTUREPACKER, SPARROW, LIBGDX, GIF, UNITY, GODOT, COCOS, FORMATS };

static void add_page(sw_text *png, int frames) {
    int height = frames / COLUMNS * SIDE, row = 1 + COLUMNS * SIDE * 4;
    uint8_t *rows = sw_allocate((size_t)height, (size_t)row, NULL);
    for (int y = 0; rows && y < height; y++)
        memset(rows + y * row + 1, 200, (size_t)row - 1);
    begin_png(png, COLUMNS * SIDE, height, 8, 6, false);
    end_png(png, rows, rows ? height * row : 0);
    free(rows);
}

static void add_frame(sw_text *file, int format, int index) {
    int x = index % COLUMNS * SIDE, y = index / COLUMNS * SIDE;
    char name[32], pixels[SIDE * SIDE];
    snprintf(name, sizeof name, "clip%d_%d", index / CLIP_LENGTH, index % CLIP_LENGTH);
    memset(pixels, 'a', sizeof pixels);
    if (format == ASEPRITE || format == TEXTUREPACKER)
        sw_text_print(file,
                      "%s\"%s\":{\"frame\":{\"x\":%d,\"y\":%d,\"w\":16,\"h\":16},\"rotated\":false,"
                      "\"trimmed\":true,\"spriteSourceSize\":{\"x\":1,\"y\":1,\"w\":16,\"h\":16},"
                      "\"sourceSize\":{\"w\":18,\"h\":18}%s}",
                      index ? "," : "{\"frames\":{", name, x, y,
                      format == ASEPRITE ? ",\"duration\":100" : "");
    if (format == SPARROW)
        sw_text_print(file, "%s<SubTexture name='%s' x='%d' y='%d' width='16' height='16'/>\n",
                      index ? "" : "<TextureAtlas>", name, x, y);
    if (format == LIBGDX)
        sw_text_print(file, "%s%s\nbounds:%d,%d,16,16\n", index ? "" : "a.png\n", name, x, y);
    if (format == UNITY)
        sw_text_print(file,
                      "%s    - name: %s\n      rect: {x: %d, y: %d, width: 16, height: 16}\n"
                      "      alignment: 0\n      pivot: {x: 0.5, y: 0.5}\n",
                      index ? ""
                            : "fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 2\n"
                              "  spriteSheet:\n    sprites:\n",
                      name, x, y);
    if (format == GODOT)
        sw_text_print(file,
                      "%s[sub_resource type=\"AtlasTexture\" id=%d]\natlas = ExtResource(1)\n"
                      "region = Rect2(%d, %d, 16, 16)\n",
                      index ? "" : "[gd_resource]\n[ext_resource path=\"res://a.png\" id=1]\n",
                      index, x, y);
    if (format == COCOS)
        sw_text_print(file,
                      "%s<key>%s</key><dict><key>frame</key><string>{{%d,%d},{16,16}}</string>"
                      "<key>sourceSize</key><string>{18,18}</string></dict>\n",
                      index ? "" : "<plist><dict><key>frames</key><dict>", name, x, y);
    if (format == GIF && !index)
        begin_gif(file, SIDE, SIDE, 0);
    if (format == GIF)
        add_gif_image(file, (gif_image){.area = {0, 0, SIDE, SIDE}, pixels});
}

static void add_sheet(sw_text *file, int format, int frames) {
    static const char *const endings[] = {"",  "]}}", "}}",  "</TextureAtlas>",       "",
                                          ";", "",    "]}]", "</dict></dict></plist>"};
    for (int i = 0; i < frames; i++)
        add_frame(file, format, i);
    for (int i = 0; format == ASEPRITE && i < frames; i += CLIP_LENGTH)
        sw_text_print(file, "%s{\"name\":\"clip%d\",\"from\":%d,\"to\":%d}",
                      i ? "," : "},\"meta\":{\"frameTags\":[", i, i, i + CLIP_LENGTH - 1);
    for (int i = 0; format == GODOT && i < frames; i++) {
        if (i % CLIP_LENGTH == 0)
            sw_text_print(file, "%s{\"name\": \"clip%d\", \"frames\": [",
                          i ? "]}," : "[resource]\nanimations = [", i);
        sw_text_print(file, "{\"duration\": 1.0, \"texture\": SubResource(%d)},", i);
    }
    sw_text_print(file, "%s", endings[format]);
}

static void measure(int format, int frames) {
    sw_text sheet = {0}, png = {0};
    add_sheet(&sheet, format, frames);
    add_page(&png, frames);
    sw_file files[] = {
        {format == UNITY ? "a.png.meta" : "a.txt", sheet.chars, (size_t)sheet.length},
        {"a.png", png.chars, (size_t)png.length}};
    bool grid = format == GRID;
    sw_atlas_desc desc = {.cell_width = grid ? SIDE : 0, .cell_height = grid ? SIDE : 0};
    double least = INFINITY;
    int64_t before = heap.peak = heap.held, kept = 0;
    bool all_loaded = true;
    for (int run = 0; run < RUNS; run++) {
        malloc_trim(0); /* so that each run pays for fresh memory, as a first load does */
        double start = sw_now();
        sw_atlas *atlas = sw_atlas_load_memory(files + grid, 2 - grid, &desc, &refusal);
        least = fmin(least, sw_now() - start);
        kept = heap.held - before;
        all_loaded = all_loaded && atlas && sw_atlas_describe(atlas)->frame_count == frames;
        sw_atlas_destroy(atlas);
    }
    if (all_loaded)
        printf(" %.0f | %.1f | %.1f |", least * 1000, (double)(heap.peak - before) / (1 << 20),
               (double)kept / (1 << 20));
    else
        printf(" %s | | |", refusal.message);
    free(sheet.chars);
    free(png.chars);
}

int main(void) {
    static const char *const names[] = {"grid", "Aseprite", "TexturePacker", "Sparrow", "libGDX",
                                        "GIF",  "Unity",    "Godot",         "Cocos"};
    puts("| Format | 5,000 frames: ms | peak MiB | kept MiB | 50,000 frames: ms | peak MiB | "
         "kept MiB |\n|---|--:|--:|--:|--:|--:|--:|");
    for (int format = 0; format < FORMATS; format++) {
        printf("| %s |", names[format]);
        measure(format, 5000);
        measure(format, 50000);
        putchar('\n');
    }
    return 0;
}
