/* Opens each sheet's image, and compares its header with what the graph says. */
#include "art/images.h"

#include "base/file.h"

#include <string.h>

enum { MOST_IMAGE_BYTES = 1 << 30 };

/* Sheets that name the same image share one of these. */
typedef struct seen_image {
    const char *fault; /* why the file is of no use, or NULL */
    ag_image_header header;
} seen_image;

/* Whether the name promises a format that every reader knows. Any other may be one of the game's own. */
static bool has_common_extension(const char *path) {
    char extension[sizeof "jpeg"] = "";
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot + 1) >= sizeof extension) return false;
    for (size_t i = 0; dot[i + 1]; i++) extension[i] = (char)ag_lower_case(dot[i + 1]);
    return ag_is_listed(extension, "png|jpg|jpeg|gif|webp|bmp");
}

static const char *fault_of(const ag_file_bytes *file, const char *path, ag_image_header header) {
    if (header.is_known) return NULL;
    if (!file->size) return "is empty";
    if (ag_starts_with(file->bytes, file->size, "version https://git-lfs"))
        return "is only a Git LFS pointer: run 'git lfs pull'";
    return has_common_extension(path) ? "is no image: export it again" : NULL;
}

static seen_image look_at_image(ag_reporter *reporter, const ag_file_system *files, const char *path) {
    ag_reporter silent = ag_reporter_start(reporter->memory);
    ag_file_bytes file = ag_open_file(&silent, files, path, MOST_IMAGE_BYTES);
    seen_image seen = {.fault = "is not there, or cannot be read"};
    if (ag_reporter_finish(&silent, "", "", 0, NULL)) {
        seen.header = ag_read_image_header(file.bytes, file.size);
        seen.fault = fault_of(&file, path, seen.header);
    }
    ag_close_file(&file);
    ag_note_file(reporter, path);
    return seen;
}

static void check_sheet_image(const ag_graph *graph, ag_reporter *reporter, const ag_sheet_def *sheet, const char *path,
                              seen_image seen) {
    const char *name = ag_graph_text(graph, sheet->metadata.name);
    const ag_image_header found = seen.header;
    if (seen.fault)
        ag_diagnose(reporter, AG_CODE_MISSING_IMAGE, sheet->metadata.place, "the image '%s' of the sheet '%s' %s", path,
                    name, seen.fault);
    else if (sheet->width && found.width && found.height &&
             (found.width != sheet->width || found.height != sheet->height))
        ag_diagnose(reporter, AG_CODE_IMAGE_MISMATCH, sheet->metadata.place,
                    "the image '%s' is %ux%u pixels, but the sheet '%s' is cut as if it were %ux%u: %s", path,
                    (unsigned)found.width, (unsigned)found.height, name, (unsigned)sheet->width,
                    (unsigned)sheet->height,
                    sheet->has_atlas ? "export the image and its atlas together" : "correct its 'size'");
}

/* Only the game can resolve such a name, as with res://hero.png. */
static bool is_url(const char *image) { return strstr(image, "://") || ag_starts_with(image, strlen(image), "data:"); }

void ag_check_images(const ag_graph *graph, ag_reporter *reporter, const ag_file_system *files,
                     const char *graph_file) {
    const ag_code_set codes = ag_code_bit(AG_CODE_MISSING_IMAGE) | ag_code_bit(AG_CODE_IMAGE_MISMATCH);
    if ((reporter->allowed & codes) == codes) return;
    ag_memory *memory = reporter->memory;
    ag_arena arena = {0};
    ag_names first_sheets = {0}; /* by their images */
    ag_text path = {memory, {0}};
    seen_image *seen = AG_TAKE(memory, &arena, seen_image, graph->sheets.count);
    for (uint32_t id = 0; id < graph->sheets.count && !memory->failed; id++) {
        const ag_sheet_def *sheet = &ag_graph_sheets(graph)[id];
        const char *image = ag_graph_text(graph, sheet->image);
        if (!image || is_url(image)) continue;
        ag_text_truncate(&path, 0);
        ag_add_path_beside(&path, graph_file, image);
        const uint32_t first = ag_names_intern(memory, &first_sheets, 0, image, id);
        if (memory->failed) break;
        if (first == id) seen[id] = look_at_image(reporter, files, ag_text_string(&path));
        check_sheet_image(graph, reporter, sheet, ag_text_string(&path), seen[first]);
    }
    ag_text_free(&path);
    ag_names_free(memory, &first_sheets);
    ag_arena_free(memory, &arena);
}
