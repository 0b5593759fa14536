\name{replicate}
\alias{replicate}
\title{Run the Papers' Studies and Judge Their Claims}
\description{
Runs published simulations, and says of each claim whether it holds.
}
\usage{
replicate(..., norms = NULL, data = NULL, folder = NULL, force = FALSE,
          threads = NULL)
}
\arguments{
\item{\dots}{Without names: studies, each a name that \code{\link{init}()} lists or a folder with a
  \file{study.toml}. The default is all that are bundled. With names:
  \link[=deltalab-keys]{keys}, which change every experiment that has them.}
\item{norms}{McRae and colleagues' norms, as a data frame or file, for the study that needs them.}
\item{data}{ManyBabies 1's looking times, as a data frame or file, for the study that fits them. A
  list is taken as keys of the section \code{data}.}
\item{folder, force, threads}{As for \code{\link{run}}.}
}
\section{Base R's replicate}{
This function masks \code{base::\link[base:lapply]{replicate}}, and passes on the calls that are meant
for it: those whose first unnamed argument is a number, or that name \code{n}, \code{expr} or
\code{simplify}.
}
\value{
A \link[=deltalab-result]{result}, with the table \code{claims}. Its list \code{experiments} has
the result of each experiment, named as \code{"STUDY/EXPERIMENT"}.
}
\examples{
replicate(3, mean(rnorm(10)))

if (!is.null(deltalab_program(required = FALSE))) {
  judged <- replicate("thomas-threshold")
  judged$claims[c("claim", "verdict")]
}
}
