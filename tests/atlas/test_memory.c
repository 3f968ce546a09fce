/* Every allocation may fail, and every limit is refused before its memory is taken. */
#include "atlas/ase_files.h"
#include "atlas/heap.h"

#include <stdlib.h>

static int summary(const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    return info->frame_count + 100 * info->clip_count + 10000 * info->warning_count +
           1000000 * info->pages->pixels[0] + (info->descriptor_beside ? 500 : 0);
}

/* Fails each allocation in turn. The load must say so and hold nothing, or not have needed it. */
static void fail_each_allocation(sw_file first, sw_file second) {
    sw_file files[] = {first, second, letter_page("a.png"), letter_page("B.png")};
    assert_non_null(open_files(files, SW_COUNT_OF(files), NULL));
    int expected = summary(opened), failures = 0;
    bool reached = true;
    for (int call = 1; reached; call++) {
        int64_t held = heap.held;
        heap.failing_call = heap.calls + call;
        sw_atlas *atlas = sw_atlas_load_memory(files, SW_COUNT_OF(files), NULL, &refusal);
        reached = heap.calls >= heap.failing_call;
        heap.failing_call = 0;
        if (atlas) {
            assert_int_equal(summary(atlas), expected);
        } else {
            assert_refused(NULL, SW_ERROR_MEMORY, "out of memory");
            assert_memory_equal(refusal.message, first.name, strlen(first.name));
            failures++;
        }
        sw_atlas_destroy(atlas);
        assert_int_equal(heap.held, held);
    }
    assert_true(failures >= 10);
}

TEST(any_allocation_may_fail_in_a_descriptor) {
    static const char *const texts[] = {
        "{'frames':{'a':{" DOT ",'duration':0}},'meta':{'image':'c:\\x\\b.png','frameTags':"
        "[{'name':'t','from':0,'to':0}],'slices':[]}}",
        "{'frames':{'a':{" DOT "}},'animations':{'go':['b']},"
        "'meta':{'related_multi_packs':['b.json']}}",
        "a.png\nr\xc3\xa9\nbounds:0,0,1,1\nindex:1\n\nb.png\ns1\nbounds:0,0,1,1",
        "{'frames':{'a1x':{" DOT ",'verticesUV':[[0,0],[2,0],[0,2]],'triangles':[[0,1,2]]},"
        "'a2x':{" DOT "}},'meta':{'image':'data:;base64,AAADAAAAAAAAAAAAAgABAAggeHk='}}",
#ifndef SW_WITHOUT_XML
        ("<TextureAtlas><sprite n='a' w='1' h='1'><verticesUV>0 0 2 0 0 2</verticesUV>"
         "<triangles>0 1 2</triangles></sprite></TextureAtlas>"),
        "<TextureAtlas imagePath='gone.png'><SubTexture name='a1'/></TextureAtlas>",
        "<TextureAtlas><SubTexture name='a' width='2' height='1' flipX='true'/></TextureAtlas>",
        ("<plist><dict><key>frames</key><dict><key>a</key><dict><key>frame</key>"
         "<string>{{0,0},{1,1}}</string></dict></dict></dict></plist>"),
#endif
        ("[gd_scene]\n[ext_resource path='res://a.png' id=1]\n[node name='a' type='Sprite']\n"
         "texture = ExtResource(1)\nhframes = 2"),
        "{'frames':{'h (A) 0.ase':{" DOT ",'duration':5},'h (B) 0.ase':{" DOT ",'duration':5}}}",
    };
    for (int i = 0; i < SW_COUNT_OF(texts); i++)
        fail_each_allocation(text_file("a.txt", texts[i]),
                             text_file("b.json", "{'frames':{'b':{" DOT "}}}"));
}

TEST(any_allocation_may_fail_in_an_image) {
    sw_text images[4] = {{0}};
    int count = 3;
    begin_png(&images[0], 1, 1, 16, 0, true);
    end_png(&images[0], "\0aa", 3);
    begin_png(&images[1], 1, 1, 8, 3, false);
    add_png_chunk(&images[1], "PLTE", "abc", 3);
    end_png(&images[1], "\0", 2);
    add_flat_jpeg(&images[2], 1, 1, 1);
#ifndef SW_WITHOUT_GIF
    begin_gif(&images[count], 1, 1, 0);
    add_gif_image(&images[count], (gif_image){{0, 0, 1, 1}, "\1", .own_palette = true});
    sw_text_print(&images[count++], ";");
#endif
    for (int i = 0; i < count; i++) {
        fail_each_allocation((sw_file){"p.img", images[i].chars, (size_t)images[i].length},
                             text_file("p.json", "{'frames':[]}"));
        free(images[i].chars);
    }
}

static sw_atlas *load_three_and_again(void) {
    static const uint8_t pixels[2 * 4] = {1, 2, 3, 255};
    sw_file page = letter_page("a.png");
    sw_sheet_desc sheets[] = {
        {.files = &page, .file_count = 1, .cut.rows = 2, .clips = "rows"},
        {.files = &page, .file_count = 1, .clips = "row0=0", .pivot = &(sw_vec2){0, 1}},
        {.pixels = pixels, .width = 2, .height = 1, .color_key = &(sw_color){1, 2, 3, 0}}};
    sw_atlas *first = sw_atlas_load_sheets(sheets, 3, &refusal), *second = NULL;
    if (first && sw_atlas_add_page(first, "more", pixels, 2, 1, &refusal) == 3 &&
        sw_atlas_add_frame(first, "dot", 3, (sw_rect){0, 0, 1, 1}, NULL, &refusal) == 4 &&
        sw_atlas_add_clip(first, &(sw_clip){"mine", 2, (int[]){4, 0}, NULL, 0, 0}, &refusal) == 4)
        second = sw_atlas_load_again(first, &refusal);
    sw_atlas_destroy(first);
    return second;
}

TEST(any_allocation_may_fail_with_several_sheets) {
    int failures = 0;
    for (bool done = false; !done; failures++) {
        int64_t held = heap.held;
        heap.failing_call = heap.calls + failures + 1;
        sw_atlas *atlas = load_three_and_again();
        done = heap.calls < heap.failing_call;
        heap.failing_call = 0;
        if (atlas || done)
            assert_int_equal(summary(atlas), 5 + 100 * 5 + 10000 + 1000000 * 'a');
        else
            assert_refused(NULL, SW_ERROR_MEMORY, "out of memory");
        sw_atlas_destroy(atlas);
        assert_int_equal(heap.held, held);
    }
    assert_true(failures > 50);
}

TEST(sheets_that_are_too_large_together_are_refused_before_any_is_decoded) {
    sw_text png = {0};
    begin_png(&png, 16384, 8192, 8, 6, false);
    end_png(&png, "", 1);
    sw_file half = {"half.png", png.chars, (size_t)png.length}, last = letter_page("last.png");
    sw_sheet_desc sheets[] = {{.files = &half, .file_count = 1},
                              {.files = &half, .file_count = 1},
                              {.files = &last, .file_count = 1}};
    heap.cap = heap.held + (1 << 20);
    sw_atlas *atlas = sw_atlas_load_sheets(sheets, 3, &refusal);
    heap.cap = 0;
    free(png.chars);
    assert_null(atlas);
    assert_refused(NULL, SW_ERROR_LIMIT, "last.png: with the sheets before it");
}

TEST(a_clip_that_cannot_be_added_changes_nothing) {
    static int frames[5000];
    open_text("a.png\nr\nbounds:0,0,1,1");
    sw_clip clip = {"long", SW_COUNT_OF(frames), frames, NULL, SW_FORWARD, 0};
    for (int count = 1, call = 1; count < 20; call++) {
        heap.failing_call = heap.calls + call;
        int index = sw_atlas_add_clip(opened, &clip, &refusal);
        heap.failing_call = 0;
        if (index == SW_NO_CLIP) {
            assert_int_equal(refusal.code, SW_ERROR_MEMORY);
        } else {
            assert_true(call > 1);
            assert_int_equal(index, count++);
            call = 0;
        }
        assert_int_equal(loaded()->clip_count, count);
        assert_string_equal(loaded()->clips[0].name, "r");
    }
}

/* Opens and frees `file`, beside a.png, whose header alone says that it is 16384x16384. */
static void assert_limit(sw_text *file, int cap_mib, const char *part) {
    sw_text png = {0};
    begin_png(&png, 16384, 16384, 8, 6, false);
    end_png(&png, "", 1);
    assert_false(file->failed);
    sw_file files[] = {{"a.txt", file->chars, (size_t)file->length},
                       {"a.png", png.chars, (size_t)png.length},
                       letter_page("b.png")};
    open_text("");
    heap.cap = heap.held + ((int64_t)cap_mib << 20);
    const sw_atlas_info *result = open_files(files, SW_COUNT_OF(files), NULL);
    heap.cap = 0;
    free(png.chars);
    free(file->chars);
    *file = (sw_text){0};
    assert_refused(result, strstr(part, "cut short") ? SW_ERROR_FORMAT : SW_ERROR_LIMIT, part);
}

static void repeat(sw_text *text, const char *before, const char *each, int count) {
    sw_text_print(text, "%s", before);
    for (int i = 0; i < count; i++)
        sw_text_append(text, each, strlen(each));
}

TEST(images_are_refused_by_their_headers) {
    sw_text file = {0};
    begin_png(&file, 100000, 100000, 8, 6, false);
    assert_limit(&file, 1, "100000x100000, over the limit of 16384");
    add_flat_jpeg(&file, 1, 16385, 1);
    assert_limit(&file, 1, "1x16385");
    APPEND_BYTES(&file, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0x40, 1, 0, 32, 0);
    assert_limit(&file, 1, "16385x1");
    APPEND_BYTES(&file, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0x40, 32, 0);
    assert_limit(&file, 1, "cut short");
#ifndef SW_WITHOUT_GIF
    begin_gif(&file, 16384, 8192, 0);
    for (int i = 0; i < 3; i++)
        add_gif_image(&file, (gif_image){.area = {0, 0, 1, 1}, "a"});
    assert_limit(&file, 1, "268435456 texels");
    begin_gif(&file, 1, 1, 0);
    add_gif_image(&file, (gif_image){.area = {0, 0, 1, 1}, "a"});
    add_gif_image(&file, (gif_image){.area = {0, 0, 65535, 65535}});
    assert_limit(&file, 1, "268435456 texels");
#endif
}

TEST(descriptors_are_refused_before_their_pages_are_decoded) {
    sw_text file = {0};
    repeat(&file, "a.png\nr\nbounds:0,0,1,1\n\nb.png", "", 0);
    assert_limit(&file, 1, "its pages hold more than");
    repeat(&file, "a.png\nr\nbounds:0,0,16384,16384\ns\nbounds:0,0,1,1", "", 0);
    assert_limit(&file, 1, "its distinct frames hold more than");
    repeat(&file, "xy:\n", "b.png\n\n", 4097);
    assert_limit(&file, 2, "4096 pages");
    repeat(&file, "{", "                                ", 2 << 20);
    assert_limit(&file, 1, "64 MiB");
    repeat(&file, "a.png\n", "r\nbounds:0,0,1,1\n", 262145);
    assert_limit(&file, 48, "262144 frames");
    repeat(&file, "{\"frames\":{", "\"a\":{\"frame\": {}},", 262145);
    assert_limit(&file, 12, "262144 frames");
    repeat(&file, "{\"a\":[", "0,0,0,0,0,0,0,0,", 1 << 20);
    assert_limit(&file, 36, "JSON values");
}

TEST(clips_may_list_only_so_many_frames) {
    sw_text file = {0};
    repeat(&file, "{\"frames\":{", "\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}},", 4096);
    file.length--;
    repeat(&file, "},\"meta\":{\"frameTags\":[", "{\"name\":\"t\",\"from\":0,\"to\":4095},", 9999);
    file.length--;
    sw_text_print(&file, "]}}");
    assert_limit(&file, 72, "4194304 frames in all");
}

TEST(a_grid_may_have_just_the_limit_of_frames) {
    static uint8_t pixels[513 * 512 * 4];
    sw_atlas_desc dots = {.cell_width = 1, .cell_height = 1};
    assert_null(sw_atlas_from_pixels(pixels, 513, 512, &dots, &refusal));
    assert_refused(NULL, SW_ERROR_LIMIT, "262144 frames");
    sw_atlas *atlas = sw_atlas_from_pixels(pixels, 512, 512, &dots, NULL);
    assert_non_null(atlas);
    assert_int_equal(sw_atlas_describe(atlas)->frame_count, 262144);
    sw_atlas_destroy(atlas);
}

TEST(any_allocation_may_fail_in_an_animation_or_a_folder) {
    sw_text png = {0}, ase = {0};
    begin_apng(&png, 1, 1, 2, 0);
    for (int i = 0; i < 2; i++)
        add_apng_frame(&png, (apng_frame){.area = {0, 0, 1, 1}}, "a", !i);
    add_png_chunk(&png, "IEND", "", 0);
    begin_ase(&ase, 1, 1, 16, ASE_COMPOSES_GROUPS);
    add_ase_tileset(&ase, 2, 1, 1, "a");
    add_ase_layer(&ase, (ase_layer){.kind = ASE_GROUP});
    add_ase_layer(&ase, (ase_layer){.level = 1});
    add_ase_cel(&ase, (ase_cel){1, {0, 0, 1, 1}, "a\xff", .kind = ASE_COMPRESSED});
    begin_ase_chunk(&ase, 0x2018);
    APPEND_BYTES(&ase, 1);
    append_zeros(&ase, 28);
    end_ase_chunk(&ase);
    sw_file frame = {"h/1.png", png.chars, (size_t)png.length};
    fail_each_allocation(frame, letter_page("c.png"));
    fail_each_allocation((sw_file){"a.ase", ase.chars, (size_t)ase.length}, frame);
    fail_each_allocation((sw_file){"h/", NULL, 0}, frame);
    free(png.chars);
    free(ase.chars);
}

TEST(animations_are_refused_before_they_are_drawn) {
    sw_text file = {0};
    begin_apng(&file, 16384, 8192, 3, 0);
    add_default_image(&file, 1, 1, "a");
    for (int i = 0; i < 3; i++)
        add_apng_frame(&file, (apng_frame){.area = {0, 0, 1, 1}}, "a", false);
    assert_limit(&file, 1, "268435456 texels");
    begin_ase(&file, 16385, 1, 32, 0);
    assert_limit(&file, 1, "16385x1");
    begin_ase(&file, 16384, 16384, 32, 0);
    add_ase_frame(&file, 1);
    assert_limit(&file, 1, "268435456 texels");
    begin_ase(&file, 1, 1, 32, 0);
    add_ase_layer(&file, (ase_layer){0});
    add_ase_cel(&file, (ase_cel){.area = {0, 0, 16384, 16384}, .kind = ASE_COMPRESSED});
    assert_limit(&file, 1, "cut short");
    for (int groups = 2; groups <= 65; groups += 63) {
        begin_ase(&file, 16384, 16384, 32, ASE_COMPOSES_GROUPS);
        for (int level = 0; level < groups; level++)
            add_ase_layer(&file, (ase_layer){ASE_GROUP, .level = level});
        assert_limit(&file, 1, groups == 2 ? "nested groups and largest cel" : "64 deep");
    }
    static const uint8_t pixels[256 * 256];
    begin_ase(&file, 1, 1, 8, 0);
    add_ase_layer(&file, (ase_layer){0});
    add_ase_cel(&file, (ase_cel){.area = {0, 0, 256, 256}, pixels});
    for (int i = 0; i < 16384; i++) {
        add_ase_frame(&file, 1);
        add_ase_cel(&file, (ase_cel){.kind = ASE_LINKED});
    }
    assert_limit(&file, 8, "1073741824 texels");
}

TEST(folders_and_polygons_are_refused_before_any_image_is_decoded) {
    sw_text file = {0};
    begin_png(&file, 16384, 16384, 8, 6, false);
    end_png(&file, "", 1);
    sw_file files[] = {
        {"h/", NULL, 0}, {"h/1.png", file.chars, (size_t)file.length}, letter_page("h/2.png")};
    heap.cap = heap.held + (1 << 20);
    const sw_atlas_info *result = open_files(files, SW_COUNT_OF(files), NULL);
    heap.cap = 0;
    assert_refused(result, SW_ERROR_LIMIT, "268435456 texels");
    for (int count = 1; count <= 17; count += 16) {
        file.length = 0;
        repeat(&file,
               "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":16384,\"h\":16384},"
               "\"verticesUV\":[[0,0],[16384,0],[0,16384]],\"triangles\":[",
               "[0,1,2],", count);
        sw_text_print(&file, "[]]}}}");
        assert_limit(&file, 1, count == 1 ? "268435456 texels" : "its triangles span");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_in_a_descriptor),
        cmocka_unit_test(any_allocation_may_fail_in_an_image),
        cmocka_unit_test(any_allocation_may_fail_with_several_sheets),
        cmocka_unit_test(sheets_that_are_too_large_together_are_refused_before_any_is_decoded),
        cmocka_unit_test(a_clip_that_cannot_be_added_changes_nothing),
        cmocka_unit_test(images_are_refused_by_their_headers),
        cmocka_unit_test(descriptors_are_refused_before_their_pages_are_decoded),
        cmocka_unit_test(clips_may_list_only_so_many_frames),
        cmocka_unit_test(a_grid_may_have_just_the_limit_of_frames),
        cmocka_unit_test(any_allocation_may_fail_in_an_animation_or_a_folder),
        cmocka_unit_test(animations_are_refused_before_they_are_drawn),
        cmocka_unit_test(folders_and_polygons_are_refused_before_any_image_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
