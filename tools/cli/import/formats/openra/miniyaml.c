/* From text to a tree. */
#include "miniyaml.h"

#include "base/hints.h"

#include <string.h>

enum { MOST_CHILDREN = 65536 };

typedef struct indent {
    unsigned tabs, spaces;
} indent;

/* What is pasted from a web page is indented with no-break spaces. */
static indent take_indent(span *line) {
    indent it = {0};
    const span text = trimmed(*line);
    for (const char *end = span_size(text) ? text.start : line->end; line->start < end; line->start++) {
        it.tabs += *line->start == '\t';
        it.spaces += *line->start == ' ' || *line->start == '\xA0';
    }
    return it;
}

/* In the old style a `#` inside a word is part of it. Editors that take the file for YAML add a `---`. */
static span without_comment(span line, bool is_new) {
    if (span_is(trimmed(line), "---")) line.end = line.start;
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '#' && (at == line.start || (is_new ? at[-1] != '\\' : at[-1] == ' ' || at[-1] == '\t')))
            return trimmed((span){line.start, at});
    return trimmed(line);
}

const char *const field_names[] = {
    "Start",    "Length",          "Facings",          "Tick", /* the old style's */
    "Filename", "FilenamePattern", "TilesetFilenames",         /* those that name files */
    "Stride",   "Transpose",       "Frames",           "Reverses", "Combine", "UseClassicFacings",
    "FlipX",    "FlipY",           "Offset",           NULL};
enum { FIRST_NEW_FIELD = 4, FIRST_OTHER_FIELD = 7 };

static unsigned field_number(span key) {
    unsigned number = 0;
    while (field_names[number] && !span_is(key, field_names[number])) number++;
    return number;
}

bool is_field_name(span key) { return field_names[field_number(key)] != NULL; }

static void note_key(yaml_signs *signs, span key, span value) {
    span name;
    take_until(&key, '@', &name);
    const unsigned number = field_number(name);
    const bool is_new_field = field_names[number] && number >= FIRST_NEW_FIELD;
    signs->has_fields |= field_names[number] != NULL;
    signs->names_files |= is_new_field && number < FIRST_OTHER_FIELD;
    signs->is_new |= is_new_field || span_is(name, "Defaults") || span_is(name, "Inherits") ||
                     (span_is(name, "Facings") && *value.start == '-');
}

yaml_signs read_signs(const import_source *source) {
    yaml_signs signs = {0};
    bool was_indented = false;
    for (span rest = span_of(source->text), line, key; take_line(&rest, &line);) {
        const indent before = take_indent(&line);
        line = without_comment(line, true);
        take_until(&line, ':', &key);
        if (!span_size(key)) continue;
        signs.is_new |= *key.start == '-' || *key.start == '^';
        if (!before.tabs && !before.spaces) continue;
        if (!was_indented && !before.tabs) signs.first_indent = before.spaces;
        was_indented = true;
        note_key(&signs, key, line);
    }
    return signs;
}

typedef struct parser {
    import_job *job;
    import_source *source;
    yaml_signs signs;
    yaml *open[DEEPEST_YAML + 1]; /* the root, and the last node of each level */
    ag_array children[DEEPEST_YAML + 1];
    unsigned depth;
} parser;

/* A level is one space in the old style and four in the new. A file that starts with spaces shows what it means. */
static unsigned level_of(const parser *it, indent before) {
    const unsigned first = it->signs.first_indent, usual = it->signs.is_new || before.spaces >= 4 ? 4 : 1;
    return before.tabs + before.spaces / (first && first <= 4 ? first : usual);
}

static void close_down_to(parser *it, unsigned depth) {
    for (; it->depth > depth; it->depth--) {
        yaml *node = it->open[it->depth - 1];
        ag_array *children = &it->children[it->depth - 1];
        node->count = children->count;
        if (node->count)
            node->children = (const yaml **)job_copy(it->job, children->items, node->count * sizeof(yaml *));
        children->count = 0;
    }
}

static char *unescaped(import_job *job, span value) {
    char *text = span_copy(job, value), *to = text;
    for (const char *from = text; *from; from++)
        if (from[0] != '\\' || from[1] != '#') *to++ = *from;
    *to = '\0';
    return text;
}

static bool read_line(parser *it, span line) {
    const unsigned level = level_of(it, take_indent(&line));
    span value = without_comment(line, it->signs.is_new), key;
    if (!span_size(value)) return true;
    const place at = span_place(it->source, value);
    take_until(&value, ':', &key);
    const char *hint = ag_conflict_hint(key.start, span_size(key));
    if (!span_size(key) || *hint) return refuse(it->job, AG_CODE_SYNTAX, at, "expected a key before the ':'%s", hint);
    if (level >= it->depth)
        return refuse(it->job, AG_CODE_SYNTAX, at, "this line is indented by more than one level under the one before");
    if (level >= DEEPEST_YAML)
        return refuse(it->job, AG_CODE_LIMIT, at, "nested deeper than the limit of %d", DEEPEST_YAML);
    close_down_to(it, level + 1);
    if (it->children[level].count == MOST_CHILDREN)
        return refuse(it->job, AG_CODE_LIMIT, at, "the limit is %d keys side by side", MOST_CHILDREN);
    yaml *node = it->open[it->depth++] = JOB_NEW(it->job, yaml, 1);
    *node = (yaml){.key = span_copy(it->job, key),
                   .value = span_size(value) ? unescaped(it->job, value) : NULL,
                   .at = at,
                   .value_at = span_size(value) ? span_place(it->source, value) : at,
                   .block = level ? it->open[level] : NULL,
                   .weight = 1 + (uint32_t)span_size(line) / 16,
                   .names_files = it->signs.names_files};
    JOB_PUSH(it->job, &it->children[level], yaml *) = node;
    return job_spend(it->job, at, 1);
}

const yaml *parse_yaml(import_job *job, import_source *source, yaml_signs signs) {
    parser it = {job, source, signs, .open = {JOB_NEW(job, yaml, 1)}, .depth = 1};
    for (span rest = span_of(source->text), line; take_line(&rest, &line);)
        if (!read_line(&it, line)) return NULL;
    close_down_to(&it, 0);
    return it.open[0];
}

const yaml *child_of(const yaml *node, const char *key) {
    for (uint32_t i = 0; node && i < node->count; i++)
        if (!strcmp(node->children[i]->key, key)) return node->children[i];
    return NULL;
}
