/* Imports `[Animation]` INI files. Each holds one clip, which is named after the file. */
#include "base/hints.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "formats.h"
#include "spans.h"
#include "sprite_graph.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef enum ini_key {
    INI_FILE,
    INI_FRAMES,
    INI_DURATION,
    INI_FRAME_WIDTH,
    INI_FRAME_HEIGHT,
    INI_LOOP, /* the keys before this one are required */
    INI_TRANSITION_IN,
    INI_TRANSITION_OUT,
    INI_KEY_COUNT
} ini_key;

typedef struct ini_file {
    import_job *job;
    import_source *source;
    const char *image;
    double numbers[INI_KEY_COUNT]; /* Loop is 0 or 1, and a transition is its seconds */
    place places[INI_KEY_COUNT];   /* of the values; one has no source if its key is absent */
    cJSON *others;                 /* the unknown keys, for `meta` */
    ag_names other_names;
    bool is_elsewhere; /* the current section is not [Animation] */
} ini_file;

/* Returns a copy in which the first comma is a decimal point. */
static text_span with_point(import_job *job, text_span value) {
    char *text = span_copy(job, value), *comma = strchr(text, ',');
    if (comma) *comma = '.';
    return span_of(text);
}

static bool read_count(import_job *job, text_span value, double *number) {
    int32_t count = 0;
    span_to_int(with_point(job, value), &count);
    *number = count;
    return count > 0;
}

static bool read_truth(text_span value, double *number) {
    *number = span_is_listed(value, "true|yes|on|1");
    return *number > 0 || span_is_listed(value, "false|no|off|0");
}

/* Reads "true 0.5", "true, 0.5" or "false". A fade that is off has 0 seconds. */
static bool read_fade(import_job *job, text_span value, double *seconds) {
    text_span word = {value.start, value.start};
    while (word.end < value.end && isalnum((unsigned char)*word.end)) word.end++;
    /* In "1,5" the comma is a decimal one. */
    const bool has_comma = word.end < value.end && *word.end == ',';
    if (has_comma && ag_is_digit(*word.start)) return false;
    const text_span rest = trimmed((text_span){word.end + has_comma, value.end});
    if (rest.start == word.end && span_size(rest)) return false;
    double is_on;
    if (!read_truth(word, &is_on)) return false;
    if ((is_on > 0 || span_size(rest)) && !(span_to_number(with_point(job, rest), seconds) && *seconds >= 0))
        return false;
    *seconds *= is_on;
    return true;
}

static const struct {
    const char *name, *wanted;
} keys[] = {
    [INI_FILE] = {"File", "the path of the image"},
    [INI_FRAMES] = {"Frames", "the number of frames, a whole number above 0"},
    [INI_DURATION] = {"Duration", "the seconds of the whole clip, a number above 0"},
    [INI_FRAME_WIDTH] = {"FrameWidth", "a frame's width in pixels, a whole number above 0"},
    [INI_FRAME_HEIGHT] = {"FrameHeight", "a frame's height in pixels, a whole number above 0"},
    [INI_LOOP] = {"Loop", "true or false"},
    [INI_TRANSITION_IN] = {"TransitionIn", "false, or true and the seconds of the fade"},
    [INI_TRANSITION_OUT] = {"TransitionOut", "false, or true and the seconds of the fade"},
};

static ini_key find_key(text_span name) {
    unsigned key = 0;
    while (key < INI_KEY_COUNT && !span_is_any_case(name, keys[key].name)) key++;
    return (ini_key)key;
}

/* A comment starts a line, or follows a space outside quotes. */
static text_span without_comment(text_span line) {
    line = trimmed(line);
    bool quoted = false;
    for (const char *at = line.start; at < line.end; at++) {
        quoted ^= *at == '"';
        const bool is_first = at == line.start, is_apart = is_first || at[-1] == ' ' || at[-1] == '\t';
        const bool is_mark = *at == ';' || (*at == '#' && (is_first || at + 1 == line.end || at[1] == ' '));
        if (is_mark && is_apart && !quoted) return trimmed((text_span){line.start, at});
    }
    return line;
}

static bool is_between(text_span span, char first, char last) {
    return span_size(span) >= 2 && span.start[0] == first && span.end[-1] == last;
}

static text_span inside(text_span span) { return trimmed((text_span){span.start + 1, span.end - 1}); }

static bool looks_like_ini(const import_source *source) {
    if (!source->is_text || source->json) return false;
    for (text_span rest = span_of(source->text), line, name; take_line(&rest, &line);) {
        line = without_comment(line);
        if (is_between(line, '[', ']') && span_is_any_case(inside(line), "Animation")) return true;
        if (take_until(&line, '=', &name) && find_key(name) != INI_KEY_COUNT) return true;
    }
    return false;
}

static void keep_other(ini_file *file, text_span name, text_span value) {
    const char *key = span_copy(file->job, name);
    const bool is_new = ag_names_claim(&file->job->memory, &file->other_names, 0, key, 0);
    ag_suggestion suggestion = {.wanted = key};
    for (size_t i = 0; i < INI_KEY_COUNT; i++) ag_suggest(&suggestion, keys[i].name);
    warn_lost(span_place(file->source, name), NULL, "an animation has no key '%s', so it is %s%s%s", key,
              is_new ? "kept in 'meta'" : "left out this time", suggestion.text,
              ag_character_hint(key, strlen(key)).text);
    if (is_new) put_text(file->others, key, span_copy(file->job, value));
}

/* Curly quotes would become a part of the name. */
static bool is_path(text_span value) {
    uint32_t first;
    return ag_utf8_decode(value.start, span_size(value), &first) && !ag_is_curly_quote(first);
}

/* Returns false if the value does not suit the key. */
static bool read_value(ini_file *file, ini_key key, text_span value) {
    double *number = &file->numbers[key];
    file->places[key] = span_place(file->source, value);
    switch (key) {
    case INI_FILE: file->image = span_copy(file->job, value); return is_path(value);
    case INI_DURATION: return span_to_number(with_point(file->job, value), number) && (float)*number > 0;
    case INI_LOOP: return read_truth(value, number);
    case INI_TRANSITION_IN:
    case INI_TRANSITION_OUT: return read_fade(file->job, value, number);
    default: return read_count(file->job, value, number);
    }
}

static void read_pair(ini_file *file, text_span name, text_span value) {
    const place at = span_place(file->source, name);
    /* The format's published example spells it so. */
    const bool misspelt = span_is_any_case(name, "TranstionOut");
    if (misspelt) warn_changed(at, NULL, "'%s' is read as 'TransitionOut'", span_copy(file->job, name));
    const ini_key key = misspelt ? INI_TRANSITION_OUT : find_key(name);
    if (is_between(value, '"', '"') || is_between(value, '\'', '\'')) value = inside(value);
    if (key == INI_KEY_COUNT)
        keep_other(file, name, value);
    else if (file->places[key].source)
        refuse(AG_CODE_DUPLICATE_KEY, at, "'%s' is given twice; a file holds one animation", keys[key].name);
    else if (!read_value(file, key, value))
        refuse(AG_CODE_WRONG_TYPE, file->places[key], "'%s' must be %s, not '%s'%s", keys[key].name, keys[key].wanted,
               span_copy(file->job, value), ag_character_hint(value.start, span_size(value)).text);
}

/* Returns false if the lines that follow cannot be trusted. */
static bool read_line(ini_file *file, text_span line) {
    const place at = span_place(file->source, line);
    if (is_between(line, '[', ']')) {
        file->is_elsewhere = !span_is_any_case(inside(line), "Animation");
        if (file->is_elsewhere) warn_lost(at, NULL, "only [Animation] is read, so this section is left out");
        return true;
    }
    if (file->is_elsewhere || !span_size(line)) return true;
    text_span name, value = line;
    if (!take_until(&value, '=', &name) || !span_size(name))
        return refuse(AG_CODE_SYNTAX, at, "expected 'Key=value' on one line, or '[Animation]'%s%s",
                      ag_conflict_hint(line.start, span_size(line)),
                      ag_character_hint(line.start, span_size(line)).text);
    read_pair(file, name, value);
    return true;
}

/* Returns false after an error. */
static bool parse_ini(import_job *job, import_source *source, ini_file *file) {
    *file = (ini_file){.job = job, .source = source, .numbers[INI_LOOP] = 1, .others = new_object(job)};
    for (text_span rest = span_of(source->text), line; take_line(&rest, &line);)
        if (!read_line(file, without_comment(line)) || ag_reporter_stopped(&source->reporter)) return false;
    ag_text missing = {&job->memory, {0}};
    for (unsigned key = 0; key < INI_LOOP; key++)
        if (!file->places[key].source)
            ag_text_printf(&missing, "%s'%s' (%s)", missing.bytes.count ? ", " : "", keys[key].name, keys[key].wanted);
    if (missing.bytes.count)
        refuse(AG_CODE_MISSING_KEY, (place){source, 0}, "an animation needs %s", ag_text_string(&missing));
    return !source->reporter.errors;
}

/* Files that cut one image alike share a sheet. */
static const cJSON *sheet_of(sprite_graph *graph, const sheet_image *png, const double frame_size[2]) {
    import_job *job = graph->job;
    const char *key = job_printf(job, "%.0f %.0f %s", frame_size[0], frame_size[1], png->path);
    void **slot = map_slot(job, &graph->shared_sheets, key);
    if (*slot) return *slot;
    cJSON *sheet = *slot = add_sheet(graph, stem_of(job, png->path));
    put_path(graph, sheet, "image", png->path);
    if (png->size[0]) put_pair(sheet, "size", (double[]){png->size[0], png->size[1]});
    put_pair(png->size[0] ? sheet : ensure_object(sheet, "meta"), "frameSize", frame_size);
    return sheet;
}

/* Returns how many of the clip's frames fit on the image: all of them if its size is unknown, and 0 after an error. */
static uint32_t frames_on(const ini_file *animation, const sheet_image *png) {
    const double *frame_size = &animation->numbers[INI_FRAME_WIDTH], wanted = animation->numbers[INI_FRAMES];
    if (!png->size[0]) {
        warn_lost(animation->places[INI_FILE], NULL,
                  "'%s' %s, so the frames have numbers but no place on it; pass its size as '--sheet-size WxH'",
                  animation->image,
                  png->is_lfs_pointer ? "is a Git LFS pointer"
                  : png->exists       ? "is no PNG"
                                      : "is missing");
        return (uint32_t)wanted;
    }
    const double room = floor(png->size[0] / frame_size[0]) * floor(png->size[1] / frame_size[1]);
    if (room == 0)
        refuse(AG_CODE_OUT_OF_RANGE,
               animation->places[frame_size[0] > png->size[0] ? INI_FRAME_WIDTH : INI_FRAME_HEIGHT],
               "a frame of %.0fx%.0f does not fit on an image of %ux%u", frame_size[0], frame_size[1],
               (unsigned)png->size[0], (unsigned)png->size[1]);
    else if (room < wanted)
        warn_changed(animation->places[INI_FRAMES], NULL,
                     "an image of %ux%u holds %.0f of these %.0f frames, so the rest wrap round to its first",
                     (unsigned)png->size[0], (unsigned)png->size[1], room, wanted);
    return (uint32_t)fmin(room, wanted);
}

static void add_animation(sprite_graph *graph, const ini_file *animation) {
    import_job *job = graph->job;
    const double *numbers = animation->numbers;
    const sheet_image png = find_image(job, animation->places[INI_FILE], animation->image);
    const uint32_t length = (uint32_t)numbers[INI_FRAMES], room = frames_on(animation, &png);
    if (!room || !job_spend(animation->places[INI_FRAMES], length)) return;
    const cJSON *sheet = sheet_of(graph, &png, &numbers[INI_FRAME_WIDTH]);
    sprite_frame *frames = JOB_NEW(job, sprite_frame, length);
    for (uint32_t i = 0; i < length; i++) frames[i] = (sprite_frame){sheet, i % room};
    cJSON *clip = add_clip(graph, stem_of(job, animation->source->path), whole_of(animation->source));
    put_frames(graph, clip, frames, length);
    put_number(clip, "duration", numbers[INI_DURATION]);
    if (numbers[INI_LOOP] == 0) put_bool(clip, "loop", false);
    if (numbers[INI_TRANSITION_IN] > 0) put_number(clip, "fadeIn", numbers[INI_TRANSITION_IN]);
    if (numbers[INI_TRANSITION_OUT] > 0) put_number(clip, "fadeOut", numbers[INI_TRANSITION_OUT]);
    put_if_filled(clip, "meta", animation->others);
}

static void read_files(import_job *job) {
    sprite_graph graph = start_sprite_graph(job);
    for (uint32_t i = 0; i < job->sources.count; i++) {
        ini_file animation;
        if (parse_ini(job, job_source(job, i), &animation)) add_animation(&graph, &animation);
    }
    finish_sprite_graph(&graph, stem_of(job, job_source(job, 0)->path));
}

const import_format ini_format = {
    .name = "an [Animation] INI file", .recognise = looks_like_ini, .read = read_files, .uses = USES_SHEET_SIZE};
