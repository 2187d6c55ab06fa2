/* What `validate` and `test` share: finding the files that the command line stands for, opening each in turn, and
 * writing the results. */
#ifndef CLI_FILE_SCAN_H
#define CLI_FILE_SCAN_H

#include "common/command_line.h"
#include "common/depfile.h"
#include "common/input/input.h"
#include "common/results/results.h"

extern const cli_option exclude_option, format_option, report_option, verbose_option;

typedef struct found_file {
    const char *path;
    bool is_named; /* on the command line, and not only found in a folder */
    bool is_in_linked_folder;
    int error; /* an errno if the path could not be examined or listed, or else 0 */
} found_file;

typedef struct file_scan {
    const command_line *line;
    input_use use;
    engine_file_test *is_engine_file; /* set by `validate` */
    ag_array files;                   /* of found_file */
    uint32_t files_done;
    graph_cache graphs;
    command_results results;
    uint32_t passed_over_count;
    exit_status status; /* the worst so far */
} file_scan;

/* Returns false after a usage error, and then there is nothing to finish. */
bool file_scan_start(file_scan *scan, const command_line *line, input_use use);
/* Opens the next file that is not passed over, and adds its diagnostics to the results. A test gets only the errors. */
bool file_scan_next(file_scan *scan, input *file);
/* Adds an error that concerns the whole run. */
void file_scan_fail(file_scan *scan, const char *code, const char *message);
/* Writes the results, frees everything, and returns the status. */
exit_status file_scan_finish(file_scan *scan);

/* Fills `files` in the order of the command line, and within a folder by name. Each file comes once. */
void find_files(file_scan *scan);

#endif
