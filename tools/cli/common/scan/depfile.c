/* The rule that lets a build check again when a file changes, even one that only a scenario names. */
#include "common/output.h"
#include "common/paths.h"
#include "scan.h"

#include <string.h>

/* Make takes these for its own syntax, or Ninja for the end of a name. They have no escape that both read, and that
 * also lasts through CMake, which rewrites a depfile. */
#define NOT_WRITABLE "\"&'*:;<=>?[\\^`|"

typedef struct rule {
    ag_text text;
    ag_names listed;
    ag_arena arena;
    bool is_refused;
} rule;

/* The character that keeps a path from being read back as itself, or NULL. */
static const char *find_obstacle(const char *path, bool is_target) {
    for (const char *at = path; *at; at++) {
        if (at == path + 1 && root_length(path) > 1 && *at == ':') continue; /* of a drive */
        const bool is_control = (unsigned char)*at < ' ' || *at == 0x7F;
        const bool is_pattern = is_target && *at == '%';
        const bool is_home = *at == '~' && (size_t)(at - path) == strspn(path, "./");
        const bool is_bad_end = !at[1] && strchr(") ", *at); /* to Make, a(b) is a member of an archive */
        if (is_control || is_pattern || is_home || is_bad_end || strchr(NOT_WRITABLE, *at)) return at;
    }
    return NULL;
}

static void refuse_path(rule *it, const char *path, const char *obstacle) {
    ag_text text = console_text();
    add_printable(&text, "animgraph: a depfile cannot name '%s', since Make or Ninja would misread its '%c': rename it",
                  path, *obstacle);
    ag_text_add(&text, "\n");
    console_write(stderr, &text);
    it->is_refused = true;
}

static void add_escaped(ag_text *text, const char *path) {
    for (; *path; path++) {
        ag_text_add(text, *path == '$' ? "$" : strchr(" #", *path) ? "\\" : "");
        ag_text_append(text, path, 1);
    }
}

/* The obstacle may be in a folder above the build, as in "Bob's game". A relative path then goes round it. */
static void add_path(rule *it, const char *path, bool is_target) {
    ag_text relative = console_text();
    path = typed_path(&it->arena, path);
    if (find_obstacle(path, is_target)) {
        relative = path_seen_from(path, NULL);
        path = ag_text_string(&relative);
    }
    const char *obstacle = find_obstacle(path, is_target);
    if (obstacle)
        refuse_path(it, path, obstacle);
    else
        add_escaped(&it->text, path);
    ag_text_free(&relative);
}

static void add_prerequisite(rule *it, const char *path) {
    if (!ag_names_claim(console_memory(), &it->listed, 0, path, 0)) return;
    ag_text_add(&it->text, " \\\n  ");
    add_path(it, path, false);
}

exit_status write_depfile(const survey *it, const char *path) {
    rule made = {.text = console_text()};
    add_path(&made, path, true);
    ag_text_add(&made.text, ":");
    for (uint32_t i = 0; i < it->files.items.count; i++) {
        const char *found = AG_ITEMS(it->files.items, found_file)[i].path;
        if (!find_cached_graph(&it->graphs, found) && !is_own_report(it, found)) add_prerequisite(&made, found);
    }
    const cached_graph *graph;
    for (uint32_t i = 0; (graph = cached_graph_at(&it->graphs, i)); i++)
        if (find_cached_graph(&it->graphs, graph->source.path)) add_prerequisite(&made, graph->source.path);
    for (const char *other = NULL; (other = next_file_read(&it->graphs, other));) add_prerequisite(&made, other);
    ag_text_add(&made.text, "\n");
    const exit_status status = made.is_refused ? STATUS_TROUBLE : write_output(path, &made.text);
    ag_text_free(&made.text);
    ag_arena_free(console_memory(), &made.arena);
    ag_names_free(console_memory(), &made.listed);
    return status;
}
