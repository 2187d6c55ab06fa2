/* Turns the command line into import_options. */
#include "options.h"

#include "common/input/files.h"
#include "common/paths.h"
#include "import/formats/spans.h"

#include <string.h>

const cli_option unit_option = {"--unit", NULL, "NAME", "OpenRA: import this unit alone"};
const cli_option frame_count_option = {"--frame-count", NULL, "FILE=N",
                                       "OpenRA: the frames in a sprite file, for 'Length: *'. May be repeated"};
const cli_option tileset_option = {"--tileset", NULL, "NAME", "OpenRA: take this tileset's sprite files"};
const cli_option era_option = {"--era", NULL, "ERA", "OpenRA, Cocos: old or new (default: as the files' fields show)"};
const cli_option sheet_size_option = {"--sheet-size", NULL, "WxH", "The size in pixels of an image that is missing"};
const cli_option fps_option = {"--fps", NULL, "N",
                               "Frames a second, where an atlas (default 10) or a Unity model (30) does not tell"};
const cli_option project_option = {
    "--project", NULL, "FOLDER", "Unity, Cocos: where the .meta files are (default: the project that holds the file)"};

#define MOST_FPS 1e6

static bool read_count(text_span text, uint32_t *count) {
    int32_t number = 0;
    const bool is_count = span_to_int(trimmed(text), &number) && number > 0;
    *count = (uint32_t)number;
    return is_count;
}

static bool read_sheet_size(const command_line *line, uint32_t size[2]) {
    const char *value = option_value(line, &sheet_size_option), *cross = value ? strpbrk(value, "xX") : NULL;
    if (!value ||
        (cross && read_count((text_span){value, cross}, &size[0]) && read_count(span_of(cross + 1), &size[1])))
        return true;
    return usage_error(line, "--sheet-size must be a width and a height such as 256x128, not '%s'", value);
}

static bool read_frame_counts(const command_line *line, ag_arena *arena, import_options *options) {
    frame_count *counts = AG_TAKE(console_memory(), arena, frame_count, line->option_count);
    options->frame_counts = counts;
    for (uint32_t i = 0; counts && i < line->option_count; i++) {
        if (line->options[i].option != &frame_count_option) continue;
        const char *value = line->options[i].value, *equals = strrchr(value, '=');
        frame_count *count = &counts[options->frame_count_count++];
        if (!equals || equals == value || !read_count(span_of(equals + 1), &count->count))
            return usage_error(line, "--frame-count must be a file and a count such as fire.shp=12, not '%s'", value);
        count->file = keep_text(arena, "%.*s", (int)(equals - value), value);
    }
    return counts != NULL;
}

static bool read_era(const command_line *line, import_era *era) {
    const uint32_t choice = option_choice(line, &era_option, (const char *const[]){"old", "new", NULL});
    if (has_option(line, &era_option)) *era = choice ? ERA_NEW : ERA_OLD;
    return choice != AG_NONE;
}

bool read_import_options(const command_line *line, ag_arena *arena, engine_projects *assets, import_options *options) {
    const char *folder = option_value(line, &project_option);
    assets->folder = folder;
    *options = (import_options){.peek = peek_file,
                                .load_model = load_model,
                                .find_asset = find_project_asset,
                                .list_asset = list_project_asset,
                                .project = assets,
                                .has_project_folder = folder != NULL,
                                .allocator = console_memory()->allocator,
                                .is_piped = names_a_descriptor,
                                .unit = option_value(line, &unit_option),
                                .tileset = option_value(line, &tileset_option)};
    return read_sheet_size(line, options->sheet_size) &&
           option_number(line, &fps_option, 1 / MOST_FPS, MOST_FPS, &options->frames_per_second) &&
           read_era(line, &options->era) && read_frame_counts(line, arena, options) &&
           (!folder || is_folder(folder) || usage_error(line, "--project must be a folder, and '%s' is none", folder));
}
