/* What a terminal makes of text: its colours, and the columns that characters take. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "console.h"

typedef enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } colouring;

void choose_colouring(colouring choice);
bool takes_colour(FILE *stream);

typedef enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_DOUBTFUL,
    STYLE_BAD,
    STYLE_REMARK
} style;

/* It lasts until the next. */
void add_style(ag_text *text, style chosen, bool coloured);
void add_styled(ag_text *text, const char *string, style chosen, bool coloured);

/* The columns that printable text takes: two for a wide character, and none for a combining one. */
size_t display_width(const char *string);
/* Adds part of a line as printable text, with its tabs as spaces. It starts at `column`, and returns where it ends. */
size_t add_source_text(ag_text *text, const char *bytes, size_t size, size_t column);

#endif
