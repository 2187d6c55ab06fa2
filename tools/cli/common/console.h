/* The program's memory, its two streams and its exit status. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/text.h"

#include <stdio.h>

typedef enum exit_status {
    STATUS_FINE = 0,
    STATUS_FAILED = 1, /* a file has errors, or a test failed */
    STATUS_TROUBLE = 2 /* wrong usage, or the job could not be done at all */
} exit_status;

static inline exit_status worse_status(exit_status a, exit_status b) { return a > b ? a : b; }

/* Makes a closed pipe and a file that may not grow errors of a write, which else would end the program midway. */
void console_start(void);

/* Running out of it is reported once, by console_finish. */
ag_memory *console_memory(void);
ag_text console_text(void);

/* Writes the text, and empties it. */
void console_write(FILE *stream, ag_text *text);
/* Whether memory has run out or standard output has failed, so that going on is of no use. */
bool console_is_broken(void);
/* Flushes standard output, and gives the status to exit with. */
exit_status console_finish(exit_status status);

/* As ag_text_printf, for formats that take a user's text: control characters and invalid bytes become escapes. */
void add_printable(ag_text *text, const char *format, ...) AG_PRINTF(2, 3);
void add_printable_list(ag_text *text, const char *format, va_list arguments) AG_PRINTF(2, 0);

/* Formats text into the arena. If memory runs out, it is empty. */
const char *keep_text(ag_arena *arena, const char *format, ...) AG_PRINTF(2, 3);
const char *keep_text_list(ag_arena *arena, const char *format, va_list arguments) AG_PRINTF(2, 0);
/* "1 check", "2 checks". */
void add_count(ag_text *text, uint32_t count, const char *noun);

#endif
