/* Other tools' files are named, with a way out. */
#include "atlas/sheets.h"

static void assert_advice(const char *name, const char *text, const char *advice) {
    sw_file file = text_file(name, text);
    assert_refused(open_files(&file, 1, NULL), SW_ERROR_FORMAT, advice);
    assert_refused(open_files(&file, 1, &(sw_atlas_desc){.columns = 2}), SW_ERROR_FORMAT, advice);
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
        cmocka_unit_test(a_sheet_keeps_its_own_error),
        cmocka_unit_test(other_tools_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
