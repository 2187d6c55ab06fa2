/* Searches a loaded graph for mistakes. A warning is given only when it is proved. checker.h has the method. */
#ifndef AG_CHECK_CHECK_H
#define AG_CHECK_CHECK_H

#include "base/report.h"

/* `budget` is in millions of the solver's steps; 0 for the default. */
void ag_check_graph(const ag_graph *graph, ag_reporter *reporter, uint32_t budget);

#endif
