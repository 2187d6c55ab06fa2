/* Stands in for the command's console, since the module shares the command's recorder and its evaluator of trees. */
#include "module.h"

static ag_memory memory;

ag_memory *console_memory(void) { return &memory; }
ag_text console_text(void) { return (ag_text){&memory, {0}}; }
