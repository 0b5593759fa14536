find_package(fmt REQUIRED)
find_package(hwy 1.0 REQUIRED)

deltalab_layer(core fmt::fmt hwy::hwy)
target_include_directories(deltalab_core PUBLIC ${PROJECT_SOURCE_DIR}/src)
# The kernels keep vectors in arrays, which SVE and RVV forbid; SSSE3 only costs compile time.
target_compile_definitions(deltalab_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS DELTALAB_VERSION="${PROJECT_VERSION}")
deltalab_kernels(noise.cpp)
# With fmt 8, a layer fails to compile if one of its files includes format.h after another has
# formatted a string with core.h alone.
if(fmt_VERSION VERSION_LESS 9)
  target_compile_options(deltalab_core PUBLIC "SHELL:-include fmt/format.h")
endif()
