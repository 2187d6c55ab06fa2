/* What the commands write, and how a later run knows it again. */
#ifndef CLI_OUTPUT_KINDS_H
#define CLI_OUTPUT_KINDS_H

#include <stdbool.h>

typedef struct output_kind {
    const char *name; /* as in "it is not ..." */
    /* `text` is that of the file `path`, as UTF-8 with LF line ends. What earlier releases wrote counts too. */
    bool (*recognises)(const char *text, const char *path);
} output_kind;

extern const output_kind page_output, picture_output, header_output, schema_output, report_output, depfile_output,
    recording_output;

#endif
