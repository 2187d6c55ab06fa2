/* The search of a loaded graph for mistakes. Each warning is proved, or it is not given. */
#ifndef AG_CHECK_CHECK_H
#define AG_CHECK_CHECK_H

#include "base/report.h"

/* `budget` is in millions of steps; 0 for the default. */
void ag_check_graph(const ag_graph *graph, ag_reporter *reporter, uint32_t budget);

#endif
