/* A diagram as a Mermaid flowchart. Its state diagrams have no arrows between the nodes of different groups. */
#include "base/utf8.h"
#include "diagram.h"
#include "draw.h"

#include <ctype.h>
#include <string.h>

static bool is_word(char c) { return isalnum((unsigned char)c); }

/* A label is read as Mermaid, as Markdown and as HTML. What means nothing to all three stays readable. */
static bool is_plain(const char *line, const char *at, uint32_t character) {
    if (character >= 0x80) return true;
    switch (*at) {
    case ' ': return at - line < 9 || strncmp(at - 9, "direction", 9) != 0;
    case '_': return at > line && is_word(at[-1]) && is_word(at[1]);
    case '.': return isdigit((unsigned char)at[1]);
    case '&': return at[1] == '&' || at[1] == ' ';
    case ':': return !at[1];
    default: return is_word(*at) || strchr("!|>=(),-+/", *at);
    }
}

/* Mermaid looks for \n, and for its own two marks around an entity, even after it has read the entities. */
static bool starts_late_mark(const char *at, uint32_t character) {
    return (character == '\\' && at[1] == 'n') || character == 0xB6 || character == 0xFB02;
}

static void add_text(ag_text *text, const char *line) {
    uint32_t character;
    const char *end = line + strlen(line);
    for (const char *at = line; at < end;) {
        const size_t size = ag_utf8_decode(at, (size_t)(end - at), &character);
        if (is_plain(line, at, character))
            ag_text_append(text, at, size);
        else
            ag_text_printf(text, "#%u;", (unsigned)character);
        if (starts_late_mark(at, character)) ag_text_add(text, "#8288;"); /* a word joiner, which has no width */
        at += size;
    }
}

static void add_label(ag_text *text, const caption *words, bool bold) {
    ag_text_add(text, "\"");
    for (uint32_t i = 0; i < words->line_count; i++) {
        const bool is_detail = i >= words->title_count;
        ag_text_add(text, i ? "<br>" : "");
        ag_text_add(text, is_detail ? "<i>" : bold ? "<b>" : "");
        add_text(text, words->lines[i].text);
        ag_text_add(text, is_detail ? "</i>" : bold ? "</b>" : "");
    }
    ag_text_add(text, "\"");
}

/* Mermaid leaves room for one line above a group. */
static void open_group(ag_text *text, int depth, box_id id, box_kind kind, const caption *words) {
    add_indent(text, depth);
    ag_text_printf(text, "subgraph %s[\"", id.text);
    for (uint32_t i = 0; i < words->line_count; i++) {
        ag_text_add(text, i ? " <i>" : "<b>");
        add_text(text, words->lines[i].text);
        ag_text_add(text, i ? "</i>" : "</b>");
    }
    ag_text_add(text, "\"]\n");
    add_indent(text, depth + 1);
    ag_text_add(text, "direction TB\n");
    (void)kind;
}

static void close_group(ag_text *text, int depth) {
    add_indent(text, depth);
    ag_text_add(text, "end\n");
}

static void add_box(ag_text *text, int depth, box_id id, box_kind kind, const caption *words) {
    const bool is_built_in = kind == BOX_ENTRY || kind == BOX_EXIT || kind == BOX_ANY;
    add_indent(text, depth);
    ag_text_printf(text, "%s%s", id.text, is_built_in ? "([" : "(");
    add_label(text, words, !is_built_in && kind != BOX_CAPTION);
    ag_text_printf(text, "%s:::%s\n", is_built_in ? "])" : ")", box_styles[kind].name);
}

static void add_captioned_arrow(ag_text *text, int depth, const arrow *it, const caption *words) {
    static const char *const lines[2][2] = {{"---", "-->"}, {"-.-", "-.->"}};
    add_indent(text, depth);
    ag_text_printf(text, "%s %s", it->from.text, lines[it->dashed][it->has_head]);
    if (words) {
        ag_text_add(text, "|");
        add_label(text, words, false);
        ag_text_add(text, "|");
    }
    ag_text_printf(text, " %s\n", it->to.text);
}

static void add_arrow(ag_text *text, int depth, const arrow *it) { add_captioned_arrow(text, depth, it, NULL); }

/* Groups and arrows keep the colours of the reader's theme, light or dark. */
void draw_mermaid(ag_text *text, const ag_graph *graph, ag_layer layer) {
    static const notation mermaid = {open_group, close_group, add_box, add_arrow, add_captioned_arrow};
    ag_text_add(text, "flowchart TB\n");
    add_diagram(text, &mermaid, graph, layer);
    for (const box_style *style = box_styles; style <= &box_styles[BOX_CAPTION]; style++)
        ag_text_printf(text, "  classDef %s fill:%s,stroke:%s,color:" TITLE_COLOUR "%s\n", style->name, style->fill,
                       style->line, style->dashed ? ",stroke-dasharray:4" : "");
}
