# Writes OUTPUT, a script that sets the global animgraph_LIBRARY to the exports of LIBRARY.js. It ends with the licence of
# each package that it holds code of. ESBUILD is that program, and PACKAGES is a node_modules.
cmake_policy(VERSION 3.21)

set(ENV{NODE_PATH} ${PACKAGES})
execute_process(COMMAND ${ESBUILD} ${LIBRARY}.js --bundle --minify --format=iife --global-name=animgraph_${LIBRARY}
        --legal-comments=none --log-level=warning --outfile=${OUTPUT}.bare --metafile=${OUTPUT}.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} COMMAND_ERROR_IS_FATAL ANY)

file(READ ${OUTPUT}.bare script)
file(READ ${OUTPUT}.json inputs)
string(REGEX MATCHALL "node_modules/(@[^/\"]+/)?[^/\"]+" folders "${inputs}")
list(REMOVE_DUPLICATES folders)
list(SORT folders)
foreach(folder ${folders})
    string(REPLACE node_modules/ "" package ${folder})
    file(READ ${PACKAGES}/${package}/LICENSE licence)
    string(APPEND script "/* ${package}\n\n${licence}*/\n")
endforeach()
if(inputs MATCHES "node_modules/([^\"]+/meshopt_decoder[^\"]+)") # It is in three.js, but has an owner of its own.
    file(STRINGS ${PACKAGES}/${CMAKE_MATCH_1} notice LIMIT_COUNT 2)
    list(JOIN notice "\n" notice)
    string(APPEND script "${notice}\n")
endif()
file(WRITE ${OUTPUT} "${script}")
