/* Pieces of atlas files. The importer takes relaxed JSON too, which keeps these short. */
#ifndef TESTS_IMPORT_ATLASES_H
#define TESTS_IMPORT_ATLASES_H

#include "imported.h"

#define RECT(x, y, w, h) "{x:" #x ",y:" #y ",w:" #w ",h:" #h "}"
/* A frame of 8 by 6 pixels. */
#define CELL(x, y) "{frame:" RECT(x, y, 8, 6) ",duration:100},"
#define TIMED(name, x, milliseconds) "{filename:'" name "',frame:" RECT(x, 0, 8, 6) ",duration:" #milliseconds "},"
#define UNTIMED(name, x) "{filename:'" name "',frame:" RECT(x, 0, 8, 6) "},"
#define ABOUT(w, h) "image:'hero.png',size:{w:" #w ",h:" #h "},"
#define ATLAS(frames, meta) "{frames:[" frames "],meta:{" meta "}}"

#endif
