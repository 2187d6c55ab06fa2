/* Writes a command's result to standard output or to a file. A file is replaced whole or not at all, and only if it
 * holds earlier output of the same kind, so that a slip after -o destroys nobody's work. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command_line.h"

/* A kind of file that the commands write, and how to recognise one. Earlier releases' output must match too. */
typedef struct output_kind output_kind;
extern const output_kind page_output, picture_output, header_output, schema_output, report_output, depfile_output,
    recording_output;

/* Checks that the file which the option names may be written. It may never be an input, and without --force it must be
 * new, empty or of this kind. Returns false after a usage error. */
bool check_output(const command_line *line, const cli_option *target, const output_kind *kind);
/* The same for a file in the folder that the option names. */
bool may_replace(const command_line *line, const cli_option *target, const char *path, const output_kind *kind);
/* Writes the text and frees it, and reports a failure. A NULL path, or "-", is standard output. It refuses to
 * replace a file that the command has read. */
exit_status write_output(const char *path, ag_text *text);
/* The same without that refusal, for a command whose job is to edit its input. */
exit_status rewrite_file(const char *path, ag_text *text);

/* Whether the path stands for a stream that is open already, such as "-" or /dev/stderr. */
bool names_a_stream(const char *path);
/* Whether the path names a regular file that is not empty. It may be NULL. */
bool would_replace_content(const char *path);
/* Whether the file has this text, allowing for the encoding and line ends that Git or a shell may have given it. */
bool file_holds(const char *path, const ag_text *text);

#endif
