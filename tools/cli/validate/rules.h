/* Checks the rules of the graphs that `validate` has loaded, and reports those that are not proved. */
#ifndef CLI_VALIDATE_RULES_H
#define CLI_VALIDATE_RULES_H

#include "common/file_scan/file_scan.h"

extern const cli_option counterexamples_option;

/* A zeroed one, with its scan, has checked nothing yet. */
typedef struct rule_checks {
    file_scan *scan;
    uint32_t graphs_done; /* of the scan's cache */
    uint32_t rules, proved;
    ag_names written; /* the paths of the counterexamples so far */
} rule_checks;

/* Checks the graphs that the scan has loaded since the last call. */
exit_status check_new_rules(rule_checks *checks);
void rule_checks_free(rule_checks *checks);

#endif
