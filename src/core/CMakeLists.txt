deltalab_layer(core library::fmt library::highway)
target_link_libraries(deltalab_core PRIVATE library::boost-math library::fast-float)
target_include_directories(deltalab_core PUBLIC ${PROJECT_SOURCE_DIR}/src)
# These of Highway's targets are compiled, and no others, so that a new one cannot change a seed's
# bytes. The kernels keep vectors in arrays, which SVE and RVV forbid. Bit 29 is
# HWY_NEON_WITHOUT_AES, a name that Highway 1.0 lacks.
target_compile_definitions(deltalab_core PUBLIC
  "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_WASM|HWY_EMU128|HWY_SCALAR|1LL<<29))")
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS DELTALAB_VERSION="${PROJECT_VERSION}")
deltalab_kernels(noise.cpp)

# Eigen would size its blocks by the processor's caches, and so round differently between machines.
add_library(deltalab_eigen INTERFACE)
target_link_libraries(deltalab_eigen INTERFACE library::eigen)
target_compile_definitions(deltalab_eigen INTERFACE EIGEN_NO_CPUID)
