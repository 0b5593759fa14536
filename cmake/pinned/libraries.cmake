# Every library, built statically for any target. The archives are those of Debian 13, whose mirrors
# keep them for years. `cmake -P cmake/pinned/libraries.cmake` only fetches them.
#
# Nothing here is under the LGPL, so a program made of it may be passed on with no more than its
# notices. A folder beside this file holds the headers that a library's own build would generate.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/mechanism.cmake)

pinned_library(boost-math
  ARCHIVE b/boost1.88/boost1.88_1.88.0.orig.tar.xz
          5fe04fe91e9148c233784082a27a9bc5e0efef2d0eac5ea0940cf455d97f9fdc
  NOTICE LICENSE_1_0.txt KEEP libs/math/include HEADERS libs/math/include
  DEFINE BOOST_MATH_STANDALONE)

pinned_library(cli11
  ARCHIVE c/cli11/cli11_2.4.1+ds.orig.tar.xz
          0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
  NOTICE LICENSE KEEP include HEADERS include)

pinned_library(eigen
  ARCHIVE e/eigen3/eigen3_3.4.0.orig.tar.bz2
          b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
  NOTICE COPYING.MPL2 KEEP Eigen HEADERS .
  DEFINE EIGEN_MPL2_ONLY)

pinned_library(fast-float
  ARCHIVE f/fast-float/fast-float_8.0.0.orig.tar.gz
          f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d
  NOTICE LICENSE-MIT KEEP include HEADERS include)

pinned_library(fmt
  ARCHIVE f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz
          7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
  NOTICE LICENSE.rst KEEP include src/format.cc HEADERS include COMPILE src/format.cc)

pinned_library(highway
  ARCHIVE h/highway/highway_1.2.0.orig.tar.gz
          7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
  NOTICE LICENSE KEEP hwy/*.h hwy/*.cc hwy/ops HEADERS .
  COMPILE hwy/abort.cc hwy/per_target.cc hwy/targets.cc
  DEFINE HWY_STATIC_DEFINE)

pinned_library(json
  ARCHIVE n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
          0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
  NOTICE LICENSE.MIT KEEP single_include HEADERS single_include)

pinned_library(libmd
  ARCHIVE libm/libmd/libmd_1.1.0.orig.tar.xz
          1bd6aa42275313af3141c7cf2e5b964e8b1fd488025caf2f971f43b00776b332
  NOTICE COPYING KEEP include/sha2.h src/sha2.c src/local-link.h HEADERS include COMPILE src/sha2.c)

# NLopt's one part under the LGPL, src/algs/luksan, is not even fetched. Only BOBYQA is ever called.
set(algorithms auglag bobyqa cdirect cobyla crs direct esch isres mlsl mma neldermead newuoa praxis
  slsqp)
list(TRANSFORM algorithms PREPEND src/algs/)
list(TRANSFORM algorithms APPEND /*.h OUTPUT_VARIABLE algorithm_headers)
pinned_library(nlopt
  ARCHIVE n/nlopt/nlopt_2.7.1.orig.tar.gz
          db88232fa5cef0ff6e39943fc63ab6074208831dc0031cf1545f6ecd31ae2a1a
  NOTICE COPYRIGHT src/algs/bobyqa/COPYRIGHT src/util/mt19937ar.c
  KEEP src/api/*.[ch] src/util/*.[ch] src/algs/bobyqa ${algorithm_headers}
  HEADERS src/api src/util ${algorithms}
  COMPILE src/api/deprecated.c src/api/general.c src/api/opti*.c src/algs/bobyqa/bobyqa.c
          src/util/mt19937ar.c src/util/rescale.c src/util/stop.c src/util/timer.c)

pinned_library(pugixml
  ARCHIVE p/pugixml/pugixml_1.14.orig.tar.gz
          610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  NOTICE LICENSE.md KEEP src HEADERS src COMPILE src/pugixml.cpp
  DEFINE PUGIXML_NO_XPATH)

pinned_library(tomlplusplus
  ARCHIVE t/tomlplusplus/tomlplusplus_3.4.0+ds.orig.tar.xz
          0ae736e13a49cc8a0aa7799705cf18bd93f5f56624613e6aa554b65fe2d72768
  NOTICE LICENSE KEEP include HEADERS include
  DEFINE TOML_ENABLE_FORMATTERS=0 TOML_ENABLE_WINDOWS_COMPAT=0)

pinned_library(utf8proc
  ARCHIVE u/utf8proc/utf8proc_2.9.0.orig.tar.gz
          18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
  NOTICE LICENSE.md KEEP utf8proc*.[ch] HEADERS . COMPILE utf8proc.c
  DEFINE UTF8PROC_STATIC)

set(zlib_archive z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb)
pinned_library(zlib ARCHIVE ${zlib_archive}
  NOTICE LICENSE KEEP [acdituz]*.[ch] gzguts.h HEADERS .
  COMPILE adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)

pinned_library(minizip ARCHIVE ${zlib_archive}
  NOTICE contrib/minizip/MiniZip64_info.txt KEEP contrib/minizip/*.[ch] HEADERS contrib/minizip
  COMPILE contrib/minizip/ioapi.c contrib/minizip/unzip.c
  DEFINE IOAPI_NO_64 USES library::zlib)
