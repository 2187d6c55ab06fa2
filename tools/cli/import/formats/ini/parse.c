/* The lines of an INI file, and their values. */
#include "ini.h"

#include "base/hints.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "import/formats/tree.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

typedef struct reader {
    import_job *job;
    import_source *source;
    ini_animation *animation;
    ag_names others;
    bool is_elsewhere; /* in a section that is not ours */
} reader;

/* Takes the first comma as a decimal point. */
static bool read_decimal(import_job *job, span value, double *number) {
    char *text = span_copy(job, value), *comma = strchr(text, ',');
    if (comma) *comma = '.';
    return span_number(span_of(text), number);
}

static bool read_seconds(import_job *job, span value, double *number) {
    return read_decimal(job, value, number) && (float)*number > 0;
}

/* "20,0" is a count, but "1,000" may be one of two. */
static bool read_count(import_job *job, span value, double *number) {
    const bool ambiguous = span_size(value) > 4 && (value.end[-4] == ',' || value.end[-4] == '.');
    return !ambiguous && read_decimal(job, value, number) && *number >= 1 && *number <= INT32_MAX &&
           *number == floor(*number);
}

static bool read_truth(import_job *job, span value, double *number) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    (void)job;
    for (size_t i = 0; i < AG_COUNT(words); i++) {
        *number = (double)(i % 2);
        if (span_reads(value, words[i])) return true;
    }
    return false;
}

static bool read_fade(import_job *job, span value, double *seconds) {
    span word = {value.start, value.start};
    while (word.end < value.end && isalnum((unsigned char)*word.end)) word.end++;
    /* In "1,5" the comma is a decimal one. */
    const bool has_comma = word.end < value.end && *word.end == ',';
    if (has_comma && is_digit(*word.start)) return false;
    const span rest = trimmed((span){word.end + has_comma, value.end});
    if (rest.start == word.end && span_size(rest)) return false;
    double is_on;
    if (!read_truth(job, word, &is_on)) return false;
    if ((is_on > 0 || span_size(rest)) && !(read_decimal(job, rest, seconds) && *seconds >= 0)) return false;
    *seconds *= is_on;
    return true;
}

static const struct {
    const char *name, *wanted;
    bool (*read)(import_job *job, span value, double *number);
} keys[] = {
    [INI_FILE] = {"File", "the path of the image", NULL},
    [INI_FRAMES] = {"Frames", "the number of frames, a whole number above 0", read_count},
    [INI_DURATION] = {"Duration", "the seconds of the whole clip, a number above 0", read_seconds},
    [INI_FRAME_WIDTH] = {"FrameWidth", "a frame's width in pixels, a whole number above 0", read_count},
    [INI_FRAME_HEIGHT] = {"FrameHeight", "a frame's height in pixels, a whole number above 0", read_count},
    [INI_LOOP] = {"Loop", "true or false", read_truth},
    [INI_TRANSITION_IN] = {"TransitionIn", "false, or true and the seconds of the fade", read_fade},
    [INI_TRANSITION_OUT] = {"TransitionOut", "false, or true and the seconds of the fade", read_fade},
};

static ini_key find_key(span name) {
    unsigned key = 0;
    while (key < INI_KEY_COUNT && !span_reads(name, keys[key].name)) key++;
    return (ini_key)key;
}

/* A comment starts a line, or follows a space outside quotes. */
static span without_comment(span line) {
    line = trimmed(line);
    bool quoted = false;
    for (const char *at = line.start; at < line.end; at++) {
        quoted ^= *at == '"';
        const bool is_first = at == line.start, is_apart = is_first || at[-1] == ' ' || at[-1] == '\t';
        const bool is_mark = *at == ';' || (*at == '#' && (is_first || at + 1 == line.end || at[1] == ' '));
        if (is_mark && is_apart && !quoted) return trimmed((span){line.start, at});
    }
    return line;
}

static bool is_between(span it, char first, char last) {
    return span_size(it) >= 2 && it.start[0] == first && it.end[-1] == last;
}

static span inside(span it) { return trimmed((span){it.start + 1, it.end - 1}); }

bool looks_like_ini(const import_source *source) {
    if (!source->text || source->json) return false;
    for (span rest = span_of(source->text), line, name; take_line(&rest, &line);) {
        line = without_comment(line);
        if (is_between(line, '[', ']') && span_reads(inside(line), "Animation")) return true;
        if (take_until(&line, '=', &name) && find_key(name) != INI_KEY_COUNT) return true;
    }
    return false;
}

static void keep_other(reader *it, span name, span value) {
    const char *key = span_copy(it->job, name);
    const bool is_new = ag_names_claim(&it->job->memory, &it->others, 0, key, 0);
    ag_suggestion suggestion = {.wanted = key};
    for (size_t i = 0; i < INI_KEY_COUNT; i++) ag_suggest(&suggestion, keys[i].name);
    leave_out(it->job, span_place(it->source, name), NULL, "an animation has no key '%s', so it is %s%s%s", key,
              is_new ? "kept in 'meta'" : "left out this time", suggestion.text,
              ag_character_hint(key, strlen(key)).text);
    if (is_new) put(it->job, it->animation->others, key, new_text(it->job, span_copy(it->job, value)));
}

/* Curly quotes would become a part of the name. */
static bool is_path(span value) {
    uint32_t first;
    return ag_utf8_decode(value.start, span_size(value), &first) && !ag_is_curly_quote(first);
}

static void read_value(const reader *it, ini_key key, span value) {
    const place at = it->animation->places[key] = span_place(it->source, value);
    if (key == INI_FILE) it->animation->image = span_copy(it->job, value);
    if (key == INI_FILE ? is_path(value) : keys[key].read(it->job, value, &it->animation->numbers[key])) return;
    refuse(it->job, AG_CODE_WRONG_TYPE, at, "'%s' must be %s, not '%s'%s", keys[key].name, keys[key].wanted,
           span_copy(it->job, value), ag_character_hint(value.start, span_size(value)).text);
}

static void read_pair(reader *it, span name, span value) {
    const place at = span_place(it->source, name);
    /* The format's published example spells it so. */
    const bool misspelt = span_reads(name, "TranstionOut");
    if (misspelt) adjust(it->job, at, NULL, "'%s' is read as 'TransitionOut'", span_copy(it->job, name));
    const ini_key key = misspelt ? INI_TRANSITION_OUT : find_key(name);
    if (is_between(value, '"', '"') || is_between(value, '\'', '\'')) value = inside(value);
    if (key == INI_KEY_COUNT)
        keep_other(it, name, value);
    else if (it->animation->places[key].source)
        refuse(it->job, AG_CODE_DUPLICATE_KEY, at, "'%s' is given twice; a file holds one animation", keys[key].name);
    else
        read_value(it, key, value);
}

/* Returns false if the lines that follow cannot be trusted. */
static bool read_line(reader *it, span line) {
    const place at = span_place(it->source, line);
    if (is_between(line, '[', ']')) {
        it->is_elsewhere = !span_reads(inside(line), "Animation");
        if (it->is_elsewhere) leave_out(it->job, at, NULL, "only [Animation] is read, so this section is left out");
        return true;
    }
    if (it->is_elsewhere || !span_size(line)) return true;
    span name, value = line;
    if (!take_until(&value, '=', &name) || !span_size(name))
        return refuse(it->job, AG_CODE_SYNTAX, at, "expected 'Key=value' on one line, or '[Animation]'%s%s",
                      ag_conflict_hint(line.start, span_size(line)),
                      ag_character_hint(line.start, span_size(line)).text);
    read_pair(it, name, value);
    return true;
}

bool parse_ini(import_job *job, import_source *source, ini_animation *animation) {
    *animation = (ini_animation){.numbers[INI_LOOP] = 1, .others = new_object(job)};
    reader it = {.job = job, .source = source, .animation = animation};
    for (span rest = span_of(source->text), line; take_line(&rest, &line);)
        if (!read_line(&it, without_comment(line)) || ag_reporter_stopped(&source->reporter)) return false;
    ag_text missing = {&job->memory, {0}};
    for (unsigned key = 0; key < INI_LOOP; key++)
        if (!animation->places[key].source)
            ag_text_printf(&missing, "%s'%s' (%s)", missing.bytes.count ? ", " : "", keys[key].name, keys[key].wanted);
    if (missing.bytes.count)
        refuse(job, AG_CODE_MISSING_KEY, (place){source, 0}, "an animation needs %s", ag_text_string(&missing));
    return !source->reporter.errors;
}
