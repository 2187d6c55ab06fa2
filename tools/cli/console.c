#include "console.h"

static ag_memory memory;

ag_memory *console_memory(void) { return &memory; }

ag_text console_text(void) { return (ag_text){.memory = &memory}; }

void console_write(FILE *stream, ag_text *text) {
    if (stream != stdout) fflush(stdout); /* keeps the order where both streams go to one log */
    fwrite(ag_text_string(text), 1, text->bytes.count, stream);
    ag_text_free(text);
}

bool console_is_broken(void) { return memory.failed || ferror(stdout); }

exit_status console_finish(exit_status status) {
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!written) fputs("animgraph: cannot write to standard output\n", stderr);
    if (memory.failed) fputs("animgraph: out of memory\n", stderr);
    return written && !memory.failed ? status : STATUS_TROUBLE;
}

void add_printable_list(ag_text *text, const char *format, va_list arguments) {
    ag_text raw = console_text();
    ag_text_vprintf(&raw, format, arguments);
    ag_text_add_printable(text, ag_text_string(&raw));
    ag_text_free(&raw);
}

void add_printable(ag_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(text, format, arguments);
    va_end(arguments);
}
