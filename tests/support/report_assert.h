/* Checks a report against a text in which `^` stands before the place of each diagnostic. */
#ifndef TESTS_SUPPORT_REPORT_ASSERT_H
#define TESTS_SUPPORT_REPORT_ASSERT_H

#include "support/buffer.h"
#include "support/require.h"

#include <animgraph/animgraph.h>

/* A text with a mistake in it, and the diagnostics that it must give. */
typedef struct mistake {
    const char *marked; /* the text */
    const char *codes;  /* one for each mark, with spaces between; empty for none */
    const char *says;   /* a part of the report, or NULL */
} mistake;

buffer without_marks(const char *marked);
size_t count_code(const ag_report *report, const char *code);
/* The report holds these diagnostics at these places, and no others. */
void expect_report(const ag_report *report, const mistake *expected);
/* Loads each text. It must give a graph unless one of the codes is an error, and leak nothing. */
void expect_mistakes(const mistake *mistakes, size_t count);

#endif
