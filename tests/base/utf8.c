/* Encoding and decoding UTF-8. */
#include "base/utf8.h"
#include "support/require.h"

#include <criterion/criterion.h>
#include <string.h>

Test(utf8, every_character_comes_back) {
    for (uint32_t character = 0; character <= 0x10FFFF; character++) {
        if (character == 0xD800) character = 0xE000;
        char bytes[4];
        uint32_t decoded = 0;
        const size_t length = ag_utf8_encode(character, bytes);
        const bool whole = ag_utf8_decode(bytes, length, &decoded) == length && decoded == character;
        if (!whole || ag_utf8_decode(bytes, length - 1, &decoded)) cr_assert_fail("U+%04X", (unsigned)character);
    }
}

Test(utf8, writes_the_standard_bytes) {
    char bytes[16] = "";
    size_t size = ag_utf8_encode(0xE9, bytes);
    size += ag_utf8_encode(0x20AC, bytes + size);
    size += ag_utf8_encode(ag_join_surrogates(0xD83D, 0xDE00), bytes + size);
    cr_assert_str_eq(bytes, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
    cr_assert(ag_utf8_is_valid(bytes, size));
}

Test(utf8, refuses_what_is_overlong_cut_short_or_no_character) {
    static const char *const cases[] = {"\x80",         "\xC0\x80",     "\xC1\xBF",         "\xE0\x9F\xBF",
                                        "\xED\xA0\x80", "\xED\xBF\xBF", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80",
                                        "\xFF",         "\xC3(",        "a\xE2\x82",        "\xF8\x88\x80\x80\x80"};
    for (size_t i = 0; i < COUNT(cases); i++)
        cr_expect_not(ag_utf8_is_valid(cases[i], strlen(cases[i])), "case %zu", i);
}
