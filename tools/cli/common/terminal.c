#include "terminal.h"

#include "base/utf8.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

enum { TAB_WIDTH = 4 };

static colouring chosen_colouring;

void choose_colouring(colouring choice) { chosen_colouring = choice; }

bool takes_colour(FILE *stream) {
    if (chosen_colouring != COLOUR_AUTO) return chosen_colouring == COLOUR_ALWAYS;
    const char *refusal = getenv("NO_COLOR"), *kind = getenv("TERM");
    return !(refusal && *refusal) && !(kind && !strcmp(kind, "dumb")) && is_colour_terminal(stream);
}

void add_style(ag_text *text, style chosen, bool coloured) {
    static const char *const codes[] = {
        [STYLE_PLAIN] = "0",       [STYLE_STRONG] = "1", [STYLE_FAINT] = "2",    [STYLE_GOOD] = "1;32",
        [STYLE_DOUBTFUL] = "1;33", [STYLE_BAD] = "1;31", [STYLE_REMARK] = "1;36"};
    if (coloured) ag_text_printf(text, "\033[%sm", codes[chosen]);
}

void add_styled(ag_text *text, const char *string, style chosen, bool coloured) {
    add_style(text, chosen, coloured);
    ag_text_add(text, string);
    add_style(text, STYLE_PLAIN, coloured);
}

size_t display_width(const char *string) {
    size_t width = 0;
    uint32_t character;
    for (size_t left = strlen(string), length; (length = ag_utf8_decode(string, left, &character)); left -= length) {
        width += character_width(character);
        string += length;
    }
    return width;
}

size_t add_source_text(ag_text *text, const char *bytes, size_t size, size_t column) {
    for (size_t at = 0, length; at < size; at += length) {
        const uint32_t start = text->bytes.count;
        const char *tab = memchr(bytes + at, '\t', size - at);
        length = tab == bytes + at ? 1 : tab ? (size_t)(tab - bytes) - at : size - at;
        if (tab == bytes + at)
            ag_text_printf(text, "%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
        else
            add_printable(text, "%.*s", (int)length, bytes + at);
        column += display_width(ag_text_string(text) + start);
    }
    return column;
}
