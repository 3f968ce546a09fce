/* Tiled's files, as a game reads them. tests/program/test_maps.py has the pictures. */
#include "atlas/sheets.h"

#include <stdio.h>
#include <stdlib.h>

#define TILESET "'name':'t','image':'a.png','tilewidth':2,'tileheight':2"
#define MAP(more)                                                                                  \
    "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':2,'tileheight':2,"               \
    "'tilesets':[{'firstgid':1,'source':'t.tsj'}]," more "}"
#define LAYER(more) MAP("'layers':[{'name':'ground','type':'tilelayer'," more "}]")
#define OBJECTS(list) MAP("'layers':[{'name':'things','type':'objectgroup','objects':[" list "]}]")
#define WITH(name, value)                                                                          \
    "{'id':7,'name':'door','width':4,'height':4,'properties':[{'name':'" name "','value':" value   \
    "}]}"

static sw_sprites *sprites;
static sw_renderer *renderer;
static sw_map *map;

static void close_map(void) {
    sw_map_destroy(map);
    sw_renderer_destroy(renderer);
    sw_sprites_destroy(sprites);
    map = NULL;
    renderer = NULL;
    sprites = NULL;
}

static const sw_atlas_info *read_map(const char *text) {
    close_map();
    return OPEN_FILES(
        text_file("m.tmj", text), letter_page("a.png"),
        text_file(
            "t.tsj",
            "{" TILESET ",'tiles':[{'id':1,'type':'wall','properties':[{'name':'hp','value':3},"
            "{'name':'solid','value':true}],'objectgroup':{'objects':[{'y':1,'width':2,'height':1}]"
            "}},"
            "{'id':2,'animation':[{'tileid':2,'duration':100},{'tileid':3,'duration':300}]}]}"),
        text_file("door.tj",
                  "{'type':'template','tileset':{'firstgid':5,'source':'t.tsj'},"
                  "'object':{'gid':6,'name':'gate','properties':[{'name':'hp','value':9}]}}"));
}

static void open_map(const char *text) {
    read_map(text);
    loaded();
    sprites = sw_sprites_create(opened, &(sw_sprites_desc){.order = SW_ORDER_Y}, NULL);
    renderer = sw_renderer_create(opened, &(sw_renderer_desc){.dry_run = true}, NULL);
    if (!(map = sw_map_create(sprites, renderer, NULL, &refusal)))
        fail_msg("%s", refusal.message);
}

static sw_sprite_state state_of(sw_sprite sprite) {
    sw_sprite_state state;
    assert_true(sw_sprite_get(sprites, sprite, &state));
    return state;
}

TEST(a_tileset_alone_is_a_sheet) {
    open_text(
        "{" TILESET
        ",'margin':1,'spacing':1,'transparentcolor':'#6a0000','tiles':[{'id':1,'class':'spin',"
        "'animation':[{'tileid':3,'duration':50},{'tileid':0,'duration':70}]}]}");
    assert_string_equal(loaded()->format, "tileset");
    assert_string_equal(clip_list(), "default:0,1,2,3 spin:3,0");
    assert_durations(1, 50, 70);
    assert_string_equal(picture_of(0), ".k/rs");
    open_text("{'tilewidth':8,'tiles':[{'id':9,'image':'art/"
              "b.png','x':1,'y':1,'width':2,'height':1},{'id':4,'image':'a.png'}]}");
    assert_string_equal(clip_list(), "b:0 a:1");
    assert_string_equal(picture_of(0), "jk");
}

TEST(every_encoding_gives_the_same_tiles) {
    static const char *const layers[] = {
        LAYER("'data':[1,0,\n2147483650,3]"),
        LAYER("'encoding':'base64','data':'AQAAAAAAAAACAACAAwAAAA=='"),
        LAYER("'encoding':'base64','compression':'zlib','data':'eJxjZIAAJgaGBmYgDQACvACH'"),
        LAYER("'encoding':'base64','compression':'gzip','data':'H4sICAAAAAAC/"
              "2EAY2SAACYGhgZmIA0AxcKloxAAAAA='"),
#ifndef SW_WITHOUT_ZSTD
        LAYER("'encoding':'base64','compression':'zstd','data':'KLUv/"
              "SAQgQAAAQAAAAAAAAACAACAAwAAAA=='"),
#endif
        LAYER("'chunks':[{'x':0,'y':1,'width':2,'height':1,'data':[2147483650,3]},{'x':-1,'width':"
              "2,'height':1,'data':[0,1]}]")};
    for (int i = 0; i < SW_COUNT_OF(layers); i++) {
        open_map(layers[i]);
        uint32_t flips = 0;
        assert_null(sw_map_tile_at(map, 0, 1, 0, NULL));
        assert_int_equal(
            sw_map_tile_at(map, 0, 0, 0, NULL)->id + sw_map_tile_at(map, 0, 1, 1, NULL)->id, 2);
        const sw_map_tile *wall =
            sw_map_tile_at(map, sw_map_find_layer(map, "ground"), 0, 1, &flips);
        assert_true(flips == 1U << 31 && sw_property_number(wall->properties, "solid", 0) == 1);
        assert_string_equal(wall->class_name, "wall");
        assert_true(wall->shape_count == 1 && wall->shapes->bounds.low.y == -2 &&
                    wall->shapes->bounds.high.y == -1);
    }
    close_map();
}

TEST(objects_have_their_shapes_and_inherit_properties) {
    open_map(OBJECTS(
        "{'name':'pond','x':10,'y':20,'width':8,'height':4,'rotation':90,'ellipse':true},"
        "{'name':'hook','y':1,'polygon':[{'x':0,'y':0},{'x':9,'y':0},{'x':2,'y':2},{'x':0,'y':9}]},"
        "{'template':'door.tj','x':4,'y':6,'properties':[{'name':'loot','value':{'gold':5}},"
        "{'name':'tint','type':'color','value':'#80ff0000'}]},"
        "{'name':'sign','width':40,'text':{'text':'Hi','halign':'right','pixelsize':24}}"));
    const sw_map_object *pond = sw_map_find_object(map, "pond"),
                        *hook = sw_map_find_object(map, "hook"),
                        *gate = sw_map_find_object(map, "gate"),
                        *sign = sw_map_find_object(map, "sign");
    assert_true(sw_map_object_holds(pond, (sw_vec2){8, -27}) &&
                !sw_map_object_holds(pond, (sw_vec2){6.5F, -27.5F}));
    assert_true(sw_map_object_holds(hook, (sw_vec2){1, -2}) &&
                !sw_map_object_holds(hook, (sw_vec2){4, -4}));
    assert_false(sw_map_sprite(map, pond, 0).generation);
    assert_true(gate->tile->id == 1 && gate->position.y == -6 && gate->bounds.high.y == -4);
    assert_true(sw_property_number(gate->properties, "hp", 0) == 9 &&
                sw_property_number(gate->properties, "solid", 0) == 1);
    assert_true(sw_property_number(gate->properties, "loot.gold", 0) == 5);
    assert_true(sw_property_find(gate->properties, "tint")->numbers[3] == 128 / 255.0);
    assert_int_equal(state_of(sw_map_sprite(map, gate, 0)).frame, 1);
    sw_label_desc label;
    assert_true(sw_label_get(sprites, sw_map_sprite(map, sign, 0), &label) &&
                label.align == SW_ALIGN_RIGHT);
    assert_true(state_of(sw_map_sprite(map, sign, 0)).desc.x == 40);
    sw_map_destroy(map);
    map = NULL;
    assert_int_equal(sw_sprites_describe(sprites).count, 0);
    close_map();
}

TEST(a_crowd_stays_within_its_shape_and_depends_on_the_clock_alone) {
    const char *text = OBJECTS("{'name':'l','polygon':[{'x':0,'y':0},{'x':90,'y':0},{'x':90,'y':9},"
                               "{'x':9,'y':9},{'x':9,'y':90},{'x':0,'y':90}],"
                               "'properties':{'crowd':50,'speed':20,'sheet':'a.png','grid':'4x4','"
                               "clips':'Walk_Left=0-1,Walk_Up=2-3,Idle_Left=4,die=5'}}");
    open_map(text);
    const sw_sprite first = sw_map_sprite(map, sw_map_object_at(map, 0), 0);
    const int first_frame = sw_atlas_frame(opened, "a/0");
    unsigned seen = 0;
    for (int step = 0; step < 400; step++) {
        sw_sprites_advance(sprites, 0.25);
        assert_true(sw_map_update(map, NULL, 0, NULL));
        for (int i = 0; i < 50; i++) {
            const sw_sprite_state state = state_of(sw_map_sprite(map, sw_map_object_at(map, 0), i));
            assert_true(sw_map_object_holds(sw_map_object_at(map, 0), state.position));
            seen |= 1U << (state.frame - first_frame + 8 * state.desc.flip_x);
        }
    }
    assert_int_equal(seen, 0x131f);
    const sw_sprite_state stepped = state_of(first);
    open_map(text);
    sw_sprites_advance(sprites, 100);
    sw_map_update(map, NULL, 0, NULL);
    const sw_sprite_state leapt = state_of(sw_map_sprite(map, sw_map_object_at(map, 0), 0));
    assert_true(stepped.frame == leapt.frame && stepped.position.x == leapt.position.x);
    close_map();
}

static sw_sprite tile_under(sw_view view, sw_vec2 place) {
    assert_true(sw_map_update(map, &view, 1, NULL));
    return sw_sprites_pick(sprites, &view, sw_view_to_screen(&view, place), SW_PICK_BOX, NULL,
                           NULL);
}

TEST(only_tiles_near_a_view_are_sprites_and_they_keep_their_ids_and_their_step) {
    for (int overlaps = 0; overlaps < 2; overlaps++) {
        sw_text text = {0};
        sw_text_print(
            &text,
            "{'orientation':'orthogonal','width':300,'height':2,'tilewidth':2,'tileheight':%d,"
            "'tilesets':[{'source':'t.tsj'}],'layers':[{'type':'tilelayer','data':[3",
            2 - overlaps);
        for (int i = 1; i < 600; i++)
            sw_text_print(&text, ",3");
        sw_text_print(&text, "]}]}");
        open_map(text.chars);
        free(text.chars);
        sw_sprites_advance(sprites, 40.15);
        const sw_vec2 place = {301, -1.5F};
        const uint32_t id = tile_under(sw_view_2d(285, 0, 1, 40, 40), place).id;
        for (int x = 285; x < 316; x++) {
            const sw_sprite tile = tile_under(sw_view_2d((float)x, 0, 1, 40, 40), place);
            assert_true(tile.id == id && state_of(tile).frame == 3);
            assert_in_range(sw_sprites_describe(sprites).count, 40, 80);
        }
        const sw_view both[] = {sw_view_2d(0, 0, 1, 40, 40), sw_view_2d(600, 0, 1, 40, 40)};
        assert_true(sw_map_update(map, both, 2, NULL) && sw_sprites_describe(sprites).count == 600);
    }
    close_map();
}

TEST(parallax_follows_the_view) {
    open_map(MAP("'parallaxoriginy':4,'layers':[{'type':'group','parallaxx':0.5,'parallaxy':0,'"
                 "layers':[{'type':'tilelayer','parallaxx':0.5,'data':[1,0,0,0]},"
                 "{'type':'objectgroup','objects':[{'gid':2,'y':2}]}]}]"));
    const sw_view view = sw_view_2d(40, -10, 1, 200, 200);
    assert_int_equal(state_of(tile_under(view, (sw_vec2){31, -7})).frame, 0);
    assert_int_equal(state_of(tile_under(view, (sw_vec2){21, -7})).frame, 1);
    close_map();
}

TEST(each_fault_names_its_place_and_the_way_out) {
    static const char *const cases[][2] = {
        {"{'orientation':'orthogonal','tilewidth':2,'tileheight':2,'tilesets':[{'source':'gone.tsx'"
         "}]}",
         "m.tmj: its tileset \"gone.tsx\" is missing; correct the path"},
        {LAYER("'data':[1,1,1,17]"), "m.tmj: layer \"ground\": tile number 17 would be tile 16 of "
                                     "\"t\", which has only 16; restore"},
        {LAYER("'data':[1,1,1]"), "layer \"ground\": its data is damaged, or is not 2 x 2"},
        {LAYER("'encoding':'base64','compression':'zlib','data':'AAAA'"), "is damaged"},
        {LAYER(
             "'width':99999,'height':99999,'encoding':'base64','compression':'zlib','data':'AAAA'"),
         "pass the limit of 67108864 cells"},
        {LAYER("'properties':{'ysort':'yes'}"),
         "layer \"ground\": its property ysort is \"yes\"; make it true or false"},
        {OBJECTS(WITH("blend", "'screen'")), "layer \"things\", object 7 \"door\": its property "
                                             "blend is \"screen\"; make it add or over"},
        {OBJECTS(WITH("params", "'1;2'")), "one to four numbers"},
        {OBJECTS(WITH("light", "true")), "its property light is \"true\"; make it a number"},
        {OBJECTS(WITH("crowd", "5")), "crowd needs a sheet"},
        {OBJECTS(WITH("sheet", "'gone.json'")), "its sheet \"gone.json\" is missing"},
        {OBJECTS(WITH("sheet", "'m.tmj'")), "cannot be an object's sheet"},
        {OBJECTS("{'properties':{'sheet':'a.png','clip':'run'}}"),
         "no clip \"run\"; the clips are: default"},
        {OBJECTS("{'point':true,'properties':{'sheet':'a.png','crowd':2}}"),
         "needs room to wander"},
        {OBJECTS("{'template':'t.tsj'}"), "is not a template"}};
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        assert_null(read_map(cases[i][0]));
        assert_contains(refusal.message, cases[i][1]);
    }
}

TEST(a_crowd_on_a_line_keeps_to_it) {
    static const char *const lines[] = {
        OBJECTS("{'y':5,'width':50,'properties':{'crowd':9,'sheet':'a.png'}}"),
        OBJECTS("{'y':5,'polyline':[{'x':0,'y':0},{'x':50,'y':0}],'properties':{'crowd':9,'sheet':'"
                "a.png'}}")};
    for (int i = 0; i < SW_COUNT_OF(lines); i++) {
        open_map(lines[i]);
        const sw_sprite walker = sw_map_sprite(map, sw_map_object_at(map, 0), 8);
        float least = 99, most = -99;
        for (int step = 0; step < 99; step++) {
            sw_sprites_advance(sprites, 1);
            sw_map_update(map, NULL, 0, NULL);
            assert_true(state_of(walker).position.y == -5);
            least = SW_MIN(least, state_of(walker).position.x);
            most = SW_MAX(most, state_of(walker).position.x);
        }
        assert_true(least >= 0 && least + 5 < most && most <= 50);
    }
    close_map();
}

TEST(a_point_finds_its_cell_in_each_orientation) {
    static const struct {
        const char *grid;
        sw_vec2 point;
        int column, row;
    } cases[] = {{"'orthogonal'", {-1, -17}, -1, 2},
                 {"'isometric'", {33, -1}, 0, 0},
                 {"'isometric'", {42, -7}, 1, 0},
                 {"'staggered'", {15, -7}, 0, 1},
                 {"'staggered'", {1, -1}, -1, -1},
                 {"'hexagonal','hexsidelength':8,'staggeraxis':'x'", {14, -7}, 1, 0},
                 {"'hexagonal','hexsidelength':8,'staggeraxis':'x'", {13, -4}, 0, 0}};
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        char text[256];
        int column = 9, row = 9;
        snprintf(text, sizeof text,
                 "{'orientation':%s,'height':4,'tilewidth':16,'tileheight':8,'layers':[{}]}",
                 cases[i].grid);
        open_map(text);
        assert_true(sw_map_cell_at(map, 0, cases[i].point, &column, &row));
        if (column != cases[i].column || row != cases[i].row)
            fail_msg("case %d gave %d, %d", i, column, row);
    }
    close_map();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tileset_alone_is_a_sheet),
        cmocka_unit_test(every_encoding_gives_the_same_tiles),
        cmocka_unit_test(objects_have_their_shapes_and_inherit_properties),
        cmocka_unit_test(a_crowd_stays_within_its_shape_and_depends_on_the_clock_alone),
        cmocka_unit_test(only_tiles_near_a_view_are_sprites_and_they_keep_their_ids_and_their_step),
        cmocka_unit_test(parallax_follows_the_view),
        cmocka_unit_test(each_fault_names_its_place_and_the_way_out),
        cmocka_unit_test(a_crowd_on_a_line_keeps_to_it),
        cmocka_unit_test(a_point_finds_its_cell_in_each_orientation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
