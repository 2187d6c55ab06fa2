/* Runs an import on files in memory, and plays the graph that it gives. */
#include "imported.h"

#include "json/write.h"

import_options options;

static file disk[8];
static size_t disk_count;
static const file *inputs; /* of the import that is running */
static size_t input_count;
static import_job *job;
static buffer json, diagnostics, shown;

void add_to_disk(file it) {
    cr_assert_lt(disk_count, COUNT(disk));
    disk[disk_count++] = it;
}

void add_png(const char *path, uint8_t width, uint8_t height) {
    static char headers[COUNT(disk)][24];
    char *header = memcpy(headers[disk_count], "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 17);
    header[19] = (char)width;
    header[23] = (char)height;
    add_to_disk((file){path, header, sizeof headers[0]});
}

static size_t size_of(const file *it) { return it->size ? it->size : strlen(it->bytes); }

static bool peek(const char *path, size_t most, ag_text *contents) {
    (void)most;
    for (size_t i = 0; i < disk_count; i++) {
        if (strcmp(disk[i].path, path) != 0) continue;
        ag_text_append(contents, disk[i].bytes, size_of(&disk[i]));
        return true;
    }
    return false;
}

static bool lend(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    for (size_t i = 0; i < input_count + disk_count; i++) {
        const file *it = i < input_count ? &inputs[i] : &disk[i - input_count];
        if (strcmp(it->path, path) != 0) continue;
        *bytes = it->bytes;
        *size = size_of(it);
        return true;
    }
    return false;
}

static ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report) {
    (void)read;
    const ag_model_options lending = {.files = {lend, NULL, NULL}, .file_name = path};
    return ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &lending, report);
}

/* Here an asset's path is its id. */
static const char *find_asset(const char *input, const char *id, void *project) {
    (void)input, (void)project;
    for (size_t i = 0; i < disk_count; i++)
        if (!strncmp(disk[i].path, id, strlen(id)) && *id && strchr(".", disk[i].path[strlen(id)])) return id;
    return NULL;
}

void forget(void) {
    stop();
    if (job) import_free(job);
    job = NULL;
    buffer_free(&json);
    buffer_free(&diagnostics);
    buffer_free(&shown);
}

static void start_graph(const imported_graph *graph) {
    ag_memory memory = {0};
    ag_text text = {&memory, {0}};
    ag_json_write(&text, graph->root);
    if (!graph->models.count)
        start_with(ag_text_string(&text), (ag_load_options){.files.open = lend, .allow = "wrong-unit"});
    if (!graph->models.count && !graph->is_state_machine) cr_assert_str_eq(ag_report_text(hero.report), "");
    buffer_append(&json, ag_text_string(&text), text.bytes.count);
    for (char *quote = json.bytes; (quote = strchr(quote, '"'));) *quote = '\'';
    ag_text_free(&text);
}

const import_result *import_files(const file *files, size_t count) {
    forget();
    inputs = files;
    input_count = count;
    options.peek = peek;
    options.load_model = load_model;
    options.find_asset = find_asset;
    job = import_start(&options);
    for (size_t i = 0; i < count; i++) import_add(job, files[i].path, files[i].bytes, size_of(&files[i]));
    const import_result *result = import_run(job);
    for (uint32_t i = 0; i < result->reports.count; i++)
        buffer_printf(&diagnostics, "%s", ag_report_text(AG_ITEMS(result->reports, ag_report *)[i]));
    if (result->graphs.count) start_graph(AG_ITEMS(result->graphs, imported_graph));
    return result;
}

const char *reported(void) { return diagnostics.bytes ? diagnostics.bytes : ""; }

const char *written(void) {
    cr_assert(json.bytes, "no graph: %s", reported());
    return json.bytes;
}

ag_sprite sprite_at(const char *node, double facing, double seconds) {
    cr_assert(hero.graph, "no graph: %s", reported());
    ag_instance_reset(hero.instance);
    if (facing > 0) set_float("facing", facing);
    play(node, (ag_play_options){0});
    step(seconds);
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite));
    return sprite;
}

const char *frames_shown(const char *node, double facing, double step, unsigned count) {
    buffer_free(&shown);
    ag_sheet last = sprite_at(node, facing, 0).sheet;
    for (unsigned i = 0; i < count; i++) {
        const ag_sprite sprite = sprite_at(node, facing, i * step);
        ag_sheet_info sheet = {.image = ""};
        if (sprite.sheet != last) ag_describe_sheet(hero.graph, sprite.sheet, &sheet);
        buffer_printf(&shown, "%s%s%s%u", i ? " " : "", sheet.image, *sheet.image ? ":" : "", (unsigned)sprite.frame);
        last = sprite.sheet;
    }
    return shown.bytes;
}

unsigned count_words(const char *text) {
    unsigned count = 1;
    for (; *text; text++) count += *text == ' ';
    return count;
}

const char *rect_text(ag_rect rect) {
    buffer_free(&shown);
    buffer_printf(&shown, "%g %g %g %g", (double)rect.x, (double)rect.y, (double)rect.width, (double)rect.height);
    return shown.bytes;
}

void expect_import_mistakes(const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer text = without_marks(mistakes[i].marked);
        const import_result *result = import_text(text.bytes);
        expect_report(*AG_ITEMS(result->reports, ag_report *), &mistakes[i]);
        cr_expect_eq(!result->graphs.count, strstr(reported(), ": error: ") != NULL, "%s", text.bytes);
        buffer_free(&text);
    }
}
