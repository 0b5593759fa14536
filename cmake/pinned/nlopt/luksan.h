// Takes the place of the header of NLopt's LGPL part, and leaves out every algorithm but BOBYQA.
// Their declarations must be read before their names become macros.
#include "auglag.h"
#include "cobyla.h"
#include "crs.h"
#include "esch.h"
#include "isres.h"
#include "mlsl.h"
#include "mma.h"
#include "neldermead.h"
#include "newuoa.h"
#include "slsqp.h"

#define auglag_minimize(...) NLOPT_INVALID_ARGS
#define ccsa_quadratic_minimize(...) NLOPT_INVALID_ARGS
#define cdirect(...) NLOPT_INVALID_ARGS
#define cdirect_unscaled(...) NLOPT_INVALID_ARGS
#define chevolutionarystrategy(...) NLOPT_INVALID_ARGS
#define cobyla_minimize(...) NLOPT_INVALID_ARGS
#define crs_minimize(...) NLOPT_INVALID_ARGS
#define direct_optimize(...) NLOPT_INVALID_ARGS
#define isres_minimize(...) NLOPT_INVALID_ARGS
#define luksan_plip(...) NLOPT_INVALID_ARGS
#define luksan_plis(...) NLOPT_INVALID_ARGS
#define luksan_pnet(...) NLOPT_INVALID_ARGS
#define mlsl_minimize(...) NLOPT_INVALID_ARGS
#define mma_minimize(...) NLOPT_INVALID_ARGS
#define newuoa(...) NLOPT_INVALID_ARGS
#define nldrmd_minimize(...) NLOPT_INVALID_ARGS
#define nlopt_slsqp(...) NLOPT_INVALID_ARGS
#define praxis_(...) NLOPT_INVALID_ARGS
#define sbplx_minimize(...) NLOPT_INVALID_ARGS
