/* Growing strings, and numbers as text. */
#include "base/text.h"
#include "support/dice.h"
#include "support/require.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static ag_memory memory;
static ag_text text = {.memory = &memory};

static void tear_down(void) { ag_text_free(&text); }

TestSuite(text, .fini = tear_down);

Test(text, grows_and_shrinks_as_a_string) {
    cr_assert_str_eq(ag_text_string(&text), "");
    ag_text_add(&text, "walk");
    ag_text_append(&text, "ing away", 3);
    ag_text_printf(&text, " %d%1000s", 12, "|");
    cr_assert_eq(strlen(ag_text_string(&text)), 1010);
    ag_text_truncate(&text, 10);
    ag_text_truncate(&text, 500);
    cr_assert_str_eq(ag_text_string(&text), "walking 12");
}

Test(text, escapes_only_control_characters) {
    ag_text_add_printable(&text, "a\nb\t\x1B[0m\x7F\xC2\x9B\xC2\xA0\xC3\xA9");
    cr_assert_str_eq(ag_text_string(&text), "a\\nb\\t\\u001b[0m\\u007f\\u009b\xC2\xA0\xC3\xA9");
}

Test(numbers, are_written_with_few_digits) {
    cr_assert_str_eq(ag_format_double(0.1).text, "0.1");
    cr_assert_str_eq(ag_format_double(0.1 + 0.2).text, "0.30000000000000004");
    cr_assert_str_eq(ag_format_double(-250).text, "-250");
    cr_assert_str_eq(ag_format_float(0.1F).text, "0.1");
    cr_assert_str_eq(ag_format_float(16777216.0F).text, "16777216");
    cr_assert_str_eq(ag_format_digits(2.0 / 3, 3).text, "0.667");
}

Test(numbers, of_few_digits_are_written_as_printf_writes_them) {
    for (int whole = -1100; whole <= 1100; whole++) {
        for (int power = 0; power < 7; power++) {
            const double number = whole * (whole % 7 ? 1 : 1234567.0) / pow(10, power);
            const ag_number_text written = ag_format_double(number), printed = ag_format_digits(number, 15);
            REQUIRE(!strcmp(written.text, printed.text));
        }
    }
    cr_assert_str_eq(ag_format_double(-0.0).text, "-0");
}

Test(numbers, are_read_up_to_their_end) {
    static const struct {
        const char *text;
        size_t length;
        double value;
    } cases[] = {{"12,", 2, 12}, {"-.5", 3, -0.5}, {"+1e-3x", 5, 1e-3}, {"1.", 2, 1},     {"1.5.2", 3, 1.5},
                 {"2e", 1, 2},   {"2e+", 1, 2},    {"1E3", 3, 1000},    {"1e-999", 6, 0}, {"0x10", 1, 0},
                 {"", 0, 0},     {"-", 0, 0},      {".", 0, 0},         {"e5", 0, 0},     {"inf", 0, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double value = 0;
        cr_expect_eq(ag_read_number(cases[i].text, strlen(cases[i].text), &value), cases[i].length, "%s",
                     cases[i].text);
        cr_expect_eq(value, cases[i].value, "%s", cases[i].text);
    }
}

Test(numbers, are_not_read_past_the_size) {
    double value = 0;
    cr_assert_eq(ag_read_number("1234e5", 2, &value), 2);
    cr_assert_eq(value, 12);
}

Test(numbers, of_any_length_are_read_as_strtod_reads_them) {
    static const char *const cases[] = {"123456789012345678901234567890123456789012345678901234567890",
                                        "0.000000000000000000000000000000000000000000000000000000123",
                                        "3.14159265358979323846264338327950288419716939937510582097",
                                        "1e99999999999999999999",
                                        "9007199254740993",
                                        "4.9e-324"};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double value = 0;
        cr_expect_eq(ag_read_number(cases[i], strlen(cases[i]), &value), strlen(cases[i]));
        cr_expect_eq(value, strtod(cases[i], NULL), "%s", cases[i]);
    }
}

static double read_back(ag_number_text written) {
    double value = 0;
    cr_assert_eq(ag_read_number(written.text, strlen(written.text), &value), strlen(written.text), "%s", written.text);
    cr_assert_eq(value, strtod(written.text, NULL), "%s", written.text);
    return value;
}

Test(numbers, come_back_with_the_same_bits) {
    dice random = {1};
    for (unsigned i = 0; i < 5000; i++) {
        const double fraction = roll_between(&random, -1, 1);
        const double number = ldexp(fraction, (int)roll_below(&random, 200) - 100);
        cr_assert_eq(read_back(ag_format_double(number)), number);
        cr_assert_eq((float)read_back(ag_format_float((float)number)), (float)number);
    }
}
