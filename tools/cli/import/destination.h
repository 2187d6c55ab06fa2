/* Where imported graphs go. */
#ifndef CLI_IMPORTING_DESTINATION_H
#define CLI_IMPORTING_DESTINATION_H

#include "common/command_line.h"
#include "import/formats/import.h"

/* Says so, and returns false, if there are several graphs and the command line gives them no folder. */
bool check_destination(const command_line *line, const import_result *result);
/* Writes nothing unless every graph loads without a warning, and would replace no file that the import read;
 * nor, without --force, any file with other content. */
exit_status write_graphs(const command_line *line, const import_result *result);

#endif
