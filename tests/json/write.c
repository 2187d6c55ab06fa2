/* What is written is valid JSON, and reads back as the same value. */
#include "json/write.h"
#include "json/parsed.h"

TestSuite(write, .fini = forget);

Test(write, any_bytes_become_valid_json) {
    ag_memory memory = {0};
    ag_text text = {.memory = &memory};
    ag_json_write_string(&text, "\xFF\xC3\xA9\x1B\x7F\xC2\x9B\xE2\x82");
    cr_assert_str_eq(ag_text_string(&text), "\"\\ufffd\xC3\xA9\\u001b\\u007f\\u009b\\ufffd\\ufffd\"");
    cr_assert_str_neq(parse(ag_text_string(&text)), "");
    ag_text_free(&text);
}

Test(write, numbers_keep_their_values) {
    cr_assert_str_eq(parse("[0.10, 1e400, -1e400, 0.30000000000000004]"), "[0.1,1e999,-1e999,0.30000000000000004]");
}
