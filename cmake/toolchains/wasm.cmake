# EMSCRIPTEN in the environment is the folder that holds emcc.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(RUNTIME_NOTICES $ENV{EMSCRIPTEN}/LICENSE $ENV{EMSCRIPTEN}/system/lib/libc/musl/COPYRIGHT)
