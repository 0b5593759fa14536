// The job `cluster`: a cluster tree and the principal components of any vectors.
#pragma once

#include "jobs/result.h"

namespace deltalab {

// The request's keys are `vectors` (a file or a DataFrame), perhaps `names` (as test.labels) and
// `items` (the names of those to keep), and those of table_parameters("file").
Result cluster_vectors(const ExperimentSource& request, const Monitor& monitor);

}  // namespace deltalab
