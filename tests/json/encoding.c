/* UTF-8 and UTF-16 with its mark are read, and any other byte is refused with its place. */
#include "json/parsed.h"

#include <string.h>

TestSuite(encoding, .fini = forget);

static const char *parse_utf16(const uint16_t *units, size_t count, bool big_endian) {
    unsigned char bytes[64];
    REQUIRE(2 * count <= sizeof bytes);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i + !big_endian] = (unsigned char)(units[i] >> 8);
        bytes[2 * i + big_endian] = (unsigned char)units[i];
    }
    return parse_bytes(bytes, 2 * count);
}

static void assert_reported(const char *place, const char *says) {
    const char *text = ag_report_text(parsed.report);
    cr_assert(strstr(text, place) == text, "%s", text);
    cr_assert(strstr(text, says), "%s", text);
    cr_assert_null(parsed.document.root);
}

Test(encoding, a_bom_is_skipped_and_takes_no_column) {
    cr_assert_str_eq(parse("\xEF\xBB\xBF[]"), "[]");
    parse("\xEF\xBB\xBF[?]");
    assert_reported("text:1:2:", "[syntax]");
}

Test(encoding, utf16_is_read_in_both_orders) {
    static const uint16_t units[] = {0xFEFF, '\'', 'a', 0xE9, 0x20AC, 0xD83D, 0xDE00, '\''};
    static const char expected[] = "\"a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\"";
    cr_assert_str_eq(parse_utf16(units, COUNT(units), false), expected);
    cr_assert_str_eq(parse_utf16(units, COUNT(units), true), expected);
}

Test(encoding, columns_count_characters) {
    static const uint16_t units[] = {0xFEFF, '[', '\r', '\n', '\'', 0x20AC, 0xD83D, 0xDE00, '\'', '?'};
    parse_utf16(units, COUNT(units), false);
    assert_reported("text:2:5:", "[syntax]");
    parse("[\r\n'\xE2\x82\xAC\xF0\x9F\x98\x80'?");
    assert_reported("text:2:5:", "[syntax]");
}

Test(encoding, broken_utf16_is_refused) {
    static const uint16_t lone_half[] = {0xFEFF, '\'', 0xD83D, '\''};
    parse_utf16(lone_half, COUNT(lone_half), true);
    assert_reported("text:1:2:", "UTF-16");
    parse_bytes("\xFF\xFE[\0]\0 ", 7);
    assert_reported("text:1:3:", "UTF-16");
    parse_bytes("\xFF\xFE", 2);
    assert_reported("text:1:1:", "empty");
}

Test(encoding, other_encodings_are_refused_at_their_first_bad_byte) {
    parse_bytes("[\0]\0", 4);
    assert_reported("text:1:2:", "the byte 0x00 is not UTF-8 text: save the file as UTF-8");
    parse("{\n// caf\xE9\n}");
    assert_reported("text:2:7:", "the byte 0xE9 is not UTF-8 text: save the file as UTF-8");
}

Test(encoding, a_file_holds_16_mib_and_no_more) {
    enum { LIMIT = 16 << 20 };
    buffer text = {0};
    memset(buffer_extend(&text, LIMIT + 1), ' ', LIMIT + 1);
    text.bytes[0] = '1';
    cr_assert_str_eq(parse_bytes(text.bytes, LIMIT), "1");
    parse_bytes(text.bytes, LIMIT + 1);
    assert_reported("text:", "16 MiB [limit]");
    buffer_free(&text);
}
