/* Making the call that an input stands for. */
#include "support/require.h"

#include <animgraph/search.h>
#include <criterion/criterion.h>
#include <math.h>

Test(input, is_refused_if_the_graph_cannot_take_it) {
    static const char text[] = "{ variables: { x: 0, n: { type: 'int' }, go: 'trigger' }, nodes: { a: {} } }";
    static const struct {
        ag_input input;
        ag_status status;
    } cases[] = {
        {{.name = "x", .type = AG_TYPE_INT, .value = 2}, AG_OK},
        {{.name = "n", .type = AG_TYPE_FLOAT, .value = 2}, AG_OK},
        {{.name = "go", .type = AG_TYPE_BOOL, .value = 1}, AG_OK},
        {{.name = "n", .type = AG_TYPE_FLOAT, .value = 2.5}, AG_ERROR_WRONG_TYPE},
        {{.name = "n", .type = AG_TYPE_INT, .value = 1e10}, AG_ERROR_WRONG_TYPE},
        {{.name = "go", .type = AG_TYPE_INT, .value = 1}, AG_ERROR_WRONG_TYPE},
        {{.name = "x", .value = NAN}, AG_ERROR_BAD_VALUE},
        {{.name = "y"}, AG_ERROR_UNKNOWN_ID},
        {{.name = NULL}, AG_ERROR_UNKNOWN_ID},
        {{.kind = AG_INPUT_VARIANT}, AG_OK},
        {{.kind = AG_INPUT_VARIANT, .name = "armed"}, AG_ERROR_UNKNOWN_ID},
        {{.kind = AG_INPUT_PLAY, .name = "a", .layer = "base"}, AG_OK},
        {{.kind = AG_INPUT_PLAY, .name = "a", .layer = "arms"}, AG_ERROR_UNKNOWN_ID},
        {{.kind = AG_INPUT_UPDATE, .value = -1, .count = 1}, AG_ERROR_BAD_VALUE},
        {{.kind = AG_INPUT_UPDATE, .value = 1, .count = 1}, AG_ERROR_ARGUMENT}, /* it has no output */
    };
    ag_graph *graph = ag_graph_load_memory(text, sizeof text - 1, NULL, NULL);
    ag_instance *instance = ag_instance_create(graph);
    for (size_t i = 0; i < COUNT(cases); i++)
        cr_expect_eq(ag_apply_input(instance, &cases[i].input, NULL), cases[i].status, "case %zu", i);
    ag_instance_destroy(instance);
    ag_graph_destroy(graph);
}
