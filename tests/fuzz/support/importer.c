/* Feeds the importers from memory, and checks the graphs that they make. */
#include "importer.h"

#include "import/formats/import.h"
#include "json/write.h"

#include <string.h>

enum { MAX_FILES = 3 };

static struct {
    char path[32];
    input_bytes contents;
} files[MAX_FILES + 1] = {[MAX_FILES] = {"art/a.png", {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x20", 24}}};

static const input_bytes *find_file(const char *path) {
    for (size_t i = 0; i < COUNT(files); i++) {
        const size_t length = strlen(files[i].path); /* a file is its own .meta file too */
        if (!files[i].contents.size || strncmp(files[i].path, path, length) != 0) continue;
        if (path[length] && strcmp(path + length, ".meta") != 0) continue;
        return &files[i].contents;
    }
    return NULL;
}

static bool peek(const char *path, size_t most, ag_text *contents) {
    (void)most;
    const input_bytes *found = find_file(path);
    if (found) ag_text_append(contents, found->bytes, found->size);
    return found != NULL;
}

static const char *find_asset(const char *input, const char *id, void *project) {
    (void)input, (void)project;
    return *id >= 'a' && *id < 'a' + MAX_FILES && !id[1] ? files[*id - 'a'].path : NULL;
}

static bool lend(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    const input_bytes *found = find_file(path);
    if (!found) return false;
    *bytes = found->bytes;
    *size = found->size;
    return true;
}

static ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report) {
    (void)read;
    const ag_model_options options = {.allocator = fuzz_allocator(), .files.open = open_no_file, .file_name = path};
    return ag_model_load_memory(bytes->bytes.items, bytes->bytes.count, &options, report);
}

static import_options take_options(input_bytes *choices) {
    static const frame_count counts[] = {{"a.shp", 16}, {"b", 1}, {"c.shp", 100000}};
    static const uint32_t sizes[] = {0, 1, 64, INT32_MAX};
    static const double rates[] = {0, 12, 0.001, 1000};
    static const char *const units[] = {NULL, NULL, "a", "missing"}, *const tilesets[] = {NULL, "SNOW"};
    import_options options = {.peek = peek,
                              .load_model = load_model,
                              .find_asset = find_asset,
                              .allocator = fuzz_allocator(),
                              .frame_counts = counts};
    options.sheet_size[0] = options.sheet_size[1] = TAKE_ONE_OF(choices, sizes);
    options.frames_per_second = TAKE_ONE_OF(choices, rates);
    options.unit = TAKE_ONE_OF(choices, units);
    options.tileset = TAKE_ONE_OF(choices, tilesets);
    options.frame_count_count = take_below(choices, COUNT(counts) + 1);
    options.era = (import_era)take_below(choices, 3);
    static const ag_load_options validation = {.check_budget = 1};
    options.validation = take_below(choices, 2) ? &validation : NULL;
    return options;
}

static void check_imported(const imported_graph *it) {
    REQUIRE(*it->name);
    REQUIRE(!strpbrk(it->name, "/\\:"));
    ag_memory memory = {0};
    ag_text text = {&memory, {0}};
    ag_json_write(&text, it->root);
    ag_report *report;
    const bool loads =
        check_imported_text(it, &text, (ag_load_options){.allocator = fuzz_allocator(), .files.open = lend}, &report);
    REQUIRE(check_report(report) == !loads);
    /* The command refuses a graph that is past a limit of the format, in the loader's words. */
    const char *said = ag_report_text(report);
    const bool is_fine = !*said || (it->is_state_machine && loads && !strstr(said, "[no-effect]\n")) ||
                         fuzz_out_of_memory() || strstr(said, "[limit]");
    if (!is_fine) fprintf(stderr, "%s\n%s", ag_text_string(&text), said);
    REQUIRE(is_fine);
    ag_report_destroy(report);
    ag_text_free(&text);
}

/* The importers give none of these themselves, so one means that they have built a graph wrongly. */
static void check_codes(const ag_report *report) {
    static const char *const codes[] = {"unknown-key",    "unknown-node",  "unknown-variable", "unknown-clip",
                                        "bad-transition", "bad-condition", "bad-blend"};
    size_t count;
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++)
        for (size_t i = 0; i < COUNT(codes); i++)
            REQUIRE(strcmp(it->code, codes[i]) != 0 || strncmp(it->message, "layer ", 6) != 0);
}

static bool check_result(const import_result *result) {
    bool has_error = false;
    for (uint32_t i = 0; i < result->reports.count; i++) {
        has_error |= check_report(AG_ITEMS(result->reports, ag_report *)[i]);
        check_codes(AG_ITEMS(result->reports, ag_report *)[i]);
    }
    REQUIRE(has_error == !result->graphs.count);
    for (uint32_t i = 0; i < result->graphs.count; i++) check_imported(&AG_ITEMS(result->graphs, imported_graph)[i]);
    return !has_error;
}

bool fuzz_importer(input_bytes input, const char *extension) {
    input_bytes choices = {0};
    for (size_t i = 0; i < MAX_FILES; i++) {
        snprintf(files[i].path, sizeof files[i].path, "art/%c.%s", (int)('a' + i), extension);
        files[i].contents = take_part(&input);
        if (!i) choices = take_part(&input);
    }
    const import_options options = take_options(&choices);
    /* A file that is not given may still be named by another. */
    const size_t given = MAX_FILES - take_below(&choices, MAX_FILES);
    import_job *job = import_start(&options);
    if (!job) return false;
    for (size_t i = 0; i < given; i++)
        if (!i || files[i].contents.size)
            import_add(job, files[i].path, files[i].contents.bytes, files[i].contents.size);
    const bool is_accepted = check_result(import_run(job));
    import_free(job);
    return is_accepted;
}
