/* The command's memory, its standard streams and its exit status, and how text is made fit for a terminal. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef enum exit_status {
    STATUS_FINE = 0,
    STATUS_FAILED = 1, /* a file has errors, or a test failed */
    STATUS_TROUBLE = 2 /* wrong usage, or the job could not be done at all */
} exit_status;

static inline exit_status worse_status(exit_status a, exit_status b) { return a > b ? a : b; }

/* Frees the lasting arena, flushes standard output, reports a failed write or allocation, and returns the status to
 * exit with. */
exit_status console_finish(exit_status status);
/* Whether memory has run out or standard output has failed, so that there is no point in going on. */
bool console_is_broken(void);

/* All of the command's allocations use this memory. A caller need not report a failure, as console_finish does. */
ag_memory *console_memory(void);
ag_text console_text(void);
/* Appends a copy of one item to an array. Returns false if memory runs out. */
#define CONSOLE_PUSH(array, type, ...) console_push(array, (type[]){__VA_ARGS__}, sizeof(type))
static inline bool console_push(ag_array *array, const void *item, size_t size) {
    void *added = ag_array_grow(console_memory(), array, size, 1);
    return added && memcpy(added, item, size);
}
/* Formats a string that lasts as long as the arena. It is empty if memory runs out. */
const char *keep_text(ag_arena *arena, const char *format, ...) AG_PRINTF(2, 3);
const char *keep_text_list(ag_arena *arena, const char *format, va_list arguments) AG_PRINTF(2, 0);
/* Returns a copy that may be changed, or NULL if memory runs out. */
char *keep_copy(ag_arena *arena, const char *string);
/* This arena lasts until the command ends, so nothing in it needs freeing. It is not for what is made anew in each
 * update. */
ag_arena *lasting_arena(void);
#define LASTING_TEXT(...) keep_text(lasting_arena(), __VA_ARGS__)
#define LASTING_ITEMS(type, count) AG_TAKE(console_memory(), lasting_arena(), type, count)
static inline const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

/* The files that the command has read, which no output may replace. The second returns NULL past the last. */
void note_path_read(const char *path);
const char *path_read_at(uint32_t index);

/* Writes the text, and frees it. */
void console_write(FILE *stream, ag_text *text);
/* Writes one printable line to standard error. */
void console_error(const char *format, ...) AG_PRINTF(1, 2);

/* Like ag_text_printf, but control characters and invalid bytes become escapes. Use it for any text from a user. */
void add_printable(ag_text *text, const char *format, ...) AG_PRINTF(2, 3);
void add_printable_list(ag_text *text, const char *format, va_list arguments) AG_PRINTF(2, 0);
/* What takes the place of each byte in some format, such as "&lt;" for '<'. NULL leaves the byte as it is. */
typedef const char *escape_table[UCHAR_MAX + 1];
void add_escaped(ag_text *text, const char *string, const escape_table escapes);
void add_printable_escaped(ag_text *text, const char *string, const escape_table escapes);
#define XML_ESCAPES ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"
/* Counts the terminal columns of printable text: two for a wide character, and none for a combining one. */
size_t display_width(const char *string);

typedef enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } colouring;
typedef enum text_style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_SUCCESS,
    STYLE_WARNING,
    STYLE_ERROR,
    STYLE_NOTE
} text_style;

void choose_colouring(colouring choice);
bool takes_colour(FILE *stream);
/* Starts a style, which lasts until the next one. */
void add_style(ag_text *text, text_style chosen, bool coloured);
void add_styled(ag_text *text, const char *string, text_style chosen, bool coloured);

#endif
