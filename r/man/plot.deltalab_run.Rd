\name{plot.deltalab_run}
\alias{plot.deltalab_run}
\alias{plot.deltalab_design}
\alias{plot.deltalab_fit}
\alias{plot.deltalab_replication}
\title{Plot a Result}
\description{
Draws a result's main figure. Sweep points, phases and groups get lines or panels of their own, six
panels to a page. The result's report has more charts.
}
\usage{
\method{plot}{deltalab_run}(x, measure = NULL, ...)
\method{plot}{deltalab_design}(x, ...)
\method{plot}{deltalab_fit}(x, ...)
\method{plot}{deltalab_replication}(x, ...)
}
\arguments{
\item{x}{A \link[=deltalab-result]{result}.}
\item{measure}{For a run with a sweep or phases: a measure of \code{summary(x)} to draw against them.}
\item{\dots}{Such as \code{main} or \code{ylim}, for every panel.}
}
\details{
\tabular{ll}{
blocked-cyclic naming \tab naming time by trial and condition\cr
continuous naming \tab naming time by ordinal position\cr
a list \tab naming time by position and by condition, or else by trial\cr
habituation \tab looking in familiarisation and at test, and preferences\cr
tlearn \tab the error curve, and accuracy over training or phases\cr
a sweep \tab the main effect against the swept keys\cr
a design \tab each set's predicted effect, and power\cr
a fit \tab people's or infants' means beside each predictor's\cr
a replication \tab the verdicts of each study
}
A fit of naming times has means only for all groups together. Its title then says so, and a further
panel has each group's slope.
}
\value{Invisibly, a list of the data frames that were drawn. For a replication, its summary.}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  swept <- run(
    vocabulary.grid = list(rows = 3, columns = 3), participants = 10, seed = 1,
    sweep = list(test.noise = c(0, 0.5, 1))
  )
  plot(swept, "accuracy")
}
}
