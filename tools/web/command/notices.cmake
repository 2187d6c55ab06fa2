# Writes OUTPUT with the licence of each library that the npm package has compiled in. A variable with the library's name
# gives the licence's file.
cmake_policy(VERSION 3.21)

set(notices "This package's WebAssembly holds code from the libraries below. Their licences cover only that code.
The viewer's page has scripts from other libraries too. It carries their licences itself, as `animgraph view` writes it.\n")
foreach(library cglm cJSON libyaml meshoptimizer wasi-libc)
    if(NOT EXISTS "${${library}}")
        message(FATAL_ERROR "The npm package must carry the licence of ${library}, but there is no '${${library}}'. "
            "docs/building.md lists the options that name it.")
    endif()
    file(READ ${${library}} licence)
    string(APPEND notices "\n======== ${library} ========\n\n${licence}")
endforeach()
file(WRITE ${OUTPUT} "${notices}")
