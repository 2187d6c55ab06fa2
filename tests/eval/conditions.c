/* How conditions compare and combine values. */
#include "support/buffer.h"
#include "support/character_assert.h"

TestSuite(conditions, .fini = stop);

static bool holds(const char *condition) {
    buffer text = {0};
    buffer_printf(
        &text,
        "{ variables: { x: 0.1, y: -2, yes: true, no: false, 'odd one': 3, abs: 1, n: { type: 'int', value: -2 },"
        "    big: { type: 'int', value: 16777217 }, least: { type: 'int', value: -2147483648 } },"
        "  nodes: { a: {}, b: {} }, transitions: [{ from: 'a', to: 'b', when: '%s' }] }",
        condition);
    start(text.bytes);
    buffer_free(&text);
    step(0);
    return ag_is_in(hero.instance, node_id("b"));
}

static void expect_pairs(const char *const (*pairs)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        cr_expect(holds(pairs[i][0]), "%s is false", pairs[i][0]);
        cr_expect_not(holds(pairs[i][1]), "%s is true", pairs[i][1]);
    }
}

Test(conditions, compare) {
    static const char *const true_and_false[][2] = {
        {"y < -1", "y < -2"},
        {"y <= -2", "y <= -3"},
        {"y > -3", "y > -2"},
        {"y >= -2", "y >= -1"},
        {"y == n", "y == x"},
        {"y != x", "n != y"},
        {"-3 < y", "-1 < y"},
        {"1 < 2", "2 < 1"},
        {"abs(y) == 2", "abs(y) < 0"},
        {"x < abs(n)", "abs(n) < x"},
        {"`odd one`==3", "`odd one`<3"},
        {"abs == 1", "abs(abs) != 1"},
    };
    expect_pairs(true_and_false, COUNT(true_and_false));
}

Test(conditions, floats_are_32_bit_and_ints_exact) {
    static const char *const true_and_false[][2] = {
        {"x == 0.1", "x > 0.1"},
        {"0.1 >= x", "0.1 < x"},
        {"n < -1.5", "n == -2.5"},
        {"big == 16777217", "big == 16777216"},
        {"abs(least) > 2147483647", "abs(least) < 0"},
    };
    expect_pairs(true_and_false, COUNT(true_and_false));
}

Test(conditions, combine) {
    static const char *const true_and_false[][2] = {
        {"true", "false"},
        {"!no", "!yes"},
        {"!!yes", "!!no"},
        {"yes && yes && yes", "yes && yes && no"},
        {"no || no || yes", "no || no || no"},
        {"yes || yes && no", "(yes || yes) && no"},
        {"no && no || yes", "no && (no || yes)"},
        {"!(yes && no)", "!yes && no"},
        {"!(no || !(y < 0 && yes))", "!(no || !(y > 0 && yes))"},
    };
    expect_pairs(true_and_false, COUNT(true_and_false));
}
