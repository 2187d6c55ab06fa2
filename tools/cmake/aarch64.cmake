# A toolchain file for testing the NEON kernels on another CPU: Debian's cross compiler, with qemu to run the tests.
# ANIMGRAPH_ARM_CJSON is a folder into which the arm64 packages libcjson1 and libcjson-dev were unpacked.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# cJSON's own CMake package names /usr, wherever it is unpacked.
if(ANIMGRAPH_ARM_CJSON AND NOT TARGET cjson)
    add_library(cjson UNKNOWN IMPORTED)
    set_target_properties(cjson PROPERTIES
        IMPORTED_LOCATION ${ANIMGRAPH_ARM_CJSON}/usr/lib/aarch64-linux-gnu/libcjson.so
        INTERFACE_INCLUDE_DIRECTORIES ${ANIMGRAPH_ARM_CJSON}/usr/include)
endif()
