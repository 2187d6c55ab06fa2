/* Which names count as close enough for a "did you mean". */
#include "base/suggest.h"

#include <criterion/criterion.h>
#include <string.h>

static bool is_close(const char *wanted, const char *name) {
    return ag_suggest(&(ag_suggestion){.wanted = wanted}, name);
}

Test(suggest, finds_slips_of_the_hand) {
    cr_expect(is_close("wlak", "walk"));
    cr_expect(is_close("wak", "walk"));
    cr_expect(is_close("wallk", "walk"));
    cr_expect(is_close("EXITTIME", "exitTime"));
    cr_expect(is_close("durraton", "duration"));
}

Test(suggest, leaves_other_words_alone) {
    cr_expect_not(is_close("run", "walk"));
    cr_expect_not(is_close("a", "b"));
    cr_expect_not(is_close("", "walk"));
    cr_expect_not(is_close("direction", "duration"));
}

Test(suggest, keeps_the_first_of_the_closest) {
    ag_suggestion suggestion = {.wanted = "attack"};
    cr_assert(ag_suggest(&suggestion, "attack12"));
    cr_assert(ag_suggest(&suggestion, "attack1"));
    cr_assert_not(ag_suggest(&suggestion, "attack2"));
    cr_assert_str_eq(suggestion.text, "; did you mean 'attack1'?");
}

Test(suggest, quotes_a_name_whole_or_not_at_all) {
    char name[AG_LONGEST_SUGGESTION + 2] = "";
    memset(name, 'a', AG_LONGEST_SUGGESTION);
    ag_suggestion suggestion = {.wanted = name};
    cr_assert(ag_suggest(&suggestion, name));
    cr_assert_not_null(strstr(suggestion.text, "a'?"));
    name[AG_LONGEST_SUGGESTION] = 'a';
    cr_assert_not(is_close(name, name));
}
