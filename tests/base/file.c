/* Reading a file, and each reason for which that can fail. */
#include "base/file.h"
#include "support/buffer.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *const header = "include/animgraph/animgraph.h";
static ag_memory memory;
static ag_text contents = {.memory = &memory};
static ag_report *report;

static bool read_file(const char *path, size_t most) {
    ag_reporter reporter = ag_reporter_start(&memory);
    const bool read = ag_read_file(&reporter, path, most, &contents);
    cr_assert_eq(ag_reporter_finish(&reporter, path, "", 0, &report), read);
    return read;
}

static void tear_down(void) {
    ag_text_free(&contents);
    ag_report_destroy(report);
}

TestSuite(file, .fini = tear_down);

Test(file, is_read_whole) {
    buffer expected = buffer_from_file(header);
    cr_assert(read_file(header, expected.size));
    cr_assert_str_eq(ag_text_string(&contents), expected.bytes);
    buffer_free(&expected);
}

Test(file, that_is_too_large_is_not_read) {
    cr_assert_not(read_file(header, 2048));
    cr_assert_eq(contents.bytes.count, 0);
    cr_assert_not_null(strstr(ag_report_text(report), "[limit]"));
}

Test(file, that_is_a_device_is_reported) {
    cr_assert_not(read_file("/dev/null", 100));
    cr_assert_not_null(strstr(ag_report_text(report), "not a regular file"));
}

Test(file, that_is_missing_is_reported) {
    cr_assert_not(read_file("graphs/no-such-file.json", 100));
    cr_assert_str_eq(ag_report_text(report),
                     "graphs/no-such-file.json: error: cannot read the file: there is no such file [unreadable]\n");
}

Test(file, that_is_a_folder_is_reported) {
    cr_assert_not(read_file("graphs", 100));
    cr_assert_not_null(strstr(ag_report_text(report), "it is a folder"));
}
