/* The viewer's files, which embed.cmake puts into the command. They are empty if the build lacks a tool for them. */
#ifndef WEB_EMBEDDED_H
#define WEB_EMBEDDED_H

#include <stddef.h>

/* page.html with its style sheet and scripts, followed by a NUL. The {{placeholders}} are still to be filled in. */
extern const unsigned char embedded_page[];
/* The scripts of the page's libraries, each followed by a NUL. They are empty if the build did not find them. */
extern const unsigned char embedded_codemirror[], embedded_three[];
extern const unsigned char embedded_module[]; /* gzipped */
extern const size_t embedded_module_size;

#endif
