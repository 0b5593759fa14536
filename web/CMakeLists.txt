# Two modules that differ only in their kernels' multiply-add (src/core/mul_add_wasm.h). An engine
# without relaxed SIMD refuses any module that holds such an instruction, so one cannot have both.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS binding/*.cpp)
add_library(web_binding OBJECT ${sources})
target_link_libraries(web_binding PUBLIC deltalab_jobs)

function(web_module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE web_binding)
  # Standalone, so that src/ is all the JavaScript there is. Linking at -O2 would run binaryen, and
  # conda-forge's is too old for its Emscripten.
  target_link_options(${name} PRIVATE -O1 -g0 -fwasm-exceptions --no-entry -sSTANDALONE_WASM
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=32MB -sSTACK_SIZE=8MB
    -Wl,--stack-first -Wl,--strip-all)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
endfunction()

web_module(exact)
# The linker takes these in place of the layers' own.
get_property(kernels GLOBAL PROPERTY DELTALAB_KERNELS)
web_module(fast ${kernels})
target_compile_options(fast PRIVATE -mrelaxed-simd)
