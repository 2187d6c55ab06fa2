/* A file system in memory, and a writer of Aseprite's exports. */
#include "atlas_files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 12, MOST_BYTES = 8192 };

static struct {
    const char *path;
    char text[MOST_BYTES];
} files[MOST_FILES];
static int open_files;

void add_file(const char *path, const char *text) {
    size_t index = 0;
    while (index < MOST_FILES && files[index].path && strcmp(files[index].path, path) != 0) index++;
    cr_assert_lt(index, MOST_FILES);
    cr_assert_lt(strlen(text), MOST_BYTES);
    files[index].path = path;
    memcpy(files[index].text, text, strlen(text) + 1);
}

void add_export(const char *path, const char *tags, const char *meta) {
    buffer frames = {0}, listed = {0}, text = {0};
    for (unsigned count = 0; *tags; tags += strspn(tags, "; ")) {
        const int size = (int)strcspn(tags, "!~:");
        buffer_printf(&listed, "{name:'%.*s',repeat:'%d',direction:'%s',from:%u,", size, tags, tags[size] == '!',
                      tags[size] == '~' ? "pingpong" : "forward", count);
        for (tags = strchr(tags, ':') + 1; *tags && *tags != ';'; count++) {
            char *end;
            buffer_printf(&frames, "{filename:'x %u.aseprite',frame:{x:%u,y:0,w:8,h:6},duration:%g},", count, 8 * count,
                          strtod(tags, &end));
            tags = end;
        }
        buffer_printf(&listed, "to:%u},", count - 1);
    }
    buffer_printf(&text, "{frames:[%s],meta:{image:'x.png',size:{w:400,h:6},frameTags:[%s],%s}}", frames.bytes,
                  listed.bytes, meta);
    add_file(path, text.bytes);
    buffer_free(&frames);
    buffer_free(&listed);
    buffer_free(&text);
}

static bool open_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    for (size_t i = 0; i < MOST_FILES && files[i].path; i++) {
        if (strncmp(path, "graphs/", strlen("graphs/")) != 0 || strcmp(path + strlen("graphs/"), files[i].path) != 0)
            continue;
        *bytes = files[i].text;
        *size = strlen(files[i].text);
        open_files++;
        return true;
    }
    return false;
}

static void close_file(const void *bytes, size_t size, void *user) {
    (void)bytes, (void)size, (void)user;
    open_files--;
}

ag_load_options with_files(void) {
    return (ag_load_options){
        .files = {open_file, close_file, NULL}, .file_name = "graphs/hero.json", .allow = "unused-variable"};
}

void start_on_files(const char *graph) {
    start_with(graph, with_files());
    cr_assert_str_eq(ag_report_text(hero.report), "");
    cr_assert_eq(open_files, 0);
}

void expect_mistakes_on_files(const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer text = without_marks(mistakes[i].marked);
        ledger memory = {0};
        ag_load_options options = with_files();
        options.allocator = ledger_allocator(&memory);
        ag_report *report;
        ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, &options, &report);
        expect_report(report, &mistakes[i]);
        cr_expect_eq(!graph, strstr(ag_report_text(report), ": error: ") != NULL, "%s", text.bytes);
        ag_graph_destroy(graph);
        ag_report_destroy(report);
        cr_expect_eq(memory.live_blocks, 0, "%s", text.bytes);
        cr_expect_eq(open_files, 0, "%s", text.bytes);
        buffer_free(&text);
    }
}

const char *rect_text(ag_rect rect) {
    static char text[128];
    snprintf(text, sizeof text, "%g %g %g %g", (double)rect.x, (double)rect.y, (double)rect.width, (double)rect.height);
    return text;
}
