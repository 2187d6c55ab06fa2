/* The texts of the statuses and of the version. */
#include <animgraph/animgraph.h>
#include <criterion/criterion.h>
#include <stdio.h>

Test(status, each_has_its_own_text) {
    for (int one = AG_OK; one <= AG_ERROR_WRONG_BASELINE + 1; one++)
        for (int other = AG_OK; other < one; other++)
            cr_assert_str_neq(ag_status_text((ag_status)one), ag_status_text((ag_status)other));
}

Test(status, the_version_is_the_header_s) {
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", AG_VERSION_MAJOR, AG_VERSION_MINOR, AG_VERSION_PATCH);
    cr_assert_str_eq(ag_version(), expected);
}
