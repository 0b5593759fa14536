// What NLopt's own build would find on every target.
#define MAJOR_VERSION 2
#define MINOR_VERSION 7
#define BUGFIX_VERSION 1
#define HAVE_COPYSIGN
#define HAVE_FPCLASSIFY
#define HAVE_ISINF
#define HAVE_ISNAN
#define HAVE_STDINT_H
#define HAVE_TIME
#define HAVE_UINT32_T
#define THREADLOCAL _Thread_local
