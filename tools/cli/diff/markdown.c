/* Writes the result of `diff` as Markdown, for a pull request. A user's text stands only in code, where it can be
 * neither markup nor a mention. */
#include "report.h"

/* With the diagram's limit, this keeps a page within the 65,536 characters of a comment on GitHub. */
enum { MOST_LIST_BYTES = 30000, MOST_LINE_BYTES = 2000 };
/* A longer list is folded away. */
enum { MOST_OPEN_LINES = 25 };

static size_t longest_run_of_backticks(const char *text) {
    size_t longest = 0;
    for (; (text = strchr(text, '`')); text += strspn(text, "`"))
        if (strspn(text, "`") > longest) longest = strspn(text, "`");
    return longest;
}

static void add_backticks(ag_text *text, size_t count) {
    while (count--) ag_text_add(text, "`");
}

static void add_heading(ag_text *text, const char *name) {
    const size_t backticks = longest_run_of_backticks(name) + 1;
    const char *padding = backticks > 1 ? " " : "";
    ag_text_add(text, "### ");
    add_backticks(text, backticks);
    add_printable(text, "%s%s%s", padding, name, padding);
    add_backticks(text, backticks);
    ag_text_add(text, "\n\n");
}

/* The fence is longer than any in the lines, so none of them can close it. */
static void add_block(ag_text *text, const char *language, const char *lines) {
    const size_t backticks = longest_run_of_backticks(lines) + strlen("```");
    add_backticks(text, backticks);
    ag_text_printf(text, "%s\n%s", language, lines);
    add_backticks(text, backticks);
    ag_text_add(text, "\n\n");
}

static void add_line(ag_text *lines, const char *sign, const char *line) {
    add_printable(lines, "%s%.*s%s", sign, MOST_LINE_BYTES, line, strlen(line) > MOST_LINE_BYTES ? "…" : "");
    ag_text_add(lines, "\n");
}

static void add_explanation(ag_text *text, const diff_report *report) {
    ag_text lines = console_text();
    for (const char *const *line = explanation_of(report); *line; line++) add_line(&lines, "", *line);
    if (lines.bytes.count) add_block(text, "text", ag_text_string(&lines));
    ag_text_free(&lines);
}

/* In a block of the language `diff`, a line's first character gives it its colour. */
static void add_changes(ag_text *text, const diff_report *report) {
    static const char *const signs[] = {[CHANGE_ADDED] = "+ ",
                                        [CHANGE_REMOVED] = "- ",
                                        [CHANGE_CHANGED] = "! ",
                                        [CHANGE_RENAMED] = "! ",
                                        [CHANGE_REORDERED] = "! "};
    ag_text lines = console_text();
    uint32_t count = 0;
    for (; count < report->change_count && lines.bytes.count < MOST_LIST_BYTES; count++)
        add_line(&lines, signs[report->changes[count].kind], sentence_of(&report->changes[count]));
    if (count < report->change_count)
        ag_text_printf(&lines, "  and %u more, which 'animgraph diff' lists\n",
                       (unsigned)(report->change_count - count));
    if (count > MOST_OPEN_LINES) ag_text_add(text, "<details><summary>The changes</summary>\n\n");
    if (count) add_block(text, "diff", ag_text_string(&lines));
    if (count > MOST_OPEN_LINES) ag_text_add(text, "</details>\n\n");
    ag_text_free(&lines);
}

void add_markdown_report(ag_text *text, const diff_report *report) {
    add_heading(text, shown_version(report)->paths.name);
    ag_text_printf(text, "**%s**\n\n", headline_of(report));
    add_explanation(text, report);
    add_changes(text, report);
    add_change_diagram(text, report);
}

void add_markdown_errors(ag_text *text, const char *name, const char *errors) {
    add_heading(text, name);
    ag_text_add(text, "**The two versions could not be compared.**\n\n");
    add_block(text, "text", errors);
}
