/* Other tools' files are named, with a way out. */
#include "atlas/sheets.h"

static void assert_advice(const char *name, const char *text, const char *advice) {
    sw_file file = text_file(name, text);
    assert_refused(open_files(&file, 1, NULL), SW_ERROR_FORMAT, advice);
    assert_refused(open_files(&file, 1, &(sw_atlas_desc){.columns = 2}), SW_ERROR_FORMAT, advice);
}

TEST(a_tileset_gives_its_cut) {
    assert_advice(
        "maps/t.tsx",
        "<?xml version='1.0'?>\n<tileset tilewidth='16' tileheight='24' spacing='2' "
        "margin='1' columns='10'>\n<image source='art/s.png' trans='ff00ff'/></tileset>",
        "t.tsx: is a Tiled tileset, which is not read; open \"maps/art/s.png\" with --cell "
        "16x24 --margin 1 --spacing 2 --color-key ff00ff");
    assert_advice("t.tsj", "{'columns':4,'image':'s.png','margin':0,'tileheight':8,'tilewidth':9}",
                  "open \"s.png\" with --cell 9x8");
    assert_advice("t.tsx", "<tileset tilewidth='9' tileheight='9' columns='0'/>",
                  "open the folder");
}

TEST(a_map_points_to_its_tileset) {
    assert_advice("m.tmx", "<map tilewidth='8' tileheight='4'><tileset source='t.tsx'/></map>",
                  "is a Tiled map, which is not read; open its tileset's image with --cell 8x4");
    assert_advice("m.json",
                  "{'tileheight':8,'tilesets':[{'source':'t.tsx'}],'tilewidth':8,'type':'map'}",
                  "image with --cell 8x8");
    assert_advice("m.json",
                  "{'tileheight':8,'tilesets':[{'image':'s.png','tileheight':32,'tilewidth':16}],"
                  "'tilewidth':8}",
                  "is a Tiled map, which is not read; open \"s.png\" with --cell 16x32");
}

TEST(a_sheet_keeps_its_own_error) {
    assert_refused(open_text("{'frames':{'bones':{},}}"), SW_ERROR_FORMAT, "trailing comma");
}

TEST(other_tools_files_are_named) {
    assert_advice("s.plist", "bplist00", "is a binary .plist");
    assert_advice("s.json", "{'skeleton':{},'bones':[]}", "open the atlas that came with it");
    assert_advice("s.ldtk", "{'__header__':{'fileType':'LDtk Project JSON'}}", "an LDtk project");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tileset_gives_its_cut),
        cmocka_unit_test(a_map_points_to_its_tileset),
        cmocka_unit_test(a_sheet_keeps_its_own_error),
        cmocka_unit_test(other_tools_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
