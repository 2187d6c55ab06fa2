/* Parses MiniYaml into a tree, and tells the old style from the new. */
#include "openra.h"

#include "base/hints.h"

#include <string.h>

enum { MOST_CHILDREN = 65536, SPACES_OF_A_LEVEL = 4 };

typedef struct line_indent {
    unsigned tabs, spaces;
} line_indent;

/* A no-break space counts as a space, by its last byte. */
static line_indent take_indent(text_span *line) {
    line_indent indent = {0};
    const text_span text = trimmed(*line);
    for (const char *end = span_size(text) ? text.start : line->end; line->start < end; line->start++) {
        indent.tabs += *line->start == '\t';
        indent.spaces += *line->start == ' ' || *line->start == '\xA0';
    }
    return indent;
}

/* In the old style a `#` inside a word is part of it. Editors that take the file for YAML add a `---`. */
static text_span without_comment(text_span line, bool is_new) {
    if (span_is(trimmed(line), "---")) line.end = line.start;
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '#' && (at == line.start || (is_new ? at[-1] != '\\' : at[-1] == ' ' || at[-1] == '\t')))
            return trimmed((text_span){line.start, at});
    return trimmed(line);
}

const char *const field_names[] = {
    "Start",    "Length",          "Facings",          "Tick", /* the old style's */
    "Filename", "FilenamePattern", "TilesetFilenames",         /* those that name files */
    "Stride",   "Transpose",       "Frames",           "Reverses", "Combine", "UseClassicFacings",
    "FlipX",    "FlipY",           "Offset",           NULL};
/* The indices in field_names at which the files' fields start, and the rest. The old style has neither. */
enum { FIRST_NEW_FIELD = 4, FIRST_OTHER_FIELD = 7 };

static unsigned field_number(text_span key) {
    unsigned number = 0;
    while (field_names[number] && !span_is(key, field_names[number])) number++;
    return number;
}

bool is_field_name(text_span key) { return field_names[field_number(key)] != NULL; }

static void note_key(yaml_style *style, text_span key, text_span value) {
    text_span name;
    take_until(&key, '@', &name);
    const unsigned number = field_number(name);
    const bool is_new_field = field_names[number] && number >= FIRST_NEW_FIELD;
    style->has_fields |= field_names[number] != NULL;
    style->names_files |= is_new_field && number < FIRST_OTHER_FIELD;
    style->is_new |= is_new_field || span_is(name, "Defaults") || span_is(name, "Inherits") ||
                     (span_is(name, "Facings") && *value.start == '-');
}

yaml_style read_style(const import_source *source) {
    yaml_style style = {0};
    bool was_indented = false;
    for (text_span rest = span_of(source->text), line, key; take_line(&rest, &line);) {
        const line_indent before = take_indent(&line);
        line = without_comment(line, true);
        take_until(&line, ':', &key);
        if (!span_size(key)) continue;
        style.is_new |= *key.start == '-' || *key.start == '^' || span_is(key, "Defaults");
        if (!before.tabs && !before.spaces) continue;
        if (!was_indented && !before.tabs) style.first_indent = before.spaces;
        was_indented = true;
        note_key(&style, key, line);
    }
    return style;
}

typedef struct miniyaml_parser {
    import_job *job;
    import_source *source;
    yaml_style style;
    yaml *open[MOST_YAML_DEPTH + 1];        /* the root, and the last node of each level */
    ag_array children[MOST_YAML_DEPTH + 1]; /* of each of those */
    unsigned depth;                         /* how many of `open` are in use */
    unsigned margin; /* the first line's level, which is not 0 if sequences were cut out from under their unit */
} miniyaml_parser;

/* A level is a tab, or one space in the old style and four in the new, unless the file's first indent differs. */
static unsigned level_of(const miniyaml_parser *parser, line_indent before) {
    const unsigned first = parser->style.first_indent,
                   usual = parser->style.is_new || before.spaces >= SPACES_OF_A_LEVEL ? SPACES_OF_A_LEVEL : 1;
    return before.tabs + before.spaces / (first && first <= SPACES_OF_A_LEVEL ? first : usual);
}

static char *unescaped(import_job *job, text_span value) {
    char *text = span_copy(job, value), *to = text;
    for (const char *from = text; *from; from++)
        if (from[0] != '\\' || from[1] != '#') *to++ = *from;
    *to = '\0';
    return text;
}

static bool read_line(miniyaml_parser *parser, text_span line) {
    unsigned level = level_of(parser, take_indent(&line));
    text_span value = without_comment(line, parser->style.is_new), key;
    if (!span_size(value)) return true;
    const place at = span_place(parser->source, value);
    if (parser->depth == 1) parser->margin = level;
    if (level < parser->margin) return refuse(AG_CODE_SYNTAX, at, "this line is indented less than the file's first");
    level -= parser->margin;
    take_until(&value, ':', &key);
    const char *hint = ag_conflict_hint(key.start, span_size(key));
    if (!span_size(key) || *hint) return refuse(AG_CODE_SYNTAX, at, "expected a key before the ':'%s", hint);
    if (level >= parser->depth)
        return refuse(AG_CODE_SYNTAX, at, "this line is indented by more than one level under the one before");
    if (level >= MOST_YAML_DEPTH)
        return refuse(AG_CODE_LIMIT, at, "nested deeper than the limit of %d", MOST_YAML_DEPTH);
    if (parser->children[level].count == MOST_CHILDREN)
        return refuse(AG_CODE_LIMIT, at, "the limit is %d keys side by side", MOST_CHILDREN);
    yaml *node = parser->open[level + 1] = JOB_NEW(parser->job, yaml, 1);
    *node = (yaml){.key = span_copy(parser->job, key),
                   .value = span_size(value) ? unescaped(parser->job, value) : NULL,
                   .at = at,
                   .value_at = span_size(value) ? span_place(parser->source, value) : at,
                   .block = level ? parser->open[level] : NULL,
                   .steps = 1 + (uint32_t)span_size(line) / COPIED_BYTES_IN_A_STEP,
                   .names_files = parser->style.names_files};
    JOB_PUSH(parser->job, &parser->children[level], yaml *) = node;
    parser->open[level]->children = parser->children[level].items;
    parser->open[level]->count = parser->children[level].count;
    parser->children[level + 1] = (ag_array){0};
    parser->depth = level + 2;
    return job_spend(at, 1);
}

const yaml *parse_yaml(import_source *source, yaml_style style) {
    miniyaml_parser parser = {source->job, source, style, .open = {JOB_NEW(source->job, yaml, 1)}, .depth = 1};
    for (text_span rest = span_of(source->text), line; take_line(&rest, &line);)
        if (!read_line(&parser, line)) return NULL;
    return parser.open[0];
}

const yaml *child_of(const yaml *node, const char *key) {
    for (uint32_t i = 0; node && i < node->count; i++)
        if (!strcmp(node->children[i]->key, key)) return node->children[i];
    return NULL;
}
