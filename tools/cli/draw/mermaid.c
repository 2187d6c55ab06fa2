/* Writes a diagram as a Mermaid flowchart. A state diagram would not do: it has no arrows between different groups. */
#include "base/utf8.h"
#include "diagram.h"
#include "draw.h"

#include <ctype.h>
#include <string.h>

enum { PILCROW = 0xB6, FL_LIGATURE = 0xFB02 };

static bool is_word(char c) { return isalnum((unsigned char)c); }

static bool follows(const char *line, const char *at, const char *word) {
    return (size_t)(at - line) >= strlen(word) && !strncmp(at - strlen(word), word, strlen(word));
}

/* A label is parsed as Mermaid, as Markdown and as HTML. Only what means nothing to all three is left as it is. */
static bool needs_no_escape(const char *line, const char *at, uint32_t character) {
    if (character >= 0x80) return true;
    switch (*at) {
    case ' ': return !follows(line, at, "direction"); /* a keyword to Mermaid, even within quotes */
    case '_': return at > line && is_word(at[-1]) && is_word(at[1]);
    case '.': return isdigit((unsigned char)at[1]);
    case '&': return at[1] == '&' || at[1] == ' ';
    case ':': return !at[1];
    default: return is_word(*at) || strchr("!|>=(),-+/", *at);
    }
}

/* Even after it has decoded the entities, Mermaid looks for \n, and for the two characters with which it marks an
 * entity. A word joiner, which has no width, hides them. */
static bool needs_word_joiner(const char *at, uint32_t character) {
    return (character == '\\' && at[1] == 'n') || character == PILCROW || character == FL_LIGATURE;
}

static void add_text(ag_text *text, const char *line) {
    uint32_t character;
    const char *end = line + strlen(line);
    for (const char *at = line; at < end;) {
        const size_t size = ag_utf8_decode(at, (size_t)(end - at), &character);
        if (needs_no_escape(line, at, character))
            ag_text_append(text, at, size);
        else
            ag_text_printf(text, "#%u;", (unsigned)character);
        if (needs_word_joiner(at, character)) ag_text_add(text, "#8288;");
        at += size;
    }
}

static void add_label(ag_text *text, const diagram_caption *words, bool bold) {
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

/* The caption goes on one line, since Mermaid leaves no more room above a group. */
void open_mermaid_group(ag_text *text, box_id id, const diagram_caption *words) {
    ag_text_printf(text, "subgraph %s[\"", id.text);
    for (uint32_t i = 0; i < words->line_count; i++) {
        ag_text_add(text, i ? " <i>" : "<b>");
        add_text(text, words->lines[i].text);
        ag_text_add(text, i ? "</i>" : "</b>");
    }
    ag_text_add(text, "\"]\n");
}

static void open_group(ag_text *text, int indent, box_id id, box_kind kind, const diagram_caption *words) {
    open_mermaid_group(text, id, words);
    ag_text_printf(text, "%*sdirection TB\n", indent, "");
    (void)kind;
}

static void add_box(ag_text *text, box_id id, box_kind kind, const diagram_caption *words) {
    const bool is_built_in = kind == BOX_ENTRY || kind == BOX_EXIT || kind == BOX_ANY;
    ag_text_printf(text, "%s%s", id.text, is_built_in ? "([" : "(");
    add_label(text, words, !is_built_in && kind != BOX_CAPTION);
    ag_text_printf(text, "%s:::%s\n", is_built_in ? "])" : ")", box_styles[kind].name);
}

static void add_arrow(ag_text *text, const diagram_arrow *arrow, const diagram_caption *words) {
    static const char *const lines[2][2] = {{"---", "-->"}, {"-.-", "-.->"}};
    ag_text_printf(text, "%s %s", arrow->from.text, lines[arrow->dashed][arrow->has_head]);
    if (words) {
        ag_text_add(text, "|");
        add_label(text, words, false);
        ag_text_add(text, "|");
    }
    ag_text_printf(text, " %s\n", arrow->to.text);
}

const diagram_syntax mermaid_syntax = {open_group, "end\n", add_box, add_arrow, .has_arrow_labels = true};

void add_mermaid_classes(ag_text *text, box_kind first, box_kind last) {
    for (const box_style *style = &box_styles[first]; style <= &box_styles[last]; style++)
        ag_text_printf(text, "  classDef %s fill:%s,stroke:%s,color:" TITLE_COLOUR "%s\n", style->name, style->fill,
                       style->line, style->dashed ? ",stroke-dasharray:4" : "");
}

/* Groups and arrows keep the colours of the reader's theme, light or dark. */
void draw_mermaid(ag_text *text, const ag_graph *graph, ag_layer layer, ag_variant variant) {
    ag_text_add(text, "flowchart TB\n");
    add_diagram(text, &mermaid_syntax, graph, layer, variant);
    add_mermaid_classes(text, BOX_LOOP, BOX_CAPTION);
}
