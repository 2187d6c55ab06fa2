/* Graphs that grow in one direction each. The benchmark times them, and tests/limits measures their memory. */
#ifndef BENCH_SHAPES_H
#define BENCH_SHAPES_H

#include <stdio.h>
#include <stdlib.h>

/* A pattern is a graph's text with repeats. $(TEXT$) is written `size` times, and $8(TEXT$) 8 times. In TEXT, # stands
 * for the number of the repeat, from 0. */
typedef struct growing_shape {
    const char *name;
    unsigned size; /* the larger of two sizes that are compared; the smaller is an eighth of it */
    const char *pattern;
} growing_shape;

#define SHAPE_NODES "variables: { x: 0, y: 0 }, nodes: { a: { motion: 'a' }, $(n#: { motion: 'a' },$) }"
#define SHAPE_TREE(count) "{ argument: 'x', thresholds: [$" #count "(#,$)], motions: [$" #count "('a',$)] }"

static const growing_shape growing_shapes[] = {
    {"nested conditions", 800,
     "{ " SHAPE_NODES ", transitions: [$({ from: 'n#', to: 'a', when: '$30((x > # || (y < # && $)true$60()$)' },$)] }"},
    {"one condition", 16000,
     "{ " SHAPE_NODES ", transitions: [{ from: 'a', to: 'n0', when: '$(x == # || $)y > 0' }] }"},
    {"one from list", 16000, "{ " SHAPE_NODES ", transitions: [{ from: [$('n#',$)], to: 'a', when: 'x > 0' }] }"},
    {"many from lists", 4000,
     "{ " SHAPE_NODES ", transitions: [$({ from: [$64('n#',$)], to: 'a', when: 'x == #' },$)] }"},
    {"any", 16000, "{ " SHAPE_NODES ", transitions: [$({ from: 'any', to: 'n#', when: 'x == #' },$)] }"},
    {"2D trees", 512,
     "{ variables: { x: 0, y: 0 }, nodes: { $(n#: { motion: { argument: ['x', 'y'], motions: [$64('a',$)],"
     "thresholds: [$16([#, 0], [-1, #], [#.5, -#.5], [#.25, 1#],$)] } },$) } }"},
    {"events", 256,
     "{ variables: { x: 0 }, clips: { a: { duration: 64, events: [$64({ time: #, name: 'e#' },$)] } },"
     "nodes: { $(n#: { motion: " SHAPE_TREE(16) " },$) } }"},
    {"markers", 256,
     "{ variables: { x: 0 }, clips: { a: { duration: 64, markers: [$64({ time: #, name: 'm' },$)] } },"
     "nodes: { $(n#: { motion: " SHAPE_TREE(16) " },$) } }"},
    {"frames and facings", 1024,
     "{ variables: { x: 0 }, clips: { $(c#: { frames: { length: 8 }, duration: 1, facings: 16, facing: 'x' },$) },"
     "nodes: { $(n#: { motion: 'c#' },$) } }"},
    {"masks", 100000, "{ nodes: { a: {} }, layers: [{ name: 'l', nodes: { a: {} }, mask: [$('joint#',$)] }] }"},
    {"meta", 50000, "{ nodes: { a: {} }, meta: { $(k#: [#, 0.#],$) } }"},
    {"variables", 4096, "{ nodes: { a: {} }, variables: { $(v#: { type: 'float', damping: 1 },$) } }"},
    {"errors", 16000, "{ " SHAPE_NODES ", transitions: [$({ from: 'm#', to: 'a', exitTime: 1 },$)] }"},
};

/* Writes the pattern up to its end or a closing $), and returns that place. If `file` is NULL it writes nothing. */
static inline const char *write_shape_part(FILE *file, const char *at, unsigned size, unsigned number) {
    while (*at && !(at[0] == '$' && at[1] == ')')) {
        if (*at != '$') {
            if (file && *at == '#') fprintf(file, "%u", number);
            if (file && *at != '#') fputc(*at, file);
            at++;
            continue;
        }
        char *bracket;
        const unsigned long given = strtoul(at + 1, &bracket, 10);
        for (unsigned i = 0; file && i < (bracket == at + 1 ? size : given); i++)
            write_shape_part(file, bracket + 1, size, i);
        at = write_shape_part(NULL, bracket + 1, size, 0) + 2;
    }
    return at;
}

/* Returns a text for the caller to free, or NULL if memory runs out. */
static inline char *write_shape(const char *pattern, unsigned size) {
    char *text = NULL;
    size_t bytes;
    FILE *file = open_memstream(&text, &bytes);
    if (!file) return NULL;
    write_shape_part(file, pattern, size, 0);
    fclose(file);
    return text;
}

#endif
