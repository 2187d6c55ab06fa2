/* What the package's JavaScript needs beside the library's public functions, which it calls directly. */
#ifndef WEB_MODULE_MODULE_H
#define WEB_MODULE_MODULE_H

#include "common/console.h"

#include <animgraph/character.h>
#include <animgraph/debug.h>

#define EXPORT __attribute__((visibility("default")))

/* A function that lib/wasm.js supplies. */
#if defined(__wasm__)
#define IMPORT(name) __attribute__((import_module("animgraph"), import_name(name)))
#else /* Only the linter gets here. */
#define IMPORT(name)
#endif

#endif
